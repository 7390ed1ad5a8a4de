import { isRefusal, refuse, type Refusal } from '../decider.js';
import type { BallCall, RollBall } from './commands.js';
import { ballsOf, frameInPlay, frameOf, type Ball, type Frame } from './frame.js';
import { rollFrame } from './legality.js';
import type { Line } from './line.js';
import { markOf, writeFrame } from './notation.js';
import type { HouseRules } from './settings.js';
import { namedLine, type BowlingState } from './state.js';

/**
 * A ball is tied if its command names its bowler, frame and number. It is refused unless that very ball is due, so
 * that two scorers cannot both enter it.
 */
export function checkTie(state: BowlingState, command: RollBall): Refusal | undefined {
  const { bowler, frame, ball, was } = command;
  if (frame === undefined && ball === undefined && was === undefined) return undefined;
  if (bowler === undefined || frame === undefined || ball === undefined) {
    return refuse('bowling.half-tied', 'To say which ball this is, give all of bowler, frame and ball.');
  }
  const line = namedLine(state, bowler);
  if (isRefusal(line)) return line;
  const { settings } = state;
  const which = `Ball ${ball} of frame ${frame} for ${bowler}`;

  const entered = line.frames[frame - 1]?.slice(0, ball) ?? [];
  if (was && !holds(entered.slice(0, ball - 1), was, frame, settings)) return frameChanged(line, frame, settings);
  if (entered.length < ball) {
    const due = frameInPlay(line.frames, settings);
    if (!due || (due.number === frame && due.deliveries.length + 1 === ball)) return undefined;
    const next = `ball ${due.deliveries.length + 1} of frame ${due.number}`;
    return refuse('bowling.ball-not-due', `${which} is not due: the next is ${next}.`);
  }

  const called = rollFrame([...entered.slice(0, -1), command], frame, settings);
  const stored = `${which} is already entered as ${lastBall(frameOf(entered, frame, settings))}`;
  if (isRefusal(called)) return refuse('bowling.ball-differs', `${stored}. ${called.message}`);
  if (agree(ballsOf(called), entered)) return refuse('bowling.ball-entered', `${stored}.`);
  return refuse('bowling.ball-differs', `${stored}, not ${lastBall(called)}. If that is wrong, correct the frame.`);
}

export function frameChanged({ name, frames }: Line, frame: number, rules: HouseRules): Refusal {
  const now = writeFrame(frameOf(frames[frame - 1] ?? [], frame, rules)) || 'empty';
  return refuse('bowling.frame-changed', `Frame ${frame} of ${name} has changed meanwhile: it is now ${now}.`);
}

/** Whether these calls are the balls that a frame holds. */
export function holds(
  balls: readonly Ball[],
  calls: readonly (number | BallCall)[],
  frame: number,
  rules: HouseRules,
): boolean {
  const called = rollFrame(calls, frame, rules);
  return !isRefusal(called) && agree(ballsOf(called), balls);
}

/** One scorer may note the leave and another only the count. They disagree only in what both have said. */
function agree(these: readonly Ball[], those: readonly Ball[]): boolean {
  return (
    these.length === those.length &&
    these.every(({ pins, foul, standing }, index) => {
      const other = those[index];
      if (!other || foul || other.foul) return foul === other?.foul;
      return pins === other.pins && (!standing || !other.standing || standing.join() === other.standing.join());
    })
  );
}

function lastBall({ deliveries }: Frame): string {
  const delivery = deliveries.at(-1);
  if (!delivery) return 'nothing';
  const leave = delivery.ball.standing?.join('-');
  return leave ? `${markOf(delivery)} (leaving the ${leave})` : markOf(delivery);
}
