/** One row of a game, as its series counts it. */
export interface RoundLine {
  readonly name: string;
  /** Those who played part of it before `name`. Such a line is nobody's own, and has a total of its own. */
  readonly sharedWith?: readonly string[];
  readonly score: number;
  readonly scoreWithHandicap: number;
  /** The score only stands in for someone who was not there. */
  readonly isStandIn?: boolean;
  /** The time in which a race was finished. */
  readonly finishedMs?: number;
  /** It is no ordinary best, as when the run was paused. */
  readonly ranksApart?: boolean;
}

/** One person in one game. */
export interface Named {
  readonly name: string;
  /** The names that the game had for them before. */
  readonly amendedFrom: readonly string[];
}

/** What one game is worth. The list, the standings, a series and every screen take a game's result from this. */
export interface Round {
  /** Whether it has anything to show: a ball, a total, a stone or a ruling. */
  readonly begun: boolean;
  /** Everyone who has a place in the game, whether or not they have played. */
  readonly entrants: readonly string[];
  /** The lines that count. */
  readonly lines: readonly RoundLine[];
  /** Who has a win from it. Nobody has until it is over. */
  readonly winners: readonly string[];
  /** Everyone who has had a line, in a game whose names can be amended. */
  readonly people?: readonly Named[];
  /** The wins that end the series, where the game sets them. */
  readonly firstTo?: number | null;
  /** To whom an official has given the whole set in this game, and when. */
  readonly setAward?: { readonly player: string; readonly at?: string } | null;
  /** One person's try at a score or a time, which nobody wins. */
  readonly isAttempt?: boolean;
  readonly isRace?: boolean;
}

/** What a line is called in a result: its bowler's name, or all its bowlers' if it was shared. */
export function lineName({ name, sharedWith = [] }: Pick<RoundLine, 'name' | 'sharedWith'>): string {
  return [...new Set([...sharedWith, name])].join(' / ');
}
