import type { Observable } from 'rxjs';
import type { Answers } from '../errors/question.js';
import type { Exported, ExportFormat, ExportOptions } from '../files/export-formats.js';
import type { GameDefinition } from '../games/definition.js';
import type { Command, Exactly, FeedEvent, GameEvent, GameId, Kind, KindIn, KindOf } from '../games/kinds.js';
import type { Listed, Named, Opener, Sendable, Sent, SeriesOf, View } from '../games/kinds.js';
import type * as operations from '../operations/index.js';
import type { ProjectionDefinition, ProjectionEntry } from '../projections/engine/definition.js';
import type { Where } from '../projections/engine/where.js';
import type { EventItem, FeedOptions, ResultItem } from '../projections/feed/items.js';
import type { LeagueChange } from '../projections/league/view.js';
import type { ListFilter } from '../projections/filters.js';
import type { Typed } from '../runtime/operation.js';
import type { Download } from './download.js';

export type ConnectionState = 'connecting' | 'open' | 'reconnecting' | 'closed';

/** What every call takes among its options. */
export interface Acting {
  /** Acts as this token's holder. Without one the library may do everything, and a client uses that of `connect`. */
  readonly token?: string | undefined;
}

/** What every live call takes too. */
export interface Following extends Acting {
  /** Hears how the connection fares. The library's is always `open`. */
  readonly onConnection?: ((state: ConnectionState) => void) | undefined;
}

/** What every call that writes takes too. */
export interface Writing extends Acting {
  /** Your own user, whom the history records as `command.actor`. A client cannot name one. */
  readonly actor?: string | undefined;
}

export interface SendOptions extends Writing {
  /** Makes a retry safe: the same command with the same id gives the first result, and stores nothing more. */
  readonly commandId?: string | undefined;
  /** For `send`: refuses the command with `game.stale` unless the game is at this revision. */
  readonly expectedRevision?: number | undefined;
  /** For `send`: the answers to a refusal's questions about a name in a league's game, by their ids. */
  readonly answers?: Answers | undefined;
}

interface AsOf {
  /** Answers from the events recorded up to this ISO time, which needs `Z` or an offset. */
  readonly asOf?: string | undefined;
}

interface Downloading extends Acting {
  /** Hears of anything that the file could not hold. */
  readonly onWarning?: ((warning: string) => void) | undefined;
}

interface Importing {
  /** Hears what a sheet changed in the league that took it. */
  readonly onChanges?: ((changes: readonly LeagueChange[]) => void) | undefined;
}

/** A method for each operation of a group, with the types of its declaration. */
export type Methods<Group> = {
  readonly [Name in keyof Group]: Group[Name] extends Typed<infer Is, infer Args, infer Options, infer Result>
    ? Is extends 'download'
      ? (...given: [...Args, options?: Options & Downloading]) => Download<Result>
      : (
          ...given: [
            ...Args,
            options?: Options & (Is extends 'action' ? Writing : Acting) & (Name extends 'import' ? Importing : {}),
          ]
        ) => Promise<Result>
    : Methods<Group[Name]>;
};

/** The same for watching each query. */
type Live<Group> = {
  readonly [
    Name in keyof Group as Group[Name] extends { readonly kind: 'action' | 'download' } ? never : Name
  ]: Group[Name] extends Typed<'query', infer Args, infer Options, infer Result>
    ? (...given: [...Args, options?: Options & Following, more?: Following]) => Observable<Result>
    : Live<Group[Name]>;
};

export type Declared = typeof operations;
export type NeedsTheStore =
  | 'subscriptions'
  | 'resetSubscription'
  | 'retrySubscription'
  | 'removeSubscription'
  | 'rebuild'
  | 'exportAll'
  | 'backup'
  | 'restore';
type TypedByGame = 'create' | 'send' | 'view' | 'next' | 'series' | 'list' | 'export' | 'projection';
type Leagues = Methods<Declared['leagues']>;
type Option<Method extends (...given: never) => unknown, Place extends number> = Parameters<Method>[Place];

/** The projection of this name. In a book that was given no definitions, it may be any. */
type ProjectionNamed<P extends ProjectionDefinition, Name> = [P] extends [never]
  ? ProjectionDefinition
  : P extends unknown
    ? Name extends P['name']
      ? P
      : never
    : never;
type ProjectionName<P extends ProjectionDefinition> = [P] extends [never] ? string : P['name'];
type ProjectionOptions<P extends ProjectionDefinition> = Omit<
  NonNullable<Option<Methods<Declared>['projection'], 1>>,
  'where'
> & { readonly where?: Where<NonNullable<P['labels']>[number]> | undefined };
type Entries<P extends ProjectionDefinition> = ProjectionEntry<ReturnType<P['total']>>[];

/** Starts and runs leagues. Each call that writes says what it changed, or with `dryRun` what it would. */
interface LeagueMethods<Token> extends Omit<Leagues, 'start' | 'take' | 'token' | 'export'> {
  /** Starts a league, and gives its secretary's token. */
  start(
    ...given: Parameters<Leagues['start']>
  ): Promise<Awaited<ReturnType<Leagues['start']>> & { readonly token: Token }>;
  /** Makes stored games count: those given, or else every official's game that names the league. */
  take(
    name: string,
    selection?: Option<Leagues['take'], 1>,
    options?: Option<Leagues['take'], 2>,
  ): ReturnType<Leagues['take']>;
  /** A token to hand on: the secretary's, one that scores a team's match of one week, or the host's of one game. */
  token(name: string, whose?: Option<Leagues['token'], 1>, options?: Acting): Promise<string>;
  /** The league's history, and then those of its games. */
  export<Format extends 'history' | 'packed' = 'history'>(
    name: string,
    options?: Downloading & { readonly format?: Format | undefined },
  ): Download<Exported<Format>>;
}

