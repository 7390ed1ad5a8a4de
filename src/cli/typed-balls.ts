import type { BallCall, RollBall } from '../domain/bowling/commands.js';
import {
  ballsOf,
  frameInPlay,
  frameOf,
  isUnfinished,
  type Ball,
  type Frames,
  type UnfinishedFrame,
} from '../domain/bowling/frame.js';
import { rollSpare } from '../domain/bowling/legality.js';
import { isRefusal } from '../domain/decider.js';
import { refused } from '../errors/scorebook-error.js';
import { readBalls } from '../files/marks-tokens.js';
import { parseFrame } from '../files/marks.js';
import { framesOf, type BowlingView } from '../projections/bowling/view.js';
import { wrongUsage } from './failures.js';

/** The frame that the next ball of this bowler, or of whoever is up, belongs to. */
export function frameDue(view: BowlingView, name = view.up?.bowler): UnfinishedFrame | undefined {
  const frames = framesBowledBy(view, name);
  return frames && frameInPlay(frames, view);
}

function framesBowledBy(view: BowlingView, name: string | undefined): Frames | undefined {
  const bowler = view.bowlers.find(each => each.name === name?.trim().normalize('NFC'));
  return bowler && framesOf(bowler);
}

type Tie = Pick<RollBall, 'bowler' | 'frame' | 'ball'>;

/** The frame that a ball meets. One that says which ball it is may have been entered already. */
function frameMet(view: BowlingView, { bowler, frame, ball }: Tie): UnfinishedFrame | undefined {
  if (frame === undefined || ball === undefined) return frameDue(view, bowler);
  const met = frameOf(framesBowledBy(view, bowler)?.[frame - 1]?.slice(0, ball - 1) ?? [], frame, view);
  return isUnfinished(met) ? met : undefined;
}

/** One ball. A number is always a count, so that `11` and `-1` are refused, and not read as two marks. */
export function ballOf(typed: string, view: BowlingView, tie: Tie): BallCall {
  const text = typed.trim();
  if (/^-?\d+(\.\d+)?$/.test(text)) return { pins: Number(text) };
  const [ball, ...more] = readBalls(text, 'ten pins');
  if (!ball || more.length > 0) throw wrongUsage(`"${text}" is not one ball. For a whole frame, use "bowl frame".`);

  const due = frameMet(view, tie);
  if (ball.call !== 'spare') return ball.call;
  // With no frame due, the rules will say why.
  if (!due) return {};
  const spared = rollSpare(due, view);
  if (isRefusal(spared)) throw refused(spared);
  return { pins: ballsOf(spared).at(-1)?.pins };
}

/** One frame. A lone `10` is ten pins. */
export function ballsOfFrame(marks: readonly string[], frame: number, view: BowlingView): Ball[] {
  return parseFrame(marks.join(' '), frame, view, 'ten pins');
}
