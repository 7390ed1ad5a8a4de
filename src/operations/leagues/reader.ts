import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { SharedLoads } from '../../concurrency/shared-loads.js';
import { gamesOf, lastWeekWithGames, weekOf, type LeagueState } from '../../domain/league/state.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { isLater, streamsAsOf } from '../../history/as-of.js';
import { leagueStream } from '../../history/league-stream.js';
import { isUnreadable, unknownGame } from '../../history/line.js';
import { load, readPages } from '../../history/loader.js';
import { categoryOf, leaguePrefix } from '../../history/streams.js';
import type { Hidden } from '../../projections/hidden.js';
import type { GameRecord } from '../../projections/league/game-record.js';
import { leagueFold, type LeagueHead } from '../../projections/league/history.js';
import { hasResult, lastWeekOf } from '../../projections/league/season.js';
import type { LeagueAmendment, LeagueChange } from '../../projections/league/view.js';
import type { Moment } from '../../projections/moments.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import type { EventStore } from '../../store/event-store.js';
import { yielding } from '../../runtime/yielding.js';
import { LoadedLeague } from './loaded-league.js';
import { PastHeads } from './past-heads.js';
import { LeaguePast, type Amendment, type Side } from './past.js';
import { readRecords } from './records.js';

interface Cached {
  readonly inTurn: LimitFunction;
  /** The store's feed says which games have grown since `cursor`. */
  latest?: { readonly league: LoadedLeague; readonly cursor: string | undefined };
}

const cachedLeagues = 32;
const cachedHeads = 500;
const cachedDeeds = 20_000;

/** Keeps leagues up to date with the store, whichever process wrote to it. What it keeps is disposable. */
export class LeagueReader implements Traceable<LeagueReader> {
  /** @internal */
  constructor(
    private readonly store: EventStore,
    private readonly reads?: Reads,
    private readonly kept = {
      leagues: new LRUCache<string, Cached>({ max: cachedLeagues }),
      heads: new LRUCache<string, LeagueHead>({ max: cachedHeads }),
      pastHeads: new PastHeads(store),
      loads: new SharedLoads(),
      moved: new LRUCache<string, boolean>({ max: cachedDeeds }),
    },
  ) {}

  traced(reads: Reads): LeagueReader {
    return new LeagueReader(this.store, reads, this.kept);
  }

  /** Undefined if there is no such league, or was none at that time. */
  async find(name: string, asOf?: string): Promise<LeagueHead | undefined> {
    if (asOf !== undefined) {
      this.reads?.streams.push(leagueStream(name));
      return this.kept.pastHeads.asOf(leagueStream(name), asOf);
    }
    return this.headOf(leagueStream(name)).catch((error: unknown) =>
      hasCode(error, 'game.unknown') ? undefined : Promise.reject(error),
    );
  }

  async head(name: string, asOf?: string): Promise<LeagueHead> {
    const head = await this.find(name, asOf);
    if (head) return head;
    for await (const [first] of asOf === undefined ? [] : readPages(this.store, leagueStream(name), undefined, 0))
      throw new ScorebookError(
        'league.unknown',
        `${name} did not exist yet at ${asOf}. It was started at ${first?.at}.`,
      );
    throw new ScorebookError('league.unknown', `There is no league called ${JSON.stringify(name)}.`);
  }

  headOf(stream: string): Promise<LeagueHead> {
    const { heads, loads } = this.kept;
    this.reads?.streams.push(stream);
    return loads.run(stream, async () => {
      const head = await load(this.store, stream, leagueFold, heads.get(stream));
      if (!head) throw unknownGame(stream);
      if (head.revision > (heads.peek(stream)?.revision ?? -1)) heads.set(stream, head);
      return head;
    });
  }

  /** Every league that can be read. One that is damaged or too new hides no other, and goes into `unreadable`. */
  async *heads(unreadable = new Map<string, ScorebookError>()): AsyncIterable<LeagueHead> {
    const setAside = (stream: string, error: unknown): never[] => {
      if (!isUnreadable(error)) throw error;
      unreadable.set(stream, error);
      return [];
    };
    this.reads?.prefixes.push(leaguePrefix);
    for await (const page of this.store.games(leaguePrefix))
      for await (const stream of yielding(page))
        yield* await this.headOf(stream).then(
          head => [head],
          (error: unknown) => setAside(stream, error),
        );
  }

