import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { SharedLoads } from '../../concurrency/shared-loads.js';
import { gamesOf, weekWith } from '../../domain/league/state.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { leagueStream } from '../../history/league-stream.js';
import { unknownGame } from '../../history/line.js';
import { load } from '../../history/loader.js';
import { leaguePrefix } from '../../history/streams.js';
import type { GameRecords } from '../../projections/league/game-record.js';
import { leagueFold, type LeagueHead } from '../../projections/league/history.js';
import { seasonOf, type Season } from '../../projections/league/season.js';
import type { EventStore } from '../../store/event-store.js';
import { yielding } from '../../runtime/yielding.js';
import { readRecords } from './records.js';

export type { LeagueHead };

/** A league with the games that count in it, at one moment. It never changes. */
export class LoadedLeague {
  #season: Season | undefined;

  constructor(
    readonly head: LeagueHead,
    readonly games: GameRecords = new Map(),
    /** Games that are damaged, or come from a newer release. */
    readonly unreadable: ReadonlyMap<string, ScorebookError> = new Map(),
  ) {}

  get season(): Season {
    return (this.#season ??= seasonOf(this.head.state, this.games));
  }

  /** Reads only the games that have grown, or that are new to the league. */
  async advance(store: Pick<EventStore, 'read'>, head: LeagueHead, grown: Iterable<string>): Promise<LoadedLeague> {
    const stale = [...grown].filter(game => weekWith(head.state, game) !== undefined);
    const isSameHead = head.revision === this.head.revision;
    if (isSameHead && stale.length === 0) return this;
    const games = new Map(isSameHead ? this.games : []);
    const unread = new Set(isSameHead ? [...stale, ...this.unreadable.keys()] : stale);
    for (const game of isSameHead ? [] : gamesOf(head.state)) {
      const known = this.games.get(game);
      if (known) games.set(game, known);
      else unread.add(game);
    }
    const unreadable = new Map<string, ScorebookError>();
    const read = await readRecords(store, [...unread], (game, error) => unreadable.set(game, error));
    for (const record of read) games.set(record.game, record);
    for (const game of unreadable.keys()) games.delete(game);
    return new LoadedLeague(head, games, unreadable);
  }
}

interface Cached {
  readonly inTurn: LimitFunction;
  /** The store's feed says which games have grown since `cursor`. */
  latest?: { readonly league: LoadedLeague; readonly cursor: string | undefined };
}

const cachedLeagues = 32;
const cachedHeads = 500;

/** Keeps leagues up to date with the store, whichever process wrote to it. What it keeps is disposable. */
export class LeagueReader {
  readonly #cache = new LRUCache<string, Cached>({ max: cachedLeagues });
  readonly #heads = new LRUCache<string, LeagueHead>({ max: cachedHeads });
  readonly #loads = new SharedLoads();

  constructor(private readonly store: EventStore) {}

  /** Undefined if there is no such league. */
  async find(name: string): Promise<LeagueHead | undefined> {
    return this.headOf(leagueStream(String(name))).catch((error: unknown) =>
      hasCode(error, 'game.unknown') ? undefined : Promise.reject(error),
    );
  }

  async head(name: string): Promise<LeagueHead> {
    const head = await this.find(name);
    if (head) return head;
    throw new ScorebookError('league.unknown', `There is no league called ${JSON.stringify(name)}.`);
  }

  headOf(stream: string): Promise<LeagueHead> {
    return this.#loads.run(stream, async () => {
      const head = await load(this.store, stream, leagueFold, this.#heads.get(stream));
      if (!head) throw unknownGame(stream);
      if (head.revision > (this.#heads.peek(stream)?.revision ?? -1)) this.#heads.set(stream, head);
      return head;
    });
  }

  async *heads(): AsyncIterable<LeagueHead> {
    for await (const page of this.store.games(leaguePrefix))
      for await (const stream of yielding(page)) yield await this.headOf(stream);
  }

  async load(name: string): Promise<LoadedLeague> {
    const { stream } = await this.head(name);
    const cached = this.#cache.get(stream) ?? { inTurn: pLimit(1) };
    this.#cache.set(stream, cached);
    return cached.inTurn(async () => {
      const news = cached.latest && (await this.#news(cached.latest.cursor, cached.latest.league.games.size));
      // The cursor is taken before the reads, so a commit during them is met again next time.
      const cursor = news ? news.cursor : await this.store.endCursor();
      const head = await this.headOf(stream);
      const known = (news && cached.latest?.league) ?? new LoadedLeague({ ...head, revision: -1 });
      cached.latest = { league: await known.advance(this.store, head, news?.grown ?? []), cursor };
      return cached.latest.league;
    });
  }

  /** Undefined where reading the league anew is the only way, or the shorter one, as after a week of Tetris. */
  async #news(after: string | undefined, games: number): Promise<{ grown: Set<string>; cursor?: string } | undefined> {
    const grown = new Set<string>();
    let [cursor, patience] = [after, 5000 + 10 * games];
    try {
      for await (const page of this.store.feed(after)) {
        if ((patience -= page.events.length) < 0) return undefined;
        for (const { game } of page.events) grown.add(game);
        cursor = page.cursor;
      }
    } catch (error) {
      if (hasCode(error, 'store.invalid-cursor')) return undefined;
      throw error;
    }
    return { grown, cursor };
  }
}
