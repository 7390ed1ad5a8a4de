import type { AggregateState } from '../commands/aggregate.js';
import { gamesEverTaken, gamesOf } from '../domain/league/state.js';
import type { ScorebookError } from '../errors/scorebook-error.js';
import { Chains, damageIn, leftOut, type Damage } from '../history/damage.js';
import { unknownGame } from '../history/line.js';
import { lineAt } from '../history/one-line.js';
import type { FeedLine, Page } from '../store/event-store.js';
import type { GuardedStore } from '../store/guarded-store.js';
import type { LeagueReader } from './leagues/reader.js';
import type { Members, Reach } from './members.js';
import type { SeriesChain } from './series/chain.js';

/** One stream of a scope. */
export interface Part {
  readonly game: string;
  /** Where the scope ends in this stream. At the present end unless given. */
  readonly revision?: number;
  /** A game that was released from a league belongs to its story, but may have stayed in another store. */
  readonly mayBeMissing?: boolean;
  /** Whether it is here only as the member of another game, or as a game of such a member's series. */
  readonly isMember?: boolean;
  /** For a game that has members, the state that named them. */
  readonly aggregate?: AggregateState;
}

/** A subject with the streams that it is made of. Exports, receipts, evidence and audits each take one. */
export type Scope = Subject | { readonly kind: 'store' };

export interface Subject {
  readonly kind: 'game' | 'series' | 'league';
  /** As a receipt names it. */
  readonly name: string;
  /** The subject's own stream comes first. */
  readonly parts: readonly [Part, ...Part[]];
  /** Games that were released from a league and are damaged. They are no part of it, or it could never be proved. */
  readonly damaged?: readonly Damage[];
  /** Why members are left out: they are missing, or are not known. Such a scope can be exported, but not signed. */
  readonly gaps?: readonly ScorebookError[];
}

export const wholeStore: Scope = { kind: 'store' };

/** Finds the streams of a subject, and reads their lines as they are stored, damaged or not. */
export class Scopes {
  constructor(
    private readonly store: GuardedStore,
    private readonly chain: SeriesChain,
    private readonly leagues: LeagueReader,
    private readonly members: Members,
  ) {}

  /** A game and whatever it is made of. Without `reach`, its own stream alone. */
  async game(game: string, reach?: Reach): Promise<Subject> {
    const own: Subject = { kind: 'game', name: game, parts: [{ game }] };
    if ((await lineAt(this.store, game, 0)) === undefined) throw unknownGame(game);
    return reach ? this.members.addTo(own, reach) : own;
  }

  /** The series that a game is in, and with `reach` whatever its games are made of. */
  async series(game: string, reach?: Reach): Promise<Subject> {
    await this.game(game);
    const [first = game, ...later] = await this.chain.around(game);
    const own: Subject = {
      kind: 'series',
      name: first,
      parts: [{ game: first }, ...later.map(each => ({ game: each }))],
    };
    return reach ? this.members.addTo(own, reach) : own;
  }

  /**
   * A league's stream is cut where it was read, so that the scope holds every game that it has counted by then.
   * `without` leaves out only games that it has released.
   */
  async league(name: string, without: ReadonlySet<string> = new Set()): Promise<Subject> {
    const { stream, revision, state } = await this.leagues.head(name);
    const counted = new Set(gamesOf(state));
    const [games, damaged] = [[] as Part[], [] as Damage[]];
    for (const game of gamesEverTaken(state)) {
      if (without.has(game) && !counted.has(game)) continue;
      const damage = counted.has(game) ? undefined : await damageIn(game, this.store.read(game, 0));
      if (damage) damaged.push(damage);
      else games.push({ game, mayBeMissing: !counted.has(game) });
    }
    return { kind: 'league', name: state.name, parts: [{ game: stream, revision }, ...games], damaged };
  }

  /**
   * The whole store as it is now, in the order of its commits, however it grows while that is read. An act stores its
   * games before the league counts them, so no cut has a league without its games. Doing the act again finishes it.
   */
  async cut(): Promise<AsyncIterable<readonly FeedLine[]>> {
    return this.#upTo(await this.store.endCursor());
  }

  /**
   * Those of the whole store end at one cut, and come in the order of their ids, so that equal stores give equal
   * exports. Any that are damaged are left out, and named in a failure after the last of the others.
   */
  async *partsOf(scope: Scope): AsyncIterable<Part> {
    if (scope.kind !== 'store') return yield* scope.parts;
    const chains = new Chains();
    for await (const events of await this.cut()) for (const { game, line } of events) chains.add(game, line);
    await chains.forgetDeleted(this.store);
    const parts = Array.from(chains.sound(), ([game, { events }]) => ({ game, revision: events - 1 }));
    yield* parts.sort((a, b) => (a.game < b.game ? -1 : 1));
    const damaged = chains.damaged();
    if (damaged.length > 0) throw leftOut(damaged);
  }

  async *linesOf({ game, revision = Infinity }: Part, after = -1): AsyncIterable<Page> {
    let left = revision - after;
    for await (const page of left > 0 ? this.store.read(game, after + 1) : []) {
      yield page.length > left ? page.slice(0, left) : page;
      left -= page.length;
      if (left <= 0) return;
    }
  }

  async *#upTo(end: string | undefined): AsyncIterable<readonly FeedLine[]> {
    for await (const { events } of end === undefined ? [] : this.store.feed()) {
      const last = events.findIndex(({ cursor }) => cursor === end);
      yield last < 0 ? events : events.slice(0, last + 1);
      if (last >= 0) return;
    }
  }
}
