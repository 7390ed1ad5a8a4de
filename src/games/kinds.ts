import type { z } from 'zod';
import type { BowlingCommand, RollBall } from '../domain/bowling/commands.js';
import type { BowlingEvent } from '../domain/bowling/events.js';
import type { Recorded } from '../domain/history.js';
import type { OfficialCommand, OfficialEvent } from '../domain/officials.js';
import type { TetrisCommand } from '../domain/tetris/commands.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import type { BowlingView } from '../projections/bowling/view.js';
import type { GameSummary } from '../projections/game-summary.js';
import type { PlainView } from '../projections/plain.js';
import type { Series } from '../projections/series/series.js';
import type { TetrisView } from '../projections/tetris/view.js';
import type { GameDefinition } from './definition.js';

/** The events as they are recorded: the first also holds the version of the rules. */
type Stamped<E, First> = E extends { readonly type: First }
  ? E & { readonly data: { readonly rulesVersion: number } }
  : E;

/** The types of one game. */
interface Typed<First, C, E, V> {
  opener: Extract<C, { readonly type: First }>;
  command: Exclude<C, { readonly type: First }>;
  event: E;
  view: V;
}

interface Kinds {
  bowling: Typed<'StartBowling', BowlingCommand, Stamped<BowlingEvent, 'BowlingStarted'>, BowlingView>;
  tetris: Typed<'HostMatch', TetrisCommand, Stamped<TetrisEvent, 'MatchHosted'>, TetrisView>;
}

export type Kind = keyof Kinds;

/** One of Scorebook's own games by its kind, or a program's by the type of its definition. */
export type Known = Kind | GameDefinition;

type Types<K extends Known> = K extends Kind
  ? Kinds[K]
  : K extends GameDefinition<infer Name, infer First, infer Schema, infer E, infer _State, infer Own>
    ? Typed<First, z.input<Schema> | OfficialCommand, E | OfficialEvent, Own & PlainView<Name>>
    : never;

/** The kinds that a book with these definitions knows. */
export type KindIn<G extends GameDefinition> = Kind | G['kind'];

/** The games that have these kinds, in a book with these definitions. */
export type Named<K extends string, G extends GameDefinition> = [G] extends [never]
  ? K & Kind
  : Extract<K, Kind> | Extract<G, { readonly kind: K }>;

/** A game's id. Any string will do; one that `create` or `list` gave also tells the compiler its kind. */
export type GameId<K extends string = Kind> = string & { readonly kind?: K; readonly listedAs?: [K] | object };

/** A command that creates a game. */
export type Opener<K extends Known = Kind> = Types<K>['opener'];

/** The kind of game that an opener creates. */
export type KindOf<O, G extends GameDefinition = never> =
  | { [K in Kind]: O extends Pick<Opener<K>, 'type'> ? K : never }[Kind]
  | (G extends unknown ? (O extends { readonly type: G['opener'] } ? G['kind'] : never) : never);

/** Infers `O`, yet checks a literal against all of `Allowed`, so that a misspelt field does not compile. */
export type Exactly<O, Allowed> = [O] extends [never] ? O : Allowed;

/** A command for a game that exists. */
export type Command<K extends Known = Kind> = Types<K>['command'];

/**
 * A command as `send` takes it. `pins`, `standing` and `foul` are each optional, so `C` is inferred from the argument
 * to check that a `RollBall` has at least one of them.
 */
export type Sendable<C, K extends Known> = Exactly<C, unknown> & NoInfer<Command<K> & WithBall<C, K>>;

type Call = 'pins' | 'standing' | 'foul';
type WithBall<C, K> = [C, 'bowling', keyof C & Call] extends [{ type: 'RollBall' }, K, never]
  ? | { type: Exclude<Command['type'], 'RollBall'> }
    | { [F in Call]: RollBall & (Record<F, {}> | Record<F, undefined>) }[Call]
  : unknown;

export type GameEvent<K extends Known = Kind> = Recorded<Types<K>['event']>;
export type View<K extends Known = Kind> = Types<K>['view'];

/** An id that suggests its kind without insisting, so that it goes wherever a string does. */
type ListedId<K extends string> = string & { readonly listedAs?: [K] };

/** An event in a feed of many games. Narrowing by `kind` tells two games' events of one name apart. */
export type FeedEvent<K extends Known = Kind> = K extends unknown
  ? GameEvent<K> & { readonly kind: NameOf<K>; readonly game: ListedId<NameOf<K>> }
  : never;

type NameOf<K extends Known> = K extends GameDefinition ? K['kind'] : K;

/** The series of a game of this kind, all of whose games are of that kind too. */
export interface SeriesOf<K extends string = Kind> extends Series {
  readonly games: readonly ListedId<K>[];
}

/** A command that is durable: the game's revision after it, and the events that it caused. */
export interface Sent<K extends Known = Kind> {
  readonly revision: number;
  readonly events: readonly GameEvent<K>[];
}

/** A game in a list of this kind. */
export type Listed<K extends string, G extends GameDefinition = never> = [K] extends [KindIn<G>]
  ? Listing<K>
  : Listing<KindIn<G>> | (GameSummary & { readonly kind: 'unknown' });

type Listing<K extends string> = K extends unknown
  ? GameSummary & { readonly kind: K; readonly game: ListedId<K> }
  : never;
