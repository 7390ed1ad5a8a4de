import type { OfficialCommand } from '../officials.js';
import type { BowlerDetails, GameDetails, Scoring } from './settings.js';

/** A ball as a scorer calls it: by count, by the pins left standing, or both. A foul needs neither. */
export interface BallCall {
  readonly pins?: number;
  readonly standing?: readonly number[];
  readonly foul?: boolean;
  /** For a split whose leave is not known. */
  readonly split?: boolean;
}

/** A line as it is entered at the start. */
export interface Entrant {
  readonly name: string;
  readonly handicap?: number;
  readonly team?: boolean;
  readonly teamName?: string;
  readonly opponent?: string;
  readonly absent?: boolean;
  readonly vacant?: boolean;
}

/** Who changes the record, and why. */
export interface Signed {
  readonly by: string;
  readonly reason: string;
}

export interface StartBowling {
  readonly type: 'StartBowling';
  readonly bowlers: readonly (string | Entrant)[];
  readonly scoring?: Scoring;
  readonly noTap?: number;
  readonly title?: string;
  readonly league?: string;
  /** YYYY-MM-DD. */
  readonly playedOn?: string;
  readonly place?: string;
  readonly gameNumber?: number;
  readonly week?: number;
  readonly set?: number;
  readonly match?: string;
}

export interface RollBall extends BallCall {
  readonly type: 'RollBall';
  /** Whoever is up, unless given. */
  readonly bowler?: string;
  /** With `bowler`, these two say which ball it is, from 1. It is then refused unless that ball is the one due. */
  readonly frame?: number;
  readonly ball?: number;
  /** The frame's earlier balls as the sender saw them. A tied ball is refused if they have changed since. */
  readonly was?: readonly (number | BallCall)[];
}

/** Takes a whole frame. An unfinished one is rolled ball by ball. */
export interface RecordFrame {
  readonly type: 'RecordFrame';
  readonly balls: readonly (number | BallCall)[];
  readonly bowler?: string;
}

export interface RecordTotal {
  readonly type: 'RecordTotal';
  readonly bowler: string;
  readonly total: number;
  /** Running totals from the first frame, with null where none is written. */
  readonly totals?: readonly (number | null)[];
  /** Needed to replace an earlier total. */
  readonly reason?: string;
  readonly by?: string;
}

export interface CorrectFrame extends Signed {
  readonly type: 'CorrectFrame';
  readonly bowler: string;
  readonly frame: number;
  /** A bowler's latest frame may be left unfinished, or empty to take it back. */
  readonly balls: readonly (number | BallCall)[];
  /** The frame as the sender saw it. The correction is refused if the frame has changed since. */
  readonly was?: readonly (number | BallCall)[];
}

/** A bowler leaves, or with no ball bowled is absent. The others bowl on. */
export interface WithdrawBowler extends Signed {
  readonly type: 'WithdrawBowler';
  readonly bowler: string;
  /** What the line counts for its team, in place of what its balls give. */
  readonly total?: number;
}

/** A late arrival gets a line, or a bowler who was absent or had left takes theirs up again. */
export interface AdmitBowler extends Signed, Pick<Entrant, 'handicap' | 'teamName'> {
  readonly type: 'AdmitBowler';
  readonly bowler: string;
}

/** Someone else, called `name`, bowls the rest of a line. */
export interface ReplaceBowler extends Signed, Pick<Entrant, 'name' | 'handicap'> {
  readonly type: 'ReplaceBowler';
  readonly bowler: string;
}

/** The fields of an amendment. Null clears one. */
export type Details = Partial<GameDetails & BowlerDetails>;

export interface AmendGame extends Signed, Details {
  readonly type: 'AmendGame';
  /** Whose details are amended. The game's own need none. */
  readonly bowler?: string;
  /** The new name is another person's, who bowled this game. Otherwise it holds for the whole night. */
  readonly thisGameOnly?: boolean;
}

/** Brings back a game that was abandoned or voided, as it stood. */
export interface ReinstateGame extends Signed {
  readonly type: 'ReinstateGame';
}

export type BowlingCommand =
  | StartBowling
  | RollBall
  | RecordFrame
  | RecordTotal
  | CorrectFrame
  | WithdrawBowler
  | AdmitBowler
  | ReplaceBowler
  | AmendGame
  | ReinstateGame
  | OfficialCommand;
