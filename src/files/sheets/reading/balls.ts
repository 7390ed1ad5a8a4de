import type { BallCall } from '../../../domain/bowling/commands.js';
import {
  ballsOf,
  frameOf,
  isUnfinished,
  newFrame,
  type Ball,
  type Frame,
  type Frames,
} from '../../../domain/bowling/frame.js';
import { roll, rollFrame, rollSpare, unfinished } from '../../../domain/bowling/legality.js';
import { scoreOf } from '../../../domain/bowling/scoring.js';
import type { HouseRules } from '../../../domain/bowling/settings.js';
import { isRefusal } from '../../../domain/decider.js';
import { refused, ScorebookError } from '../../../errors/scorebook-error.js';
import { readBalls, tens, type Ten } from '../../marks-tokens.js';
import { hintIn, parseFrame, parseMarks } from '../../marks.js';
import { parseWhole, quote } from './cells.js';
import { fromSerial, isDate, monthNumber } from './dates.js';
import type { Entry, WrittenBox, WrittenFrame } from './entries.js';
import { attempt, type Fault } from './fault.js';

type Warn = (warning: string) => void;

/** An entry's balls, or why no game can have them. */
export function readFrames(entry: Entry, rules: HouseRules, warn: Warn): Frames | Fault {
  const text = entry.fields.marks ?? entry.frames.map(({ marks }) => marks).join();
  const hint = hintIn(text) ?? (text.includes('10') ? hintInTotal(entry, rules) : undefined);
  const frames = readWith(hint, entry, rules, warn);
  if (!('message' in frames) && mayHaveTurnedMisses(entry, frames, rules, hint)) {
    warn(
      'A spreadsheet turns 9- into the number -9, which scores differently here. Check the frames that begin with -.',
    );
  }
  return frames;
}

/** The meaning of `10` that gives the row's total, if only one does. */
function hintInTotal(entry: Entry, rules: HouseRules): Ten | undefined {
  const [only, other] = tens.filter(ten => {
    const frames = readWith(ten, entry, rules);
    return !('message' in frames) && scoreOf(frames, rules) === parseWhole(entry.fields.total ?? '');
  });
  return other ? undefined : only;
}

/** Whether a spreadsheet may have turned `9-` into `-9`, where nothing rules that out and the score would differ. */
function mayHaveTurnedMisses(entry: Entry, frames: Frames, rules: HouseRules, hint: Ten | undefined): boolean {
  const negative = /^-([1-9])$/;
  const cells = entry.frames.map(({ marks }) => marks);
  if (!cells.some(cell => negative.test(cell)) || cells.some(cell => /^[1-9]-$/.test(cell))) return false;
  const score = scoreOf(frames, rules);
  if (score === parseWhole(entry.fields.total ?? '')) return false;
  const turnedBack = entry.frames.map(frame => ({ ...frame, marks: frame.marks.replace(negative, '$1-') }));
  const other = readWith(hint, { ...entry, frames: turnedBack }, rules);
  return !('message' in other) && scoreOf(other, rules) !== score;
}

function readWith(hint: Ten | undefined, entry: Entry, rules: HouseRules, warn: Warn = () => {}): Frames | Fault {
  const { fields, frames: written } = entry;
  if (written.length === 0) return fields.marks ? attempt(() => parseMarks(fields.marks ?? '', rules, hint)) : [];

  const begun = written.slice(0, written.findLastIndex(isWritten) + 1);
  const frames: (readonly Ball[])[] = [];
  for (const [index, { marks, balls: boxes }] of begun.entries()) {
    const frame = index + 1;
    const balls = attempt(
      () => (marks ? parseFrame(marks, frame, rules, hint) : readBoxes(boxes, frame, rules)),
      frame,
    );
    if ('message' in balls) return turnedIntoDate(marks, frame) ?? balls;
    const played = frameOf(balls, frame, rules);
    if (isUnfinished(played) && frame < begun.length) return { message: unfinished(played).message, frame };
    frames.push(withLeaves(balls, boxes, frame, rules, warn));
  }
  return frames.filter(balls => balls.length > 0);
}

function turnedIntoDate(cell: string, frame: number): Fault | undefined {
  if (!isDate(cell) && !/^(\d+-[a-z]{3}|[a-z]{3}-\d+)$/i.test(cell)) return undefined;
  const cause = 'which is what a spreadsheet makes of marks such as 9/7';
  return { frame, message: `Frame ${frame} holds the date ${quote(cell)}, ${cause}. Format the cell as text.` };
}

