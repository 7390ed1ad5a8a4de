import { timingSafeEqual } from 'node:crypto';
import { keyOf } from '../../domain/league/state.js';
import { leagueStream } from '../../history/league-stream.js';
import { builtIn, timesRevoked, type AccessRecord, type Grant } from './grant.js';

/** What a token can be in one game. */
export type Bearer = 'host' | `seat:${number}`;

/** A token's parts, before its proof is checked: `kind.proof`, or `kind.grant.proof`. */
interface Parts {
  readonly kind: string;
  readonly grant: string | undefined;
}

const shape = /^([a-z]+|seat-[1-9]\d{0,8})\.(?:([a-z0-9-]{1,64})\.)?[\w-]+$/;

/** Writes tokens. One is checked by writing it again, and comparing. */
export class Tokens {
  /** `mac` gives a proof of a claim, which only a holder of the secret can make. */
  constructor(private readonly mac: (claim: string) => string) {}

  /** The token of an operator, a member, a secretary or a lane. Those of built-in grants are part of the stored format. */
  ofGrant({ id, role, createdAt, league = '', week, team = '' }: Grant): string {
    if (createdAt !== null) return `${role}.${id}.${this.mac(`grant ${role} ${id}`)}`;
    if (role === 'operator') return `operator.${this.mac('operator')}`;
    const subject = role === 'lane' ? JSON.stringify([leagueStream(league), week, keyOf(team)]) : id;
    return `host.${this.mac(`host ${subject}`)}`;
  }

  /**
   * A host's or a player's. It changes when that game's grant is revoked, which replaces the link. One that was given
   * to the holder of another grant names that as `under`, and ends with it.
   */
  inGame(record: AccessRecord, game: string, bearer: Bearer, under?: string): string {
    const { id } = bearer === 'host' ? builtIn.host(game) : builtIn.player(game, Number(bearer.slice('seat:'.length)));
    const times = timesRevoked(record, id);
    const claim = [
      bearer,
      game,
      ...(times.some(Boolean) ? [times.join('.')] : []),
      ...(under ? [`under ${under}`] : []),
    ];
    return [bearer.replace(':', '-'), ...(under ? [under] : []), this.mac(claim.join(' '))].join('.');
  }
}

export function partsOf(token: string): Parts | undefined {
  const [, kind, grant] = shape.exec(token) ?? [];
  return kind === undefined ? undefined : { kind, grant };
}

export function isSame(given: string, right: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(right)];
  return a.length === b.length && timingSafeEqual(a, b);
}
