import { allPins } from './pins.js';
import type { HouseRules } from './settings.js';

export const lastFrame = 10;

/** A ball as it is recorded. */
export interface Ball {
  /** What really fell, whatever a foul or no-tap makes of it. */
  readonly pins: number;
  /** The leave, in rising order, where it was given. */
  readonly standing?: readonly number[];
  readonly foul?: true;
  readonly split?: true;
}

/** A bowler's frames in order. Only the last may be unfinished, and none is empty. */
export type Frames = readonly (readonly Ball[])[];

/** What a ball is rolled at. */
export interface Rack {
  /** No ball has been rolled at it: clearing it is a strike, and otherwise a spare. */
  readonly fresh: boolean;
  readonly pins: number;
  /** Which pins stand, unless only their number is known. */
  readonly standing: readonly number[] | null;
}

/** A ball, and what the rules make of it. */
export interface Delivery {
  readonly ball: Ball;
  readonly rack: Rack;
  /** What it scores. */
  readonly count: number;
  readonly strike: boolean;
  readonly spare: boolean;
}

export interface Frame {
  /** From 1. */
  readonly number: number;
  readonly deliveries: readonly Delivery[];
  /** The rack for its next ball, or null once it is finished. */
  readonly rack: Rack | null;
}

export interface UnfinishedFrame extends Frame {
  readonly rack: Rack;
}

const freshRack: Rack = { fresh: true, pins: 10, standing: allPins };

export function newFrame(number: number): UnfinishedFrame {
  return { number, deliveries: [], rack: freshRack };
}

export function isUnfinished(frame: Frame): frame is UnfinishedFrame {
  return frame.rack !== null;
}

export function ballsOf(frame: Frame): Ball[] {
  return frame.deliveries.map(({ ball }) => ball);
}

/** The frame after one more ball, which must be legal. */
export function deliver(frame: UnfinishedFrame, ball: Ball, rules: HouseRules): Frame {
  const { number, rack } = frame;
  const fair = ball.foul ? 0 : ball.pins;
  const strike = rack.fresh && fair >= (rules.noTap ?? 10);
  const spare = !rack.fresh && fair === rack.pins;
  const deliveries = [...frame.deliveries, { ball, rack, count: strike ? 10 : fair, strike, spare }];

  const marked = deliveries.some(each => each.strike || each.spare);
  const earnsFill = marked && number === lastFrame && rules.scoring === 'traditional';
  const finished = earnsFill ? deliveries.length === 3 : marked || deliveries.length === 2;
  if (finished) return { number, deliveries, rack: null };
  return { number, deliveries, rack: strike || spare ? freshRack : leftBy(ball, rack) };
}

function leftBy(ball: Ball, rack: Rack): Rack {
  // After a foul the pins that fell are set again.
  if (ball.foul || ball.pins === 0) return { ...rack, fresh: false };
  return { fresh: false, pins: rack.pins - ball.pins, standing: ball.standing ?? null };
}

/** Plays recorded balls, which are legal, as the frame with this number. */
export function frameOf(balls: readonly Ball[], number: number, rules: HouseRules): Frame {
  return balls.reduce<Frame>(
    (frame, ball) => (isUnfinished(frame) ? deliver(frame, ball, rules) : frame),
    newFrame(number),
  );
}

/** The frame that a bowler's next ball belongs to, unless all ten are finished. */
export function frameInPlay(frames: Frames, rules: HouseRules): UnfinishedFrame | undefined {
  const latest = frames.at(-1);
  // Every line is asked at every ball, and only the last frame goes on after two balls, so the others are not played again.
  const mayGoOn = latest && (latest.length < 2 || frames.length === lastFrame);
  const frame = mayGoOn ? frameOf(latest, frames.length, rules) : undefined;
  if (frame && isUnfinished(frame)) return frame;
  return frames.length < lastFrame ? newFrame(frames.length + 1) : undefined;
}
