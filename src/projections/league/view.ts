import type { Dispute } from '../../domain/disputes.js';
import type { Author } from '../../domain/history.js';
import type { Outcome } from '../../domain/league/points.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import type { Round, RuleChange } from '../../domain/league/state.js';

/** A league as of a week: its weekly sheet. It is plain JSON, and none of its figures is stored. */
export interface LeagueTable {
  readonly name: string;
  /** The id of the league's own stream, and how far that has got. */
  readonly stream: string;
  readonly revision: number;
  /** Those in force in `week`. */
  readonly rules: LeagueRules;
  /** The rules that hold only from some week on, past or to come. */
  readonly ruleChanges: readonly RuleChange[];
  /** The week that it stands after: the last with results unless another was asked for, and 0 before the first. */
  readonly week: number;
  /** Over the whole season, the leader first. */
  readonly teams: readonly TeamRow[];
  /** A season that is not split is one segment. */
  readonly segments: readonly Segment[];
  /** The winner of the roll-off, or of every segment of a schedule that is bowled to its end. */
  readonly champion: string | null;
  /** The highest average first. */
  readonly bowlers: readonly BowlerRow[];
  /** The results of `week`. */
  readonly matches: readonly MatchResult[];
  /** Every week of the season, past and to come. Next week's pairings are here. */
  readonly schedule: readonly ScheduledWeek[];
  readonly adjustments: readonly Adjustment[];
  /** The best three of each, by different bowlers or teams. */
  readonly highs: { readonly bowlers: Highs; readonly teams: Highs };
}

/** A part of the season in which points start from 0. */
export interface Segment {
  readonly fromWeek: number;
  /** The leader first. */
  readonly teams: readonly Pick<TeamRow, 'name' | 'rank' | 'points'>[];
  /** Those in first place, once its matches are bowled. Empty until then. */
  readonly winners: readonly string[];
}

export interface TeamRow {
  readonly name: string;
  /** Teams that are level in points and in the league's tie-break share a rank. */
  readonly rank: number;
  /** Those that are settled, with adjustments. */
  readonly points: number;
  /** Those that an opponent took, or that the team forfeited. */
  readonly pointsLost: number;
  /** Those that nobody took, as when the team missed its target against a bye. */
  readonly pointsUnearned: number;
  /** Without forfeited games and roll-offs. */
  readonly pins: number;
  readonly pinsWithHandicap: number;
  /** The first week without it, if it has quit. */
  readonly withdrawnFrom: number | null;
  /** In the order of entry. */
  readonly roster: readonly string[];
  /** What it won in each week, and where it stood after it. */
  readonly weeks: readonly {
    readonly week: number;
    readonly points: number;
    readonly total: number;
    readonly rank: number;
  }[];
}

export interface BowlerRow {
  /**
   * Their number in this league, which a rename does not change. A merge keeps the lower one. Null for a name that was
   * only put into a game after the league had taken it.
   */
  readonly id: number | null;
  /** No two bowlers have the same. A second Ann is `Ann (Owls)` or `Ann (2)`. */
  readonly name: string;
  /** Null for a substitute. One who was not entered for a team has the one in which they hold a regular place. */
  readonly team: string | null;
  /** Of the games that they really bowled. */
  readonly games: number;
  readonly pins: number;
  /** Those in force for the next week. Null for someone with no game and no entering average. */
  readonly average: number | null;
  readonly handicap: number | null;
  readonly enteringAverage: number | null;
  /** How many games of the entering average count in `average`. They are not among `games`. */
  readonly gamesCarriedOver: number;
  readonly highGame: number | null;
  readonly highSeries: number | null;
  /** The weeks in which they had a line. The average and handicap are those in force that night. */
  readonly weeks: readonly BowlerWeek[];
}

export interface BowlerWeek {
  readonly week: number;
  readonly average: number | null;
  readonly handicap: number;
  /** The games that count in the average, so none for a night of absence. */
  readonly scores: readonly number[];
}

export interface ScheduledWeek {
  readonly week: number;
  readonly date: string | null;
  readonly round: Round | null;
  /** Its pairings follow the standings, until it is bowled. */
  readonly provisional: boolean;
  readonly matches: readonly ScheduledMatch[];
}

export interface ScheduledMatch {
  /** Two, or one with a bye. */
  readonly teams: readonly string[];
  readonly lanes: string | null;
  readonly status: 'scheduled' | 'postponed' | 'playing' | 'over';
  readonly postponedUntil: string | null;
  /** The teams that forfeited all of it. */
  readonly forfeited: readonly string[];
  /** Each forfeit: of one game, or with null of the match. One that was not `ruled` comes from too short a line-up. */
  readonly forfeits: readonly { readonly team: string; readonly game: number | null; readonly ruled: boolean }[];
}

export interface MatchResult extends ScheduledMatch {
  readonly week: number;
  /** One for each of `teams`. */
  readonly sides: readonly Side[];
  /** Every point that is at stake and has been bowled for. */
  readonly contests: readonly Contest[];
}

export interface Side {
  readonly team: string;
  readonly points: number;
  readonly pointsLost: number;
  readonly pointsUnearned: number;
  /** With the contests that are still being bowled, as they stand. It moves ball by ball. */
  readonly pointsSoFar: number;
  readonly pins: number;
  readonly pinsWithHandicap: number;
  /** By game, and then by position. */
  readonly lines: readonly CountedLine[];
}

