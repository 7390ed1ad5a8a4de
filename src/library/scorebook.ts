import { map, type Observable } from 'rxjs';
import { isSkipped, type AuditReport, type GameAudit, type JointReceipt, type Receipt } from '../audit/report.js';
import type { Accepted } from '../commands/handler.js';
import type { TimeSource } from '../commands/time-source.js';
import { openInput, type FileSource } from '../io/source.js';
import type { GameDefinition } from '../games/definition.js';
import type { Exported, ExportFormat, ExportOptions } from '../files/export-formats.js';
import type { Command, Exactly, GameEvent, GameId, Kind, KindIn, KindOf, Known } from '../games/kinds.js';
import type { Listed, Named, Opener, Sendable, Sent, View } from '../games/kinds.js';
import { unpacked } from '../files/packed/file.js';
import type { EventItem, FeedOptions, ResultItem } from '../projections/feed/items.js';
import type { LeagueTable } from '../projections/league/view.js';
import { viewOf, type Snapshot } from '../projections/project.js';
import type { ListFilter, StandingsFilter } from '../projections/read-models/filters.js';
import type { Series } from '../projections/series/series.js';
import type { Standings } from '../projections/standings.js';
import type { EventStore } from '../store/event-store.js';
import { gatherAudits, type AuditOptions } from '../operations/proof/auditing.js';
import { type ImportOptions, type ImportReport } from '../files/import-report.js';
import { Leagues } from '../operations/leagues/leagues.js';
import type { Services } from '../operations/services.js';
import type { SubscribeOptions, Subscription, SubscriptionStatus } from '../operations/feeds/subscription-service.js';

export interface ScorebookOptions<G extends GameDefinition = never> {
  /** The folder for the SQLite store, the read models and the secret. `./scorebook-data` unless given. */
  readonly data?: string | undefined;
  /** Another place for the events: `:memory:`, a `postgres://`, `esdb://` or `sqlite:` URL, or a store of your own. */
  readonly store?: string | EventStore | undefined;
  /** What signs receipts. Unless given, `SCOREBOOK_SECRET`, or else one that is made and kept in the data folder. */
  readonly secret?: string | undefined;
  /** `false` leaves the pace of matches to another process. An object stands in for the system's time and timers. */
  readonly clock?: boolean | TimeSource | undefined;
  /** Games of your own, beside bowling and Tetris. */
  readonly games?: readonly G[] | undefined;
}

export interface SendOptions {
  /** Makes a retry safe: the same command with the same id gives the first result, and stores nothing more. */
  readonly commandId?: string | undefined;
  /** For `send`: refuses the command with `game.stale` unless the game is at this revision. */
  readonly expectedRevision?: number | undefined;
}

interface AllEventsOptions {
  /** A cursor that `onCheckpoint` was given. */
  readonly after?: string | undefined;
  /** Called after each page is emitted. It does not wait for asynchronous steps: for those, use `feed`. */
  readonly onCheckpoint?: ((cursor: string) => void) | undefined;
}

/** A store of games. Whatever it refuses, it rejects with a `ScorebookError`. */
export class Scorebook<G extends GameDefinition = never> {
  /** Starts and runs leagues. `league` reads one. */
  readonly leagues: Leagues;
  readonly #services: Services;

  /** @internal */
  constructor(services: Services) {
    this.#services = services;
    this.leagues = new Leagues(services);
  }

  /** @internal */
  static servicesOf<G extends GameDefinition>(book: Scorebook<G>): Services {
    return book.#services;
  }

  async create<O extends Opener<Kind | G>>(
    command: Exactly<O, Opener<Kind | G>>,
    { commandId }: SendOptions = {},
  ): Promise<Sent<Named<KindOf<O, G>, G>> & { readonly game: GameId<KindOf<O, G>> }> {
    const accepted = await this.#services.commands.create([command], { sender: 'local', commandId });
    return { game: accepted.game, ...sent(accepted) };
  }

