import { LRUCache } from 'lru-cache';
import type { AggregateState } from '../../commands/aggregate.js';
import { gamesOf, lastWeekWithGames, weekOf, type LeagueState } from '../../domain/league/state.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import { isLater, streamsAsOf } from '../../history/as-of.js';
import { leagueStream } from '../../history/league-stream.js';
import { damagedHistory, isUnreadable, unknownGame } from '../../history/line.js';
import { load, readPages } from '../../history/loader.js';
import { noSnapshots } from '../../history/snapshots.js';
import { categoryOf, leaguePrefix } from '../../history/streams.js';
import type { Hidden } from '../../projections/hidden.js';
import type { GameRecord } from '../../projections/league/game-record.js';
import { leagueFold, type LeagueHead } from '../../projections/league/history.js';
import { hasResult, lastWeekOf } from '../../projections/league/season.js';
import type { LeagueAmendment, LeagueChange, LeagueTable } from '../../projections/league/view.js';
import type { Moment } from '../../projections/moments.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import type { EventStore } from '../../store/event-store.js';
import { yielding } from '../../runtime/yielding.js';
import { LeagueCache } from './league-cache.js';
import { LoadedLeague } from './loaded-league.js';
import { PastHeads } from './past-heads.js';
import { LeaguePast, type Amendment, type Side } from './past.js';
import { readRecords } from './records.js';
import { SavedLeague } from './saved-league.js';

const cachedLeagues = 32;
const cachedDeeds = 20_000;

/** Keeps leagues up to date with the store, whichever process wrote to it. What it keeps is disposable. */
export class LeagueReader implements Traceable<LeagueReader> {
  /** @internal */
  constructor(
    private readonly store: EventStore,
    /** The write side folds a league's stream to the same state, which is too large to fold and hold twice. */
    private readonly aggregates: { load(stream: string): Promise<AggregateState> },
    private readonly snapshots = noSnapshots,
    private readonly reads?: Reads,
    private readonly kept = {
      leagues: new LRUCache<string, LeagueCache>({ max: cachedLeagues }),
      pastHeads: new PastHeads(store),
      moved: new LRUCache<string, boolean>({ max: cachedDeeds }),
    },
  ) {}

  traced(reads: Reads): LeagueReader {
    return new LeagueReader(this.store, this.aggregates, this.snapshots, reads, this.kept);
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

  async headOf(stream: string): Promise<LeagueHead> {
    this.reads?.streams.push(stream);
    const { rulebook, revision, hash, state } = await this.aggregates.load(stream);
    if (rulebook.category !== 'league') throw damagedHistory(stream, 0);
    return { stream, revision, hash, state: state as LeagueState };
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
    const league = await this.#cacheOf(stream).load(() => this.headOf(stream));
    if (this.reads) for (const game of gamesOf(league.head.state)) this.reads.streams.push(game);
    return league;
  }

  /**
   * The latest weekly sheet. A process's first look takes the one on disk if that still holds, and reads nothing else
   * of the league. Finding that out takes all of the feed since, so later looks load the league, which keeps its place.
   */
  async sheet(name: string): Promise<LeagueTable> {
    const stream = leagueStream(name);
    // A live query has to know every game that may change its answer.
    const mayUseSaved = !this.reads && !this.kept.leagues.has(stream);
    const saved = mayUseSaved && (await new SavedLeague(this.store, this.snapshots, stream).sheet());
    if (!saved) return (await this.loadSound(name)).table();
    this.#cacheOf(stream);
    return saved;
  }

  /** Hears what a deed is about to make of a league. */
  expect(league: LoadedLeague): void {
    this.kept.leagues.get(league.head.stream)?.expect(league);
  }

  /** Saves snapshots of the leagues that were loaded, as far as the store still answers. */
  async close(): Promise<void> {
    const closing = [...this.kept.leagues].map(([stream, cache]) => cache.close(() => this.headOf(stream)));
    await Promise.allSettled(closing);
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

  #cacheOf(stream: string): LeagueCache {
    const cache = this.kept.leagues.get(stream) ?? new LeagueCache(this.store, this.snapshots, stream);
    this.kept.leagues.set(stream, cache);
    return cache;
  }
}

function unlessDamaged(error: unknown): never[] {
  if (isUnreadable(error)) return [];
  throw error;
}
