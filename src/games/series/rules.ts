import type { Command } from '../../domain/decider.js';
import type { Recorded } from '../../domain/history.js';
import type { GameView } from '../../projections/projection.js';
import type { Named, Round } from '../../projections/series/round.js';
import type { Series } from '../../projections/series/series.js';

/** All that differs between the series of one kind of game and another's. */
export interface SeriesRules<View extends GameView = GameView, State = unknown> {
  readonly rankedBy: Series['rankedBy'];
  round(view: View): Round;
  /** For a game whose names can be amended: everyone who has had a line. */
  people?(state: State): Named[];
  /** The command that opens the game after a finished one. */
  opener(view: View, history: AsyncIterable<readonly Recorded[]>): Command | Promise<Command>;
  /** For a game with seats. */
  readonly seating?: {
    /** Whom an opener keeps a seat for. */
    invited(opener: Command): readonly string[];
    /** Whose a seat is in the set, even if they have missed this round. */
    entrantIn(view: View, seat: number): string | undefined;
    /** Whether a player was missing at the end of this game, so that an official's call must not seat them in the next. */
    isGone(view: View, player: string): boolean;
    /** The command by which an invited player sits down, or nothing unless the game still waits for them. */
    join(view: View, player: string): Command | undefined;
  };
}
