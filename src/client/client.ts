import { defer, EmptyError, firstValueFrom, map, mergeAll, ReplaySubject, takeUntil, type Observable } from 'rxjs';
import type { AuditReport, JointReceipt, Receipt } from '../audit/report.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { GameDefinition } from '../games/definition.js';
import type { Command, Exactly, GameEvent, GameId, Kind, KindIn, KindOf } from '../games/kinds.js';
import type { Listed, Named, Opener, Sendable, Sent, View } from '../games/kinds.js';
import type { AuditOptions } from '../operations/proof/auditing.js';
import type { Exported, ExportFormat, ExportOptions } from '../files/export-formats.js';
import type { ImportOptions, ImportReport } from '../files/import-report.js';
import type { EventItem, ResultItem } from '../projections/feed/items.js';
import type { LeagueTable } from '../projections/league/view.js';
import { project, viewOf } from '../projections/project.js';
import type { Projection } from '../projections/projection.js';
import type { ListFilter, StandingsFilter } from '../projections/read-models/filters.js';
import type { Series } from '../projections/series/series.js';
import type { Standings } from '../projections/standings.js';
import { sheetQueryOf, type SheetOptions, type SheetReading } from '../files/sheets/options.js';
import type { Access } from './access.js';
import { followFeed, type RemoteFeedOptions } from './feed.js';
import { followGame, watchTable } from './live.js';
import { blobOf, call, callForJson, newCommandId, pathOf, type Call, type FileContent } from './http.js';
import { LeagueClient, leaguePath, type LeagueFilter } from './leagues.js';
import type { ConnectionState } from './link.js';
import { Seat } from './seat.js';

interface WithToken {
  readonly token?: string | undefined;
}

interface WithCommandId {
  /** One is made for each call, which covers the client's own retries. Give yours to cover your retries too. */
  readonly commandId?: string | undefined;
}

interface Sending extends WithToken, WithCommandId {
  /** Refuses the command with `game.stale` unless the game is at this revision. */
  readonly expectedRevision?: number | undefined;
}

interface Following {
  readonly onConnection?: ((state: ConnectionState) => void) | undefined;
}

type Importing = WithToken & Omit<ImportOptions, 'onProgress' | 'onReading' | 'onChanges'>;

const largestPage = 500;

/**
 * The library's methods, over the network. Whatever is refused rejects with a `ScorebookError` and the server's code.
 */
export class Client<G extends GameDefinition = never> {
  /** Starts and runs leagues. `league` reads one. */
  readonly leagues: LeagueClient;
  readonly #base: URL;
  readonly #projections: readonly Projection[];
  readonly #closed = new ReplaySubject<void>(1);

  /** @internal */
  constructor(base: URL, projections: readonly Projection[]) {
    this.leagues = new LeagueClient(base);
    this.#base = base;
    this.#projections = projections;
  }

  /** `token` is the host's. */
  create<O extends Opener<Kind | G>>(
    command: Exactly<O, Opener<Kind | G>>,
    options: WithCommandId = {},
  ): Promise<Sent<Named<KindOf<O, G>, G>> & { readonly game: GameId<KindOf<O, G>>; readonly token: string }> {
    return this.#command('api/games', command, options);
  }

  /** It gives the player's `token`. An invited player must bring theirs. */
  join(
    game: GameId<'tetris'>,
    player: string,
    options: WithToken & WithCommandId = {},
  ): Promise<Sent<'tetris'> & { readonly token: string }> {
    return this.#command(pathOf(game, '/commands'), { type: 'JoinMatch', player }, options);
  }

