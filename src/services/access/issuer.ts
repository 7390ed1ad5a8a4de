import { randomBytes } from 'node:crypto';
import { seatOf, type Sender } from '../../domain/history.js';
import { sha256 } from '../../history/chain.js';
import type { Identity } from '../../runtime/job.js';
import { builtIn, isOfLeague, whyEnded, publicPart } from './grant.js';
import type { AccessRecord, Grant, StoredGrant } from './grant.js';
import type { Grants } from './grants.js';
import type { KeyRing } from './keys.js';
import type { Bearer } from './tokens.js';

/** A grant with the token that proves it. */
export interface Granted extends Grant {
  readonly token: string;
}

type Wanted = Omit<StoredGrant, 'id' | 'createdAt' | 'createdBy'>;

/** Hands tokens out. Whatever is given to the holder of a grant, and is no grant of its own, ends with theirs. */
export class Issuer {
  constructor(
    private readonly keys: KeyRing,
    private readonly grants: Grants,
  ) {}

  async inGame(game: string, bearer: Bearer, { grant }: Pick<Identity, 'grant'> = {}): Promise<string> {
    return (await this.keys.get()).tokens.inGame(await this.grants.read(), game, bearer, grant);
  }

  /** The caller's own token for a game in which they are this sender. The operator's is good in every game. */
  async forCaller(game: string, sender: Sender, caller: Identity): Promise<string | undefined> {
    if (sender === 'operator' && caller.token !== undefined) return caller.token;
    const bearer = seatOf(sender) === undefined ? 'host' : (sender as Bearer);
    return (await this.keys.tokensIfAny())?.inGame(await this.grants.read(), game, bearer, caller.grant);
  }

  /** The token that goes with a create or a join. The library gives none if it lacks the store's secret. */
  async withCommand(game: string, bearer: Bearer, { grant }: Pick<Identity, 'grant'>): Promise<string | undefined> {
    const tokens = await this.keys.tokensIfAny();
    return tokens?.inGame(await this.grants.recent(), game, bearer, grant);
  }

  async withNewLeague(league: string): Promise<string | undefined> {
    return (await this.keys.tokensIfAny())?.ofGrant(await this.usual(league));
  }

  async tokenOf(grant: Grant): Promise<string> {
    return (await this.keys.get()).tokens.ofGrant(grant);
  }

  /** The operator's built-in grant, or a league's secretary's. Once that is revoked, another takes its place. */
  async usual(league?: string): Promise<Grant> {
    const first = league === undefined ? builtIn.operator() : builtIn.secretary(league);
    if (!whyEnded(await this.grants.read(), first, this.grants.now())) return first;
    const label = league === undefined ? 'The operator link' : 'The secretary link';
    const isIt = (grant: StoredGrant): boolean =>
      grant.isUsual === true && (league === undefined ? grant.role === 'operator' : isOfLeague(grant, league));
    return this.make({ role: first.role, league, label, expiresAt: null, isUsual: true }, undefined, isIt);
  }

  /** Stores a grant, unless one that `isThere` still stands. */
  async make(wanted: Wanted, by: Identity | undefined, isThere: (grant: StoredGrant) => boolean): Promise<Grant> {
    const createdAt = new Date(this.grants.now()).toISOString();
    const createdBy = by?.actor ?? (by?.role === 'operator' ? builtIn.operator().label : null);
    const made = { id: randomBytes(6).toString('hex'), ...wanted, createdAt, createdBy };
    const find = (record: AccessRecord): StoredGrant | undefined => this.grants.live(record).find(isThere);
    const record = await this.grants.change(before =>
      find(before) ? before : { ...before, grants: [...before.grants, made] },
    );
    return publicPart(find(record) ?? made);
  }
}

/** Lets a repeated request find the grant that it made, and nobody else's request. */
export function requestKey({ grant, actor }: Identity, commandId: string): string {
  return sha256(JSON.stringify([grant, actor, commandId])).slice(0, 24);
}