export function isWritten({ marks, balls }: WrittenFrame): boolean {
  return marks !== '' || balls.some(({ pins }) => pins !== '');
}

function readBoxes(boxes: readonly WrittenBox[], number: number, rules: HouseRules): Ball[] {
  const cells = boxes.map(({ pins }) => pins);
  // On paper a strike goes in the frame's second box.
  if (cells[0] === '' && /^x$/i.test(cells[1] ?? '')) cells.shift();

  let frame: Frame = newFrame(number);
  for (const [index, cell] of cells.slice(0, cells.findLastIndex(each => each !== '') + 1).entries()) {
    const call = parseBox(cell);
    // A box that was not needed is left blank or holds a 0.
    if (!isUnfinished(frame) && (cell === '' || (typeof call === 'object' && call.pins === 0))) continue;
    if (!call) {
      const ball = `Ball ${index + 1} of frame ${number}`;
      if (cell === '') throw new ScorebookError('sheet.blank-ball', `${ball} is blank, but a later ball is written.`);
      throw new ScorebookError('sheet.bad-ball', `${ball} is ${quote(cell)}, which is not a ball.`);
    }
    const rolled = call === 'spare' ? rollSpare(frame, rules) : roll(frame, call, rules);
    if (isRefusal(rolled)) throw refused(rolled);
    frame = rolled;
  }
  return ballsOf(frame);
}

function parseBox(cell: string): BallCall | 'spare' | undefined {
  const pins = parseWhole(cell);
  if (pins !== undefined) return { pins };
  const marks = cell === '' ? [] : attempt(() => readBalls(cell, 'ten pins'));
  return Array.isArray(marks) && marks.length === 1 ? marks[0]?.call : undefined;
}

/** Ball counts are the truth: a leave or a split flag is kept only where the rules accept it beside them. */
function withLeaves(
  counted: readonly Ball[],
  boxes: readonly WrittenBox[],
  frame: number,
  rules: HouseRules,
  warn: Warn,
): readonly Ball[] {
  let balls = counted;
  const add = (index: number, detail: BallCall): string | undefined => {
    const calls = balls.map((ball, each) => (each === index ? { ...ball, ...detail } : ball));
    const rolled = rollFrame(calls, frame, rules);
    if (isRefusal(rolled)) return rolled.message;
    balls = ballsOf(rolled);
    return undefined;
  };

  for (const [index, { leave: cell, split }] of boxes.slice(0, counted.length).entries()) {
    if (!/^([-x/]?|0([.,]0)?)$/i.test(cell)) {
      const subject = `The leave ${quote(cell)} of ball ${index + 1} in frame ${frame}`;
      const leave = parseLeave(cell);
      const objection = leave ? add(index, { standing: leave.standing }) : 'It is not a list of pins.';
      if (objection) warn(`${subject} was left out. ${objection}`);
      else if (leave?.mended) warn(`${subject} looks like a date, and was read as ${leave.standing.join('-')}.`);
    }
    // A split that is missed altogether is often flagged again on the next ball.
    const flagged = /^(1(\.0)?|true|y|yes|s|split|x)$/i.test(split) && !balls[index - 1]?.split;
    const objection = flagged && add(index, { split: true });
    if (objection) warn(`A split flag was left out. ${objection}`);
  }
  return balls;
}

interface Leave {
  /** The pins left standing, lowest first. */
  readonly standing: readonly number[];
  /** Whether a spreadsheet had turned it into a date. */
  readonly mended: boolean;
}

/**
 * Reads a leave such as `6-10`. A spreadsheet makes that `6-Oct` or `10-Jun`, and `2-4-7` becomes `2/4/2007`; but a
 * leave has no order, so whichever way the date was read, its numbers are still the pins.
 */
export function parseLeave(cell: string): Leave | undefined {
  const text = /^\d{5}$/.test(cell) ? fromSerial(Number(cell)) : cell.toLowerCase().replace(/^(\d+)[.,]0$/, '$1');
  const pins = (text.match(/\d+|\p{L}+/gu) ?? []).flatMap(part => {
    if (!/^20\d\d$/.test(part)) return [monthNumber(part) ?? Number(part)];
    // A later year is no pin: it is the year in which a leave of two pins was typed.
    return Number(part) > 2010 ? [] : [Number(part) - 2000];
  });
  if (pins.length === 0 || !pins.every(pin => pin >= 1 && pin <= 10)) return undefined;
  return { standing: [...new Set(pins)].sort((a, b) => a - b), mended: /[a-z/]|\d{4}/.test(text) };
}
