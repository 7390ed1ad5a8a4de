import { setImmediate as nextTurn } from 'node:timers/promises';
import { BehaviorSubject, defer, finalize, first, firstValueFrom, NEVER, shareReplay, type Observable } from 'rxjs';
import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { unknownGame } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import type { Lazy } from '../../concurrency/lazy.js';
import type { GameSummary } from '../../projections/catalogue.js';
import type { GameFeed } from '../../projections/feed/feed.js';
import type { FeedName, FeedOptions, Items } from '../../projections/feed/items.js';
import { oneByOne } from '../../projections/feed/one-by-one.js';
import { viewOf, type Snapshot } from '../../projections/project.js';
import type { GameView } from '../../projections/projection.js';
import type { ListFilter, StandingsFilter } from '../../projections/read-models/filters.js';
import type { ReadModels } from '../../projections/read-models/read-models.js';
import { abortable, type GameReader } from '../../projections/reader.js';
import type { Standings } from '../../projections/standings.js';
import type { Page } from '../../store/event-store.js';
import type { GuardedStore } from '../../store/guarded-store.js';
import type { Subscriptions, PageConsumer } from '../../store/subscriptions.js';
import { LiveTables } from '../../runtime/live-tables.js';

/** The read side: single games, now or live, and the tables across them. */
export class QueryService {
  readonly #subscribers = new BehaviorSubject(0);
  readonly #changes = defer(() => this.reader.changes()).pipe(shareReplay({ bufferSize: 1, refCount: true }));
  readonly #tables = new LiveTables(this.#changes);

  constructor(
    private readonly store: GuardedStore,
    private readonly subscriptions: Subscriptions,
    private readonly reader: GameReader,
    private readonly readModels: Lazy<ReadModels>,
    private readonly feed: GameFeed,
  ) {}

  /** The view now, or at a revision. It shares parts with the cached fold, so it must not be changed. */
  async view(game: string, at?: number): Promise<GameView> {
    return viewOf(await this.reader.snapshot(game, at));
  }

  snapshot(game: string): Promise<Snapshot> {
    return this.reader.snapshot(game);
  }

  /** Rejects unless the game is there and can be read. */
  async require(game: string): Promise<void> {
    await this.reader.snapshot(game, 0);
  }

  history(game: string): AsyncIterable<Recorded[]> {
    return this.reader.history(game);
  }

  log(game: string, after: number): ReturnType<GameReader['log']> {
    return this.reader.log(game, after);
  }

  replay(game: string): Observable<Snapshot> {
    return this.#counted(this.reader.replay(game));
  }

  watch(game: string): Observable<Snapshot> {
    return this.#counted(this.reader.watch(game));
  }

  events(game: string, after?: number): Observable<Recorded> {
    return this.#counted(this.reader.events(game, after));
  }

  /** The events of all games. `onCheckpoint` is called once a page has been emitted. */
  allEvents(after?: string, onCheckpoint?: (cursor: string) => void): Observable<Recorded> {
    const { feed } = this;
    const events = abortable(async function* (signal) {
      for await (const { items, cursor } of feed.follow('events', {}, await feed.locate(after), signal)) {
        yield items.map(({ event }) => event);
        if (!signal.aborted) onCheckpoint?.(cursor);
      }
    });
    return this.#counted(events);
  }

  /** A feed, one item at a time. */
  pull<Name extends FeedName>(name: Name, options: FeedOptions): AsyncIterable<Items[Name]> {
    return oneByOne(this.#pages(name, options), options.signal);
  }

  /** `close` waits for a reader only as long as that reader is waiting for the store. */
  async *#pages<Name extends FeedName>(name: Name, options: FeedOptions): AsyncGenerator<readonly Items[Name][], void> {
    const { after, signal = new AbortController().signal, ...given } = options;
    const filter = this.feed.parseFilter(given);
    let release = this.#hold();
    try {
      for await (const { items } of this.feed.follow(name, filter, await this.feed.locate(after), signal)) {
        release();
        yield items;
        release = this.#hold();
      }
    } finally {
      release();
    }
  }

  /** A game's lines as stored, from a revision: history, then live. */
  follow(game: string, from: number, signal: AbortSignal): AsyncIterable<Page> {
    return this.subscriptions.game(game, from, signal);
  }

  /** The same, for a reader who may stall: only what `make` gives is held. */
  followAs<T>(game: string, from: number, signal: AbortSignal, consumer: PageConsumer<T>): AsyncIterable<T> {
    return this.subscriptions.gameAs(game, from, signal, consumer);
  }

  async list(filter?: ListFilter): Promise<readonly GameSummary[]> {
    return (await this.readModels.get()).list(filter);
  }

  /** It shares its rows with a cache, so it must not be changed. */
  async standings(filter?: StandingsFilter): Promise<Standings> {
    return (await this.readModels.get()).standings(filter);
  }

  /** The list as JSON: now, and after each change. */
  watchList(filter?: ListFilter): Observable<string> {
    return this.liveTable(JSON.stringify(['list', filter]), () => this.list(filter));
  }

  watchStandings(filter?: StandingsFilter): Observable<string> {
    return this.liveTable(JSON.stringify(['standings', filter]), () => this.standings(filter));
  }

  /** What `ask` gives, as JSON: now, and whenever commits have changed it. Readers with one key share each answer. */
  liveTable(key: string, ask: () => Promise<unknown>): Observable<string> {
    return this.#counted(this.#tables.watch(key, ask));
  }

  /** The ids of the games and leagues that grow, in batches. The first only says that none is missed from then on. */
  changes(): Observable<readonly string[]> {
    return this.#counted(this.#changes);
  }

  async rebuild(): Promise<void> {
    await (await this.readModels.get()).rebuild();
  }

  /** The id of the one game that has this id or prefix. */
  async find(name: string): Promise<string> {
    const prefix = name.trim().toLowerCase();
    if (prefix === '') throw unknownGame(name);
    for await (const _ of categoryOf(prefix) === 'game' ? this.store.read(prefix, 0) : []) return prefix;

    const found: string[] = [];
    for await (const page of this.store.games(prefix))
      if (found.push(...page.filter(id => categoryOf(id) === 'game')) > 1) break;
    const [game, ...others] = found;
    if (game === undefined) throw unknownGame(name);
    if (others.length === 0) return game;
    const message = `Several games begin with ${prefix}, such as ${found.slice(0, 3).join(', ')}. Give more of the id.`;
    throw new ScorebookError('game.ambiguous', message);
  }

  async hasGames(): Promise<boolean> {
    for await (const page of this.store.games()) if (page.some(id => categoryOf(id) === 'game')) return true;
    return false;
  }

  /** Rejects unless the store answers and has room. */
  checkHealth(): Promise<void> {
    return this.store.checkHealth();
  }

  /** Lets every Observable reach the present end, and then completes it. */
  async close(): Promise<void> {
    this.#tables.close();
    this.subscriptions.close();
    await firstValueFrom(this.#subscribers.pipe(first(count => count === 0)));
    await (await this.readModels.ifOpened())?.close();
  }

  /** Keeps `close` waiting until a turn after it is released, which gives a quick reader time to hold again. */
  #hold(): () => void {
    const held = this.#counted(NEVER).subscribe();
    return () => void nextTurn().then(() => held.unsubscribe());
  }

  #counted<T>(source: Observable<T>): Observable<T> {
    const count = (change: number): void => this.#subscribers.next(this.#subscribers.value + change);
    return defer(() => {
      count(1);
      return source.pipe(finalize(() => count(-1)));
    });
  }
}