  /** The token of each player who is invited to a match. It needs the host's. */
  async invitations(game: GameId<'tetris'>, { token }: WithToken): Promise<{ player: string; token: string }[]> {
    type Answer = { invitations: { player: string; token: string }[] };
    return (await this.#json<Answer>(pathOf(game, '/invitations'), { token })).invitations;
  }

  send<K extends KindIn<G> = KindIn<G>, const C = Command<Named<K, G>>>(
    game: GameId<K>,
    command: Sendable<C, Named<K, G>>,
    options: Sending = {},
  ): Promise<Sent<Named<K, G>>> {
    return this.#command(pathOf(game, '/commands'), command, options);
  }

  /** Resolves once the seat has the game as it stands. Without a token it is a spectator's. */
  async play<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, token?: string): Promise<Seat<Named<K, G>>> {
    const seat = new Seat<Named<K, G>>(new URL(pathOf(game, '/socket'), this.#base), token, this.#projections);
    const closing = this.#closed.subscribe(() => seat.close());
    seat.connection.subscribe({ complete: () => closing.unsubscribe() });
    await firstValueFrom(seat.snapshots).catch((error: unknown) => {
      throw error instanceof EmptyError ? new ScorebookError('socket.closed', 'The client has been closed.') : error;
    });
    return seat;
  }

  view<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    { at }: { readonly at?: number | undefined } = {},
  ): Promise<View<Named<K, G>>> {
    return this.#json(pathOf(game), { query: { at } });
  }

  /** The view now, then the newest whenever the game has moved on. Views may skip revisions, but never go back. */
  watch<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options: Following = {}): Observable<View<Named<K, G>>> {
    const views = followGame<View<Named<K, G>>>(this.#base, game, 'views', -1, options.onConnection);
    return views.pipe(takeUntil(this.#closed));
  }

  /** Every event once, history and then live. `after` is the last revision that you have. */
  events<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    options: Following & { readonly after?: number | undefined } = {},
  ): Observable<GameEvent<Named<K, G>>> {
    const { after = -1, onConnection } = options;
    const events = followGame<GameEvent<Named<K, G>>>(this.#base, game, 'events', after, onConnection);
    return events.pipe(takeUntil(this.#closed));
  }

  /** The events of all games with their cursors: history, then live. It reads only as fast as you do. */
  feed<K extends KindIn<G> = KindIn<G>>(
    options: RemoteFeedOptions<K> = {},
  ): AsyncIterable<EventItem<GameEvent<Named<K, G>>>> {
    return followFeed(this.#base, 'events', options, this.#closed);
  }

  /** A game's summary when it ends, and whenever its outcome then changes. */
  results(options: RemoteFeedOptions<KindIn<G>> = {}): AsyncIterable<ResultItem> {
    return followFeed(this.#base, 'results', options, this.#closed);
  }

  /** The events from the start to the present end. */
  async history<K extends KindIn<G> = KindIn<G>>(game: GameId<K>): Promise<GameEvent<Named<K, G>>[]> {
    const lines = (await this.export(game)).trimEnd().split('\n');
    return lines.map(line => JSON.parse(line) as GameEvent<Named<K, G>>);
  }

  /** The view at every revision, from the start to the present end. */
  replay<K extends KindIn<G> = KindIn<G>>(game: GameId<K>): Observable<View<Named<K, G>>> {
    return defer(() => this.history<Kind>(game as string)).pipe(
      mergeAll(),
      project(this.#projections),
      map(snapshot => viewOf(snapshot) as View<Named<K, G>>),
    );
  }

  /** Games, the newest first. Without a `limit`, all that match. */
  async list<K extends string = string>({ limit = Infinity, after, ...filter }: ListFilter<K> = {}): Promise<
    readonly Listed<K, G>[]
  > {
    const found: Listed<K, G>[] = [];
    do {
      const query = { ...filter, after, limit: Math.min(limit - found.length, largestPage) };
      const page = await this.#json<{ games: Listed<K, G>[]; next: string | null }>('api/games', { query });
      found.push(...page.games);
      after = page.next ?? undefined;
    } while (after !== undefined && found.length < limit);
    return found;
  }

  standings(filter: StandingsFilter = {}): Promise<Standings> {
    return this.#json('api/standings', { query: filter });
  }

  /** The list now, and after each change. It holds the newest 1,000 games at most. */
  watchList<K extends string = string>(
    filter: ListFilter<K> = {},
    { onConnection }: Following = {},
  ): Observable<readonly Listed<K, G>[]> {
    return watchTable<Listed<K, G>[]>(this.#base, 'games', filter, onConnection).pipe(takeUntil(this.#closed));
  }

  watchStandings(filter: StandingsFilter = {}, { onConnection }: Following = {}): Observable<Standings> {
    return watchTable<Standings>(this.#base, 'standings', filter, onConnection).pipe(takeUntil(this.#closed));
  }

  /** The one game that follows a finished one. It takes the host's token or a player's, and gives theirs for it. */
  next<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    { token }: WithToken,
  ): Promise<{ readonly game: GameId<K>; readonly token: string }> {
    return this.#command(pathOf(game, '/next'), {}, { token });
  }

  series(game: string): Promise<Series> {
    return this.#json(pathOf(game, '/series'));
  }

  /** The series now, then the newest after each change. */
  watchSeries(game: string, { onConnection }: Following = {}): Observable<Series> {
    return watchTable<Series>(this.#base, 'series', { game }, onConnection).pipe(takeUntil(this.#closed));
  }

  /** A league's weekly sheet. */
  league(name: string, { week, team }: LeagueFilter = {}): Promise<LeagueTable> {
    return this.#json(leaguePath(name), { query: { week, team } });
  }

  watchLeague(name: string, filter: LeagueFilter = {}, { onConnection }: Following = {}): Observable<LeagueTable> {
    return watchTable<LeagueTable>(this.#base, 'league', { ...filter, name }, onConnection).pipe(
      takeUntil(this.#closed),
    );
  }

  /** Checks a token: without a game, the operator's. One for an earlier game of the series gives this game's. */
  access(token: string, game?: string): Promise<Access> {
    return this.#json('api/access', { query: { game }, token });
  }

  audit(game: string, options: AuditOptions = {}): Promise<AuditReport> {
    return this.#json(pathOf(game, '/audit'), { body: JSON.stringify(options) });
  }

  /** Audits a score sheet or a history file, and stores nothing. */
  auditFile(file: FileContent, { claims = {}, receipt, key, ...sheet }: AuditOptions = {}): Promise<AuditReport> {
    const claim = Object.entries(claims).map(([name, score]) => `${name}=${score}`);
    const query = { claim, key, receipt: typeof receipt === 'object' ? JSON.stringify(receipt) : receipt };
    return this.#json('api/audit', { query: { ...query, ...sheetQueryOf(sheet) }, body: blobOf(file) });
  }

  /** How a score sheet would be understood. A table that cannot be read still has its columns listed. */
  describeSheet(file: FileContent, options: SheetOptions = {}): Promise<SheetReading> {
    return this.#json('api/sheet', { query: sheetQueryOf(options), body: blobOf(file) });
  }

  receipt(game: string): Promise<Receipt> {
    return this.#json(pathOf(game, '/receipt'));
  }

  seriesReceipt(game: string): Promise<JointReceipt> {
    return this.#json(pathOf(game, '/series/receipt'));
  }

  async publicKey(): Promise<string> {
    return (await this.#json<{ key: string }>('api/key')).key;
  }

  async export<Format extends ExportFormat = 'history'>(
    game: string,
    { format, player, series, onWarning }: ExportOptions<Format> = {},
  ): Promise<Exported<Format>> {
    const { bytes, text, headers } = await call(this.#base, pathOf(game, '/history'), {
      query: { format, player, series },
    });
    for (const warning of headers.get('scorebook-warning')?.split(',') ?? []) {
      onWarning?.(decodeURIComponent(warning.trim()));
    }
    return (format === 'packed' ? bytes : text) as Exported<Format>;
  }

  /** Stores a score sheet or a history file. It needs the operator's token. */
  import(file: FileContent, { token, league, update, dryRun, ...sheet }: Importing): Promise<ImportReport> {
    const query = { league, update, dryRun, ...sheetQueryOf(sheet) };
    return this.#json('api/import', { query, body: blobOf(file), token });
  }

  /** Stores the example games. It needs the operator's token unless the store is empty. */
  importExamples({ token }: WithToken = {}): Promise<ImportReport> {
    return this.#json('api/examples', { body: '', token });
  }

  /** The address from which to build links for other people. It ends in a slash. */
  async shareUrl(): Promise<string> {
    return (await this.#json<{ shareUrl: string | null }>('api/server')).shareUrl ?? this.#base.href;
  }

  /** Completes the live Observables and closes every seat. */
  close(): void {
    this.#closed.next();
  }

  #json<T>(path: string, options?: Call): Promise<T> {
    return callForJson(this.#base, path, options);
  }

  #command<T>(
    path: string,
    command: object,
    { token, commandId = newCommandId(), expectedRevision }: Sending,
  ): Promise<T> {
    return this.#json(path, { body: JSON.stringify(command), token, commandId, expectedRevision });
  }
}
