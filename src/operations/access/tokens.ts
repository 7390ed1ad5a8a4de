import { timingSafeEqual } from 'node:crypto';
import type { Sender } from '../../domain/history.js';
import { keyOf } from '../../domain/league/state.js';
import { leagueStream } from '../../history/league-stream.js';

export type Bearer = Extract<Sender, 'operator' | 'host' | `seat:${number}`>;

const shape = /^(operator|host|seat-[1-9]\d{0,8})\.[\w-]+$/;

/** A token names a sender and proves it for one game. What that sender may do is for the access rules to say. */
export class Tokens {
  readonly operator: string;

  /** `mac` gives a proof of a claim, which only a holder of the secret can make. */
  constructor(private readonly mac: (claim: string) => string) {
    this.operator = this.issue('', 'operator');
  }

  issue(game: string, bearer: Bearer): string {
    const claim = bearer === 'operator' ? bearer : `${bearer} ${game}`;
    return `${bearer.replace(':', '-')}.${this.mac(claim)}`;
  }

  bearerOf(game: string, token: string): Bearer | undefined {
    const bearer = shape.exec(token)?.[1]?.replace('-', ':') as Bearer | undefined;
    return bearer && equal(token, this.issue(game, bearer)) ? bearer : undefined;
  }
}

/** What a lane's token is for. No stream has such an id, so the token opens nothing else. */
export function lanesOf(league: string, { week, team }: { readonly week: number; readonly team: string }): string {
  return JSON.stringify([leagueStream(league), week, keyOf(team)]);
}

function equal(given: string, right: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(right)];
  return a.length === b.length && timingSafeEqual(a, b);
}