/**
 * A store of games, opened by this program or reached through a server. Whatever it refuses, it rejects with a
 * `ScorebookError`. `G` are the definitions of your own games, and `P` of your own projections. `Token` may be undefined in the library, which gives
 * no tokens for a store whose secret it does not have.
 */
export interface Book<
  G extends GameDefinition = never,
  Token extends string | undefined = string | undefined,
  P extends ProjectionDefinition = never,
> extends Omit<Methods<Declared>, TypedByGame | NeedsTheStore | 'leagues'> {
  readonly leagues: LeagueMethods<Token>;
  /** Every query as an Observable: its answer now, and then whenever that differs, until `close`. */
  readonly live: Omit<Live<Declared>, 'view' | 'series' | 'list' | 'projection'> & {
    readonly view: <K extends KindIn<G> = KindIn<G>>(
      game: GameId<K>,
      options?: Following & AsOf & { readonly at?: number | undefined },
    ) => Observable<View<Named<K, G>>>;
    readonly series: Book<G>['watchSeries'];
    readonly list: Book<G>['watchList'];
    readonly projection: Book<G, Token, P>['watchProjection'];
  };
  readonly watchStandings: Live<Declared>['standings'];
  readonly watchLeague: Live<Declared>['league'];

  /** Creates a game. `token` is its host's. */
  create<O extends Opener<Kind | G>>(
    command: Exactly<O, Opener<Kind | G>>,
    options?: Omit<SendOptions, 'expectedRevision' | 'answers'>,
  ): Promise<Sent<Named<KindOf<O, G>, G>> & { readonly game: GameId<KindOf<O, G>>; readonly token: Token }>;

  /** Resolves once the command's events are durable. */
  send<K extends KindIn<G> = KindIn<G>, const C = Command<Named<K, G>>>(
    game: GameId<K>,
    command: Sendable<C, Named<K, G>>,
    options?: SendOptions,
  ): Promise<Sent<Named<K, G>>>;

  /** Sends `JoinMatch`, and gives the player's `token`. An invited player must bring theirs. */
  join(
    game: GameId<'tetris'>,
    player: string,
    options?: SendOptions,
  ): Promise<Sent<'tetris'> & { readonly token: Token }>;

  /** The one game that follows a finished one, and the caller's token for it. It is opened unless it has been. */
  next<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    options?: Writing,
  ): Promise<{ readonly game: GameId<K>; readonly token: Token }>;

  /** The series that a game is in: its games, totals and wins. */
  series<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options?: Acting & AsOf): Promise<SeriesOf<K>>;

  /** The series now, and after each change. */
  watchSeries<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options?: Following & AsOf): Observable<SeriesOf<K>>;

  /** The view now, at a revision, or as of a time. */
  view<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    options?: Acting & AsOf & { readonly at?: number | undefined },
  ): Promise<View<Named<K, G>>>;

  /** The view now, then as the game moves on. The library gives every revision, and a client may skip some. */
  watch<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options?: Following): Observable<View<Named<K, G>>>;

  /** The view at every revision, from the start to the present end. */
  replay<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options?: Acting): Observable<View<Named<K, G>>>;

  /** The events from the start to the present end. */
  history<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, options?: Acting): Promise<GameEvent<Named<K, G>>[]>;

  /** A game's events, history and then live, until `close`. `after` is the last revision that you have. */
  events<K extends KindIn<G> = KindIn<G>>(
    game: GameId<K>,
    options?: Following & { readonly after?: number | undefined },
  ): Observable<GameEvent<Named<K, G>>>;
  /** The events of `feed`, without their cursors. */
  events(options?: Following & Omit<FeedOptions, 'signal'>): Observable<FeedEvent<Kind | G>>;

  /** The events of all games with their cursors: history, then live. It reads only as fast as you do. */
  feed<K extends KindIn<G> = KindIn<G>>(
    options?: FeedOptions<K> & Following,
  ): AsyncIterable<EventItem<FeedEvent<Named<K, G>>>>;

  /** A game's summary when it ends, and whenever its outcome then changes. */
  results<K extends KindIn<G> = never>(
    options?: FeedOptions<K> & Following,
  ): AsyncIterable<ResultItem<Listed<[K] extends [never] ? string : K, G>>>;

  /** Games, the newest first. Without a `limit`, all that match. */
  list<K extends string = string>(filter?: ListFilter<K> & Acting): Promise<readonly Listed<K, G>[]>;

  /** The list now, and after each change. A client's holds the newest 1,000 games at most. */
  watchList<K extends string = string>(
    filter?: ListFilter<K> & Following,
    options?: Following,
  ): Observable<readonly Listed<K, G>[]>;

  /** A projection of your own: each key with its total, in the order of the keys. It waits until it has caught up. */
  projection<Name extends ProjectionName<P>>(
    name: Name,
    options?: ProjectionOptions<ProjectionNamed<P, Name>>,
  ): Promise<Entries<ProjectionNamed<P, Name>>>;

  /** The projection now, and after each change. */
  watchProjection<Name extends ProjectionName<P>>(
    name: Name,
    options?: ProjectionOptions<ProjectionNamed<P, Name>> & Following,
  ): Observable<Entries<ProjectionNamed<P, Name>>>;

  /** A game as a file: its events, plain or packed, a score sheet of bowling, or a fumen of one Tetris player. */
  export<Format extends ExportFormat = 'history'>(
    game: string,
    options?: ExportOptions<Format> & Acting,
  ): Download<Exported<Format>>;

  /** Completes the Observables. The library first waits for the commands under way, and then closes the store. */
  close(): Promise<void>;
}