  /** Resolves once the command's events are durable. */
  async send<K extends KindIn<G> = KindIn<G>, const C = Command<Named<K, G>>>(
    game: GameId<K>,
    command: Sendable<C, Named<K, G>>,
    { commandId, expectedRevision }: SendOptions = {},
  ): Promise<Sent<Named<K, G>>> {
    return sent(await this.#services.commands.send(game, [command], { sender: 'local', commandId, expectedRevision }));
  }

  /** The view now, or at a revision. */
  async view<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    { at }: { readonly at?: number | undefined } = {},
  ): Promise<View<Named<K, G>>> {
    return structuredClone(await this.#services.queries.view(game, at)) as View<Named<K, G>>;
  }

  /** The view at every revision, from the start to the present end. */
  replay<K extends KindIn<G> = KindIn<G>>(game: GameId<K>): Observable<View<Named<K, G>>> {
    return this.#services.queries.replay(game).pipe(map(ownView<Named<K, G>>));
  }

  /** The view now, then at every later revision, until `close`. */
  watch<K extends KindIn<G> = KindIn<G>>(game: GameId<K>): Observable<View<Named<K, G>>> {
    return this.#services.queries.watch(game).pipe(map(ownView<Named<K, G>>));
  }

  /** A game's events, history and then live, until `close`. `after` is the last revision that you have. */
  events<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    options?: { readonly after?: number | undefined },
  ): Observable<GameEvent<Named<K, G>>>;
  /** The events of all games, in order within each. */
  events(options?: AllEventsOptions): Observable<GameEvent<Kind | G>>;
  events(which?: string | AllEventsOptions, options?: { readonly after?: number | undefined }): Observable<unknown> {
    const { queries } = this.#services;
    if (typeof which === 'string') return queries.events(which, options?.after);
    return queries.allEvents(which?.after, which?.onCheckpoint);
  }

