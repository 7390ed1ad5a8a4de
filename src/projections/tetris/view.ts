import type { Caveat } from '../../domain/tetris/conduct.js';
import type { Ending, Exit, Remover } from '../../domain/tetris/events.js';
import type { Rulings } from '../../domain/tetris/rulings.js';
import type { Settings } from '../../domain/tetris/settings.js';
import type { Cell } from '../../domain/tetris/stones.js';
import type { GameView } from '../projection.js';

export interface StoneView {
  readonly colour: string;
  /** Such as `#22b8cf`. */
  readonly rgb: string;
  /** As it appears, for previews: the lowest `x` and `y` are 0, and `y` points up. */
  readonly cells: readonly Cell[];
}

export interface FallingView {
  readonly stone: string;
  /** Rises with every stone that appears, from 1. An input names it as `stone`. */
  readonly number: number;
  /** From 0, clockwise. */
  readonly rotation: number;
  readonly cells: readonly Cell[];
}

export interface PlayerView {
  readonly name: string;
  readonly seat: number;
  readonly rank: number;
  readonly score: number;
  readonly lines: number;
  /** Null under rules without levels. */
  readonly level: number | null;
  /** The present pace of gravity. */
  readonly msPerRow: number;
  readonly toppedOut: boolean;
  /** Why the player no longer plays. */
  readonly out: Exit | null;
  /** Who made the player leave, if it was not their own doing. */
  readonly removedBy: Remover | null;
  /** Whether the history has the player's connection as lost. */
  readonly disconnected: boolean;
  /** Why this result ranks apart from ordinary bests. */
  readonly caveats: readonly Caveat[];
  /** The played time in which the player reached the line goal. */
  readonly finishedMs: number | null;
  /** Locked blocks, hidden rows included, top row first: `.`, a stone's letter, or `G` for garbage. */
  readonly grid: readonly string[];
  readonly falling: FallingView | null;
  /** Where the falling stone would land, under rules that show it. */
  readonly ghost: readonly Cell[] | null;
  readonly next: readonly string[];
  readonly hold: string | null;
  readonly canHold: boolean;
  /** The count of the running combo, which is 0 at its first clear. */
  readonly combo: number;
  /** Whether a difficult clear would now be back-to-back. */
  readonly backToBack: boolean;
  /** Rows that wait to rise. */
  readonly waitingGarbage: number;
  /** Stones locked. */
  readonly stones: number;
  /** The rows of garbage that the player's clears were worth. */
  readonly attack: number;
  readonly stonesPerSecond: number;
  readonly attackPerMinute: number;
}

export interface TetrisView extends GameView, Omit<Settings, 'players'> {
  readonly kind: 'tetris';
  /** How many players the host asked for. */
  readonly seats: number;
  /** How many rows show, counted from the floor. */
  readonly visibleRows: number;
  readonly previews: number;
  readonly hasHold: boolean;
  /** How to draw each letter. `G` is not among them. */
  readonly stones: Readonly<Record<string, StoneView>>;
  /** When the lobby gave way to the countdown. */
  readonly startedAt: string | null;
  /** Played time at the latest event, countdown included: the scale of an input's `time`. */
  readonly time: number;
  /** What is left of the countdown. */
  readonly startsInMs: number;
  /** Played time since the countdown ended. */
  readonly playedMs: number;
  readonly timeLeftMs: number | null;
  /** In a pause that ends by itself: whom it waits for, and how long from `at`. With nobody, it counts down to play. */
  readonly wait: { readonly players: readonly string[]; readonly leftMs: number } | null;
  /** In seat order. */
  readonly players: readonly PlayerView[];
  /** The invited players for whom the lobby still waits. */
  readonly awaited: readonly string[];
  /** The invited players who have not come, in the lobby and afterwards. They stay in the set. */
  readonly absent: readonly string[];
  /** The players' names by rank. */
  readonly ranking: readonly string[];
  readonly ending: Ending | null;
  /** Everyone ranked first, once the match is over. */
  readonly winners: readonly string[];
  /** To whom an official has awarded this round, and the set. */
  readonly rulings: Rulings;
  readonly abandonedFor: string | null;
}
