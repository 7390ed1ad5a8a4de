import { ScorebookError } from '../../errors/scorebook-error.js';
import { isIdOf, leaguePrefix } from '../../history/streams.js';
import type { Identity } from '../../runtime/job.js';
import type { Credentials } from '../../runtime/operation.js';
import type { EventStore } from '../../store/event-store.js';
import type { LeagueReader } from '../../services/leagues/reader.js';
import { builtIn, whyEnded, type AccessRecord, type Grant, type StoredGrant } from '../../services/access/grant.js';
import type { Grants } from '../../services/access/grants.js';
import type { KeyRing } from '../../services/access/keys.js';
import { isSame, partsOf, type Bearer, type Tokens } from '../../services/access/tokens.js';

/** What a call is about. A built-in grant's token does not say what it is for, and is tried against these. */
export interface About {
  readonly game?: string | undefined;
  readonly league?: string | undefined;
  readonly week?: number | undefined;
  readonly team?: string | undefined;
  /** Whether to try the secretary of every league. */
  readonly anyLeague?: boolean;
}

/** Someone whose token or sign-in is good. */
export interface Holder extends Identity {
  readonly scope: Pick<Grant, 'role' | 'league' | 'week' | 'team'>;
}

const senders = { operator: 'operator', member: 'guest', secretary: 'host', lane: 'host' } as const;
const underBuiltIn = /^(?:operator|(league-[0-9a-f]+)(?:-week-(\d+))?)$/;

/** Finds out who a caller is. What they may then do is for the rules to say. */
export class Holders {
  constructor(
    private readonly store: EventStore,
    private readonly keys: KeyRing,
    private readonly grants: Grants,
    private readonly leagues: LeagueReader,
  ) {}

  /** What the token proves, and then what an embedding program says of its user. It rejects a grant that has ended. */
  async of({ token, user }: Credentials, about: About): Promise<Holder[]> {
    const proved = token === undefined ? undefined : await this.#ofToken(token, about);
    const holder = proved && { ...proved, token };
    if (!user) return holder ? [holder] : [];
    const { actor, role, league } = user;
    const signedIn = { role, sender: senders[role], actor, scope: { role, league } };
    return holder ? [{ ...holder, actor }, signedIn] : [signedIn];
  }

  async #ofToken(token: string, about: About): Promise<Holder | undefined> {
    const { tokens } = await this.keys.get();
    const recent = await this.grants.recent();
    const holder = await this.#check(tokens, recent, token, about).catch(() => undefined);
    // Another process may have given the token out just now.
    return holder ?? this.#check(tokens, await this.grants.read(), token, about);
  }

  async #check(tokens: Tokens, record: AccessRecord, token: string, about: About): Promise<Holder | undefined> {
    const { kind = '', grant: id } = partsOf(token) ?? {};
    const bearer = kind.replace('-', ':') as Bearer;
    const { game } = about;
    const isInGame = game !== undefined && isIdOf('game', game) && /^(host|seat-)/.test(kind);
    if (isInGame && isSame(token, tokens.inGame(record, game, bearer, id))) {
      const role = bearer === 'host' ? 'host' : 'player';
      if (id === undefined) return { role, sender: bearer, scope: { role } };
      const giver = this.#holderOf(record, await this.#grantOf(record, id));
      // An invited player is not the one who sent the invitation.
      return { ...giver, role, sender: bearer, actor: role === 'host' ? giver.actor : undefined };
    }
    if (id !== undefined) {
      const isGenuine = isSame(token, tokens.ofGrant({ id, role: kind, createdAt: '' } as Grant));
      return isGenuine ? this.#holderOf(record, await this.#grantOf(record, id)) : undefined;
    }
    for await (const grant of this.#builtInFor(kind, about)) {
      if (isSame(token, tokens.ofGrant(grant))) return this.#holderOf(record, await this.#named(grant));
    }
    return undefined;
  }

  async *#builtInFor(kind: string, { league, week, team, anyLeague }: About): AsyncIterable<Grant> {
    if (kind === 'operator') yield builtIn.operator();
    if (kind !== 'host') return;
    if (league !== undefined) yield builtIn.secretary(league);
    if (league !== undefined && week !== undefined && team !== undefined) yield builtIn.oldLanes(league, week, team);
    for await (const page of anyLeague ? this.store.games(leaguePrefix) : []) {
      yield* page.map(stream => builtIn.secretary('', stream));
    }
  }

  async #grantOf({ grants }: AccessRecord, id: string): Promise<StoredGrant> {
    const stored = grants.find(grant => grant.id === id);
    if (stored) return stored;
    const [isBuiltIn, stream, week] = underBuiltIn.exec(id) ?? [];
    if (!isBuiltIn) throw ended('has been revoked, or has expired');
    if (stream === undefined) return builtIn.operator();
    const secretary = await this.#named(builtIn.secretary('', stream));
    return week === undefined ? secretary : builtIn.oldLanes(secretary.league ?? '', Number(week));
  }

  async #named(grant: Grant): Promise<Grant> {
    return grant.league === '' ? { ...grant, league: await this.leagues.nameOf(grant.id) } : grant;
  }

  #holderOf(record: AccessRecord, grant: StoredGrant): Holder {
    const why = whyEnded(record, grant, this.grants.now());
    if (why) throw ended(why);
    const role = grant.role as keyof typeof senders;
    // The first operator's commands have that as their sender, which says all that its label would.
    const actor = grant.id === 'operator' ? undefined : grant.label;
    return { role, sender: senders[role], actor, grant: grant.id, scope: grant };
  }
}

function ended(why: string): ScorebookError {
  return new ScorebookError('access.invalid-token', `This link ${why}. Ask for a new one.`);
}
