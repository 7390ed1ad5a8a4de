import type { RecordFrame, RollBall } from './commands.js';
import type { WrittenTotal } from './events.js';
import { frameInPlay, type Frames, type OpenFrame } from './frame.js';
import { scoreOf } from './scoring.js';
import type { Bowler, HouseRules } from './settings.js';

/** One bowler's row on the sheet. */
export interface Line extends Bowler {
  readonly frames: Frames;
  /** The numbers of the frames that an official has changed. */
  readonly corrected: readonly number[];
  readonly written: WrittenTotal | null;
}

/** The score of a line that has a total and no balls, such as an absent bowler's. */
export function bareTotal(line: Line): number | undefined {
  return line.frames.length === 0 ? line.written?.total : undefined;
}

export function lineScore(line: Line, rules: HouseRules): number {
  return bareTotal(line) ?? scoreOf(line.frames, rules);
}

/** The frame that this bowler has yet to finish, unless the line is complete. */
export function frameDue(line: Line, rules: HouseRules): OpenFrame | undefined {
  return bareTotal(line) === undefined ? frameInPlay(line.frames, rules) : undefined;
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