  /** The one game that follows a finished one. It is opened unless it has been already. */
  async next<K extends KindIn<G> = KindIn<G>>(game: GameId<K>): Promise<{ readonly game: GameId<K> }> {
    return { game: (await this.#services.series.next(game, 'local')).game };
  }

  /** The series that a game is in, with its totals and wins. */
  series(game: string): Promise<Series> {
    return this.#services.series.of(game);
  }

  /** The series now, then after each change, until `close`. */
  watchSeries(game: string): Observable<Series> {
    return this.#services.series.watch(game).pipe(map(json => JSON.parse(json) as Series));
  }

  /** The events of all games with their cursors: history, then live. It reads only as fast as you do. */
  feed<K extends KindIn<G> = KindIn<G>>(
    options: FeedOptions<K> = {},
  ): AsyncIterable<EventItem<GameEvent<Named<K, G>>>> {
    return this.#services.queries.pull('events', options) as AsyncIterable<never>;
  }

  /** A game's summary when it ends, and whenever its outcome then changes. */
  results(options: FeedOptions<KindIn<G>> = {}): AsyncIterable<ResultItem> {
    return this.#services.queries.pull('results', options);
  }

  /** Awaits the handler for each event, at least once, and keeps the checkpoint in the store under this name. */
  subscribe<K extends KindIn<G> = KindIn<G>>(
    name: string,
    handler: (event: GameEvent<Named<K, G>>) => unknown,
    options?: SubscribeOptions<K> & { readonly to?: 'events' | undefined },
  ): Subscription;
  /** The same for each result. */
  subscribe(
    name: string,
    handler: (summary: ResultItem['summary']) => unknown,
    options: SubscribeOptions<KindIn<G>> & { readonly to: 'results' },
  ): Subscription;
  subscribe(name: string, handler: (item: never) => unknown, options: SubscribeOptions = {}): Subscription {
    return this.#services.subscriptions.subscribe(name, handler, options);
  }

  /** The store's subscriptions, with how far behind each is. */
  subscriptions(): Promise<readonly SubscriptionStatus[]> {
    return this.#services.subscriptions.list();
  }

  /** Makes a subscription go on from the start, from `now` or after a cursor, whether it is running or not. */
  resetSubscription(name: string, { after }: Pick<FeedOptions, 'after'> = {}): Promise<void> {
    return this.#services.subscriptions.reset(name, after);
  }

  removeSubscription(name: string): Promise<void> {
    return this.#services.subscriptions.remove(name);
  }

  audit(game: string, options: AuditOptions = {}): Promise<AuditReport> {
    return gatherAudits(this.#services.audits.game(game, options));
  }

  /** Audits every game, one at a time. */
  async *auditAll(): AsyncIterable<GameAudit> {
    for await (const audit of this.#services.audits.all({})) if (!isSkipped(audit)) yield audit;
  }

  /** A signed statement of the game as it stands. */
  receipt(game: string): Promise<Receipt> {
    return this.#services.receipts.receipt(game);
  }

  /** One signed statement of every game of the series that this one is in. */
  seriesReceipt(game: string): Promise<JointReceipt> {
    return this.#services.receipts.seriesReceipt(game);
  }

  /** The key that checks this store's receipts. */
  publicKey(): Promise<string> {
    return this.#services.receipts.publicKey();
  }

  /** Games, the newest first. */
  list<K extends string = string>(filter: ListFilter<K> = {}): Promise<readonly Listed<K, G>[]> {
    return this.#services.queries.list(filter) as Promise<readonly Listed<K, G>[]>;
  }

  async standings(filter: StandingsFilter = {}): Promise<Standings> {
    return structuredClone(await this.#services.queries.standings(filter));
  }

  /** The list now, and after each change, until `close`. */
  watchList<K extends string = string>(filter: ListFilter<K> = {}): Observable<readonly Listed<K, G>[]> {
    return this.#services.queries.watchList(filter).pipe(map(json => JSON.parse(json) as Listed<K, G>[]));
  }

  watchStandings(filter: StandingsFilter = {}): Observable<Standings> {
    return this.#services.queries.watchStandings(filter).pipe(map(json => JSON.parse(json) as Standings));
  }

  /** A league's weekly sheet: after its last week, or as of another. */
  async league(name: string, { week }: { readonly week?: number | undefined } = {}): Promise<LeagueTable> {
    return structuredClone(await this.#services.leagueQueries.table(name, { week }));
  }

  /** The same now, and after each change, until `close`. */
  watchLeague(name: string, { week }: { readonly week?: number | undefined } = {}): Observable<LeagueTable> {
    return this.#services.leagueQueries.watch(name, { week }).pipe(map(json => JSON.parse(json) as LeagueTable));
  }

  /** Builds the list of games and the standings again from nothing. */
  rebuild(): Promise<void> {
    return this.#services.queries.rebuild();
  }

  /** Stores a score sheet or a history file, given by path or as bytes. Importing it again adds nothing. */
  async import(source: FileSource, options: ImportOptions = {}): Promise<ImportReport> {
    const { streamTypes, transfers } = this.#services;
    return transfers.importAll(await unpacked(streamTypes, await openInput(source)), options);
  }

  async export<Format extends ExportFormat = 'history'>(
    game: string,
    options: ExportOptions<Format> = {},
  ): Promise<Exported<Format>> {
    let whole: string | Uint8Array = '';
    for await (const piece of this.#services.transfers.export(game, options)) {
      whole = typeof piece === 'string' ? `${whole as string}${piece}` : piece;
    }
    return whole as Exported<Format>;
  }

  /** Every game, in pieces to write one after another. As `history` it is a backup. */
  exportAll(options: Pick<ExportOptions, 'format'> = {}): AsyncIterable<string> {
    return this.#services.transfers.exportAll(options);
  }

  /** Refuses new commands, waits for those under way, lets the Observables reach the end, and closes the store. */
  close(): Promise<void> {
    return this.#services.close();
  }
}

function sent<K extends Known>({ revision, lines }: Accepted): Sent<K> {
  return { revision, events: lines.map(line => JSON.parse(line) as GameEvent<K>) };
}

// A view shares arrays with the cached fold, which a caller's `sort` or `reverse` must not reach.
function ownView<K extends Known>(snapshot: Snapshot): View<K> {
  return structuredClone(viewOf(snapshot)) as View<K>;
}
