import { ballsOf, frameOf, isUnfinished, lastFrame, newFrame } from '../domain/bowling/frame.js';
import type { Ball, Frame, Frames } from '../domain/bowling/frame.js';
import { roll, rollSpare, unfinished } from '../domain/bowling/legality.js';
import { writeFrame } from '../domain/bowling/notation.js';
import { settingsFrom, type HouseRules } from '../domain/bowling/settings.js';
import { isRefusal, type Refusal } from '../domain/decider.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { readBalls, type Ten, type WrittenBall } from './marks-tokens.js';

/** How far one reading of a text gets, and what stops it. */
interface Reading {
  readonly frames: readonly Frame[];
  readonly refusal?: Refusal & { readonly frame: number };
}

/** Marks that are impossible or ambiguous in one frame. */
export class FrameError extends ScorebookError {
  constructor(
    code: string,
    message: string,
    readonly frame: number,
  ) {
    super(code, message);
  }
}

/**
 * One bowler's game, whole or begun, such as `X 7/ 9-` or `10,7,3,9,0`. Each frame is in the shape that `RecordFrame`
 * takes, but the last may be unfinished: `commandsFor` in the domain records both kinds. `hint` says what a `10`
 * is where both readings are legal.
 */
export function parseMarks(text: string, settings: Partial<HouseRules> = {}, hint = hintIn(text)): Ball[][] {
  const rules = settingsFrom(settings);
  const frames = settle(hint, ten => blameRunOn(text, play(readBalls(text, ten), 1, rules), rules));
  if (frames.length === 0) throw new ScorebookError('marks.empty', 'There are no marks. Write a game like X 7/ 9-.');
  return frames.map(ballsOf);
}

/** One frame's cell, perhaps unfinished or empty. */
export function parseFrame(
  cell: string,
  frame: number,
  settings: Partial<HouseRules> = {},
  hint = hintIn(cell),
): Ball[] {
  const rules = settingsFrom(settings);
  const inOneFrame = (ten: Ten): WrittenBall[] =>
    readBalls(cell, ten).map(({ call }) => ({ call, place: 'continues' }));
  return settle(hint, ten => play(inOneFrame(ten), frame, rules)).flatMap(ballsOf);
}

/** Marks that `parseMarks` reads back to the same score. They keep fouls and splits, but not leaves. */
export function formatMarks(frames: Frames, settings: Partial<HouseRules> = {}): string {
  const rules = settingsFrom(settings);
  return write(frames.map((balls, index) => frameOf(balls, index + 1, rules)));
}

function write(frames: readonly Frame[]): string {
  return frames.map(writeFrame).join(' ');
}

function play(balls: readonly WrittenBall[], firstFrame: number, rules: HouseRules): Reading {
  const frames: Frame[] = [];
  for (const { call, place } of balls) {
    let frame = frames.at(-1) ?? newFrame(firstFrame);
    // Fill balls are often set apart like frames, so a gap within the last frame means nothing.
    if (frames.length > 0 && frame.number < lastFrame && place !== 'continues') {
      if (!isUnfinished(frame)) frame = newFrame(frame.number + 1);
      else if (place === 'starts') return { frames, refusal: { ...unfinished(frame), frame: frame.number } };
    }
    const rolled = call === 'spare' ? rollSpare(frame, rules) : roll(frame, call, rules);
    if (isRefusal(rolled)) return { frames, refusal: { ...rolled, frame: frame.number } };
    frames[rolled.number - firstFrame] = rolled;
  }
  return { frames };
}

/** If a list of single balls is refused and holds a number such as 73, this blames a missing separator instead. */
function blameRunOn(text: string, reading: Reading, rules: HouseRules): Reading {
  if (!reading.refusal) return reading;
  const pieces = text.split(/[\s,]+/).filter(piece => piece !== '');
  const odd = pieces.filter(piece => !/^(\d|10)$/.test(piece));
  const [first = ''] = odd;
  if (odd.length * 6 > pieces.length || !/^\d+$/.test(first)) return reading;
  const { frames, refusal } = play(readBalls(pieces.slice(0, pieces.indexOf(first)).join(), 'ten pins'), 1, rules);
  const last = frames.at(-1);
  const frame = Math.min(lastFrame, frames.length + (last && isUnfinished(last) ? 0 : 1));
  const message = `"${first}" in frame ${frame} is not a number of pins. A separator may be missing between two balls.`;
  return { frames, refusal: refusal ?? { ...reading.refusal, code: 'marks.unreadable', message, frame } };
}

/** Reads `10` both ways, and takes the reading that is legal or that the hint points to. */
function settle(hint: Ten | undefined, read: (ten: Ten) => Reading): readonly Frame[] {
  const readings = { 'ten pins': read('ten pins'), 'one and a miss': read('one and a miss') };
  const { 'ten pins': high, 'one and a miss': low } = readings;

  if (high.refusal && low.refusal) {
    const furthest = low.frames.length > high.frames.length ? low : high;
    const { code, message, frame } = (hint ? readings[hint] : furthest).refusal ?? high.refusal;
    throw new FrameError(code, message, frame);
  }
  if (high.refusal) return low.frames;
  if (low.refusal) return high.frames;
  if (hint) return readings[hint].frames;

  const differing = high.frames.find((frame, index) => writeFrame(frame) !== write(low.frames.slice(index, index + 1)));
  if (!differing) return high.frames;
  throw new FrameError(
    'marks.ambiguous',
    `The 10 in frame ${differing.number} could be ten pins (${write(high.frames)}) or a 1 and a miss ` +
      `(${write(low.frames)}). Write the one that you mean.`,
    differing.number,
  );
}

/** Whoever writes X for a strike does not write 10 for one, and whoever writes - for a miss does not write 0. */
export function hintIn(text: string): Ten | undefined {
  const numbers = text.split(/[\s,|]+/).every(piece => /^(\d|10)?$/.test(piece));
  if (numbers && text.includes(',')) return 'ten pins';
  const crosses = /[x×]/i.test(text);
  const dashes = /[-–—−]/.test(text) && !/(?<!1)0/.test(text);
  if (crosses === dashes) return undefined;
  return crosses ? 'one and a miss' : 'ten pins';
}