  /** A league's name, which never changes, and can be read though its later events are damaged. */
  async nameOf(stream: string): Promise<string> {
    const head = categoryOf(stream) === 'league' ? await load(this.store, stream, leagueFold, undefined, 0) : undefined;
    if (head) return head.state.name;
    throw unknownGame(stream);
  }

  async names(): Promise<string[]> {
    const names: string[] = [];
    for await (const page of this.store.games(leaguePrefix)) {
      for (const stream of page) names.push(...(await this.nameOf(stream).then(name => [name], unlessDamaged)));
    }
    return names.sort((a, b) => a.localeCompare(b));
  }

  /** The week that a league's sheet stands after. One game can nearly always tell, so the others are left unread. */
  async lastWeek(state: LeagueState): Promise<number> {
    const week = lastWeekWithGames(state);
    const games = [...weekOf(state, week).games.keys()].slice(0, 1);
    this.reads?.streams.push(...games);
    const [record] = await readRecords(this.store, games, () => {});
    const hasForfeits = weekOf(state, week + 1).matches.some(({ forfeits }) => forfeits.length > 0);
    const isPlain = !hasForfeits && hasResult(record);
    return isPlain ? week : lastWeekOf((await this.load(state.name)).season);
  }

  async load(name: string): Promise<LoadedLeague> {
    const { stream } = await this.head(name);
    const cached = this.kept.leagues.get(stream) ?? { inTurn: pLimit(1) };
    this.kept.leagues.set(stream, cached);
    return cached.inTurn(async () => {
      const news = cached.latest && (await this.#news(cached.latest.cursor, cached.latest.league.games.size));
      // The cursor is taken before the reads, so a commit during them is met again next time.
      const cursor = news ? news.cursor : await this.store.endCursor();
      const head = await this.headOf(stream);
      if (this.reads) for (const game of gamesOf(head.state)) this.reads.streams.push(game);
      const known = (news && cached.latest?.league) ?? new LoadedLeague({ ...head, revision: -1 });
      cached.latest = { league: await known.advance(this.store, head, news?.grown ?? []), cursor };
      return cached.latest.league;
    });
  }

  /** Rejects if a game cannot be read, since a table without it would be wrong and not say so. */
  async loadSound(name: string): Promise<LoadedLeague> {
    const league = await this.load(name);
    for (const error of league.unreadable.values()) throw error;
    return league;
  }

  /**
   * It replays only the games that have changed since, or have been released. One that is hidden now is left out, and
   * so is one that had not begun by its own server's clock.
   */
  async loadAsOf(name: string, asOf: string, { games: hidden }: Hidden): Promise<LoadedLeague> {
    const head = await this.head(name, asOf);
    const present = await this.load(name);
    const games = new Map<string, GameRecord>();
    const changed: string[] = [];
    for (const game of gamesOf(head.state)) {
      const record = present.games.get(game);
      if (record && !isLater(record, asOf)) games.set(game, record);
      else if (record || !hidden.has(game)) changed.push(game);
    }
    for (const game of changed) this.reads?.streams.push(game);
    for (const record of await readRecords(streamsAsOf(this.store, asOf), changed)) games.set(record.game, record);
    for (const game of changed) {
      const error = present.unreadable.get(game);
      if (error && !games.has(game)) throw error;
    }
    return new LoadedLeague(head, games);
  }

  /** The league just before an entry of its record, or just after. */
  async loadBeside(name: string, side: Side, amendment: Amendment, { games }: Hidden): Promise<LoadedLeague> {
    return (await LeaguePast.read(this.store, await this.loadSound(name), games)).beside(side, amendment);
  }

  /** `asOf` is the time for which the league was loaded. */
  async entriesOf(league: LoadedLeague, { games }: Hidden, asOf?: string): Promise<LeagueAmendment[]> {
    return (await LeaguePast.read(streamsAsOf(this.store, asOf), league, games)).entries(this.kept.moved);
  }

  async momentsOf(league: LoadedLeague, { games }: Hidden): Promise<Moment[]> {
    return (await LeaguePast.read(this.store, league, games)).moments();
  }

  async changesBy(name: string, amendment: Amendment, { games }: Hidden): Promise<LeagueChange[]> {
    return (await LeaguePast.read(this.store, await this.loadSound(name), games)).changesBy(amendment);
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

function unlessDamaged(error: unknown): never[] {
  if (isUnreadable(error)) return [];
  throw error;
}
