import { isRefusal, refuse, type Refusal } from '../decider.js';
import type { BallCall } from './commands.js';
import { deliver, isUnfinished, lastFrame, newFrame, type Ball, type Frame, type UnfinishedFrame } from './frame.js';
import { allPins, isSplit } from './pins.js';
import type { HouseRules } from './settings.js';

/** The frame after one more ball, or the reason why that ball cannot be. */
export function roll(frame: Frame, call: number | BallCall, rules: HouseRules): Frame | Refusal {
  if (!isUnfinished(frame)) return frameOver(frame);
  const ball = ballFrom(frame, typeof call === 'number' ? { pins: call } : call, rules);
  return isRefusal(ball) ? ball : deliver(frame, ball, rules);
}

/** A frame from its first ball. It may be left unfinished. */
export function rollFrame(calls: readonly (number | BallCall)[], number: number, rules: HouseRules): Frame | Refusal {
  return calls.reduce<Frame | Refusal>(
    (frame, call) => (isRefusal(frame) ? frame : roll(frame, call, rules)),
    newFrame(number),
  );
}

/** Like {@link roll}, for a ball of which only this is known: it made a spare. */
export function rollSpare(frame: Frame, rules: HouseRules): Frame | Refusal {
  if (!isUnfinished(frame)) return frameOver(frame);
  if (frame.rack.fresh) {
    return refuse(
      'bowling.not-a-spare',
      `The first ball at a rack cannot be a spare, as it is in frame ${frame.number}.`,
    );
  }
  return roll(frame, frame.rack.pins, rules);
}

export function unfinished({ number }: Frame): Refusal {
  return refuse('bowling.unfinished-frame', `Frame ${number} is not finished: it needs another ball.`);
}

function frameOver({ number, deliveries }: Frame): Refusal {
  const after = deliveries.length === 1 ? 'its strike' : `${deliveries.length} balls`;
  return number === lastFrame
    ? refuse('bowling.game-over', `Frame ${number} ends the game after ${after}, so no other ball can follow.`)
    : refuse('bowling.too-many-balls', `Frame ${number} is over after ${after}, so it cannot hold another ball.`);
}

function ballFrom(frame: UnfinishedFrame, call: BallCall, rules: HouseRules): Ball | Refusal {
  const fall = call.standing ? fallByLeave(frame, call.standing, call.pins) : fallByCount(frame, call);
  if (isRefusal(fall)) return fall;
  const ball: Ball = call.foul ? { ...fall, foul: true } : fall;

  const struck = deliver(frame, ball, rules).deliveries.at(-1)?.strike;
  const couldSplit = frame.rack.pins === 10 && !ball.foul && ball.pins >= 2 && ball.pins <= 8;
  const split = couldSplit && (ball.standing ? isSplit(ball.standing) : call.split);
  if (call.split && !split) {
    const which = `Ball ${frame.deliveries.length + 1} of frame ${frame.number}`;
    const rule = 'a fair ball at a full rack that fells the head pin and leaves pins apart';
    return refuse('bowling.not-a-split', `${which} is marked as a split, but a split takes ${rule}.`);
  }
  // The keys are in a history's order, so that a ball is shown alike from a snapshot and from a replay.
  const { foul, pins, standing } = ball;
  return { ...(foul && { foul }), pins, ...(split && !struck && { split: true }), ...(standing && { standing }) };
}

function fallByCount({ number, rack }: UnfinishedFrame, call: BallCall): Ball | Refusal {
  const pins = call.pins ?? (call.foul ? 0 : undefined);
  if (pins === undefined) {
    return refuse('bowling.no-pins', `A ball in frame ${number} needs the pins that fell, or those left standing.`);
  }
  if (!Number.isInteger(pins) || pins < 0) {
    return refuse(
      'bowling.bad-pins',
      `A ball fells a whole number of pins from 0 to 10, not ${pins} (frame ${number}).`,
    );
  }
  if (pins > rack.pins) {
    return refuse('bowling.too-many-pins', `Only ${stand(rack.pins)} in frame ${number}, so ${pins} cannot fall.`);
  }
  return { pins };
}

function fallByLeave({ number, rack }: UnfinishedFrame, leave: readonly number[], claimed?: number): Ball | Refusal {
  const standing = allPins.filter(pin => leave.includes(pin));
  const badLeave = (why: string): Refusal =>
    refuse('bowling.bad-leave', `The leave ${leave.join('-') || 'of no pins'} in frame ${number} cannot be: ${why}.`);

  if (standing.length < leave.length) return badLeave('pins are numbered 1 to 10, and each stands once');
  const fallen = standing.find(pin => rack.standing && !rack.standing.includes(pin));
  if (fallen !== undefined) return badLeave(`pin ${fallen} is already down`);
  const pins = rack.pins - standing.length;
  if (pins < 0) return badLeave(`only ${stand(rack.pins)}`);
  if (claimed !== undefined && claimed !== pins) return badLeave(`it means that ${pins} fell, not ${claimed}`);
  return { pins, standing };
}

function stand(pins: number): string {
  return pins === 1 ? '1 pin is standing' : `${pins} pins are standing`;
}