/** One point, or whatever the rules make it worth, and why it fell as it did. */
export interface Contest {
  /** The game of the night, or null for the series. */
  readonly number: number | null;
  /** The place in the line-up from 1, or null for whole teams. */
  readonly position: number | null;
  readonly worth: number;
  /** With handicap, for each of the match's `teams`. */
  readonly totals: readonly number[];
  /** What a team with no opponent must reach. */
  readonly target: number | null;
  readonly points: readonly number[];
  readonly outcomes: readonly Outcome[];
  /** Until it is, `points` is how it stands, and is in no table. */
  readonly settled: boolean;
  /** Such as `Pin Pals 702 + 168 = 870 beat Gutter Kings 745 + 120 = 865.` */
  readonly explanation: string;
}

/** One line of one game, as the league counts it. */
export interface CountedLine {
  /** The stored game, for its replay, and the line's name there. */
  readonly game: string;
  readonly line: string;
  readonly week: number;
  readonly number: number;
  /** The name in the league. Null for a vacancy or a team's shared line. */
  readonly bowler: string | null;
  readonly team: string | null;
  /** Only `bowled` enters an average. `unfinished` was left by its bowler. */
  readonly kind: 'bowled' | 'absent' | 'vacant' | 'unfinished' | 'shared';
  readonly finished: boolean;
  /** Its team forfeited that game, so it counts for the bowler alone. */
  readonly forfeited?: true;
  readonly score: number;
  readonly average: number | null;
  readonly handicap: number;
  /** For a score that was not simply bowled, such as `absent: 134 − 10 = 124`. */
  readonly explanation: string | null;
}

export interface Adjustment extends Partial<Author> {
  readonly week: number;
  readonly team: string;
  readonly points: number;
  /** The name that was typed. `sender` and `actor` say who really sent the command. */
  readonly by: string;
  readonly reason: string;
}

export type Highs = Readonly<Record<'game' | 'series' | 'gameWithHandicap' | 'seriesWithHandicap', readonly High[]>>;

export interface High {
  readonly name: string;
  readonly week: number;
  readonly score: number;
}

/** An average and its handicap, with the working. */
export interface InForce {
  readonly average: number | null;
  readonly handicap: number | null;
  /** Such as `1088 pins in 9 games: 120` and `90% of (230 − 120) = 99`. */
  readonly explanation: { readonly average: string; readonly handicap: string };
}

/** A bowler's season. The games behind a night's average are the `bowled` lines of the nights before it. */
export interface BowlerRecord extends Pick<BowlerRow, 'id'> {
  readonly name: string;
  readonly formerNames: readonly string[];
  readonly nights: readonly (InForce & { readonly week: number; readonly lines: readonly CountedLine[] })[];
  readonly next: InForce;
}

/** Everyone who could bowl in a week, with what they would bowl with. */
export interface LineUps {
  readonly week: number;
  readonly date: string | null;
  readonly matches: readonly ScheduledMatch[];
  /** In the order of the roster. Substitutes have no team. */
  readonly bowlers: readonly (InForce & {
    readonly id: BowlerRow['id'];
    readonly name: string;
    readonly team: string | null;
    readonly absentScore: number;
  })[];
  readonly vacancy: { readonly score: number; readonly handicap: number };
}

/** One figure that differs between two states of a league. */
export interface LeagueChange {
  /**
   * `contest` is one point of a match. `points` and `rank` are a team's in the standings, and a `title` is 1 or 0.
   * `pins` is a team's total with handicap in a finished match, where no score or handicap accounts for it. `lost` is
   * the points that it lost in a match, where those that it won are the same.
   */
  readonly figure: 'score' | 'average' | 'handicap' | 'pins' | 'contest' | 'lost' | 'points' | 'rank' | 'title';
  /** The bowler or the team. */
  readonly name: string;
  readonly week: number;
  readonly was: number | null;
  readonly now: number | null;
  /** Such as `Ann's game 2 of week 3 goes from 170 to 180.` */
  readonly sentence: string;
}

/** One deed in a league's record: a correction, a ruling, or anything else that moved a finished match. */
export interface LeagueAmendment extends Partial<Author> {
  /** One of its events, by which `changes` finds it. `stream` is a game's id, or the league's `stream`. */
  readonly stream: string;
  readonly revision: number;
  /** The times of its first event and its last. They differ only if it took several commands, or was cut off. */
  readonly startedAt: string;
  readonly at: string;
  /** The name that was typed. `sender` and `actor` say who really sent the command. */
  readonly by: string | null;
  /** Empty if none was given. */
  readonly reason: string;
  readonly sentence: string;
  /** Up to 200 of the games that it corrected, took or released. */
  readonly games: readonly string[];
}

/** A dispute in one of the league's games, with its claim and its ruling. */
export interface Protest extends Dispute {
  readonly game: string;
  readonly week: number;
  /** The game of the night. */
  readonly number: number;
}

export interface LeagueSummary {
  readonly name: string;
  readonly stream: string;
  /** The last with results. */
  readonly week: number;
  readonly teams: number;
  /** Why the league cannot be read, if it cannot. Then `week` and `teams` are 0, and `name` may be the stream's id. */
  readonly problem?: string;
}
