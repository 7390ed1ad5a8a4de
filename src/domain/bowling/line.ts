import type { Entrant, RecordFrame, RollBall } from './commands.js';
import type { WrittenTotal } from './events.js';
import { frameInPlay, type Frames, type UnfinishedFrame } from './frame.js';
import { scoreOf } from './scoring.js';
import type { Bowler, BowlerDetails, HouseRules } from './settings.js';

/** One bowler's row on the sheet. */
export interface Line extends Bowler, BowlerDetails {
  /** The bowler left with the line begun. */
  readonly withdrawn: boolean;
  /** Those who bowled part of the line before its present bowler. */
  readonly replaced: readonly string[];
  /** Who began each of the frames that were begun before its present bowler took over. */
  readonly earlierFrames: readonly string[];
  /** The latest names from which its present bowler's was amended. A series knows them by these too. */
  readonly amendedFrom: readonly string[];
  /** The latest of those who had the line and bowled none of it. A series knows them to be other people. */
  readonly relieved: readonly string[];
  readonly frames: Frames;
  /** The numbers of the frames that an official has changed. */
  readonly corrected: readonly number[];
  readonly written: WrittenTotal | null;
}

export function newLine(entrant: Entrant): Line {
  const {
    name,
    handicap = 0,
    team = false,
    teamName = null,
    opponent = null,
    absent = false,
    vacant = false,
  } = entrant;
  const unbowled = {
    withdrawn: false,
    replaced: [],
    earlierFrames: [],
    amendedFrom: [],
    relieved: [],
    frames: [],
    corrected: [],
    written: null,
  };
  return { name, handicap, team, teamName, opponent, absent, vacant, ...unbowled };
}

/** Nobody is there to bowl it. */
export function isUnattended({ absent, vacant, withdrawn }: Pick<Line, 'absent' | 'vacant' | 'withdrawn'>): boolean {
  return absent || vacant || withdrawn;
}

/** Whether the line is one person's own game, which counts in their average. */
export function isPersonal(line: Line): boolean {
  return !isUnattended(line) && !line.team && line.replaced.length === 0;
}

/** The recorded total, where that is the score: the line has no balls, or its bowler left. */
export function bareTotal(line: Line): number | undefined {
  return line.frames.length === 0 || line.withdrawn ? line.written?.total : undefined;
}

export function lineScore(line: Line, rules: HouseRules): number {
  return bareTotal(line) ?? scoreOf(line.frames, rules);
}

/** The frame that this bowler has yet to finish, unless the line is complete or nobody bowls it. */
export function frameDue(line: Line, rules: HouseRules): UnfinishedFrame | undefined {
  return bareTotal(line) === undefined && !isUnattended(line) ? frameInPlay(line.frames, rules) : undefined;
}

/** The commands that record a line: one for each whole frame, and one for each ball of an unfinished last frame. */
export function commandsFor(bowler: string, frames: Frames, rules: HouseRules): (RecordFrame | RollBall)[] {
  const unfinished = frameInPlay(frames, rules)?.number;
  return frames.flatMap((balls, index): (RecordFrame | RollBall)[] =>
    index + 1 === unfinished
      ? balls.map(ball => ({ type: 'RollBall', bowler, ...ball }))
      : [{ type: 'RecordFrame', bowler, balls }],
  );
}
