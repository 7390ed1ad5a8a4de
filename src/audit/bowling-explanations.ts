import {
  ballsOf,
  frameOf,
  isUnfinished,
  lastFrame,
  type Ball,
  type Frame,
  type Frames,
} from '../domain/bowling/frame.js';
import { rollFrame } from '../domain/bowling/legality.js';
import { lineScore, type Line } from '../domain/bowling/line.js';
import { writeFrame } from '../domain/bowling/notation.js';
import { countsOf, scoreFrames, scoreOf, sum, type ScoredFrame } from '../domain/bowling/scoring.js';
import type { HouseRules } from '../domain/bowling/settings.js';
import { isRefusal } from '../domain/decider.js';
import type { Correction } from './report.js';

/** A correction, with the balls that it replaced. */
export interface Amendment {
  readonly correction: Correction;
  readonly replaced: readonly Ball[];
}

/** A total that a line does not come to. */
export interface Discrepancy {
  readonly line: Line;
  readonly rules: HouseRules;
  readonly amendments: readonly Amendment[];
  readonly total: number;
  readonly totals?: readonly (number | null)[];
}

/** The first settled frame whose running total is written as something else. */
export function firstDifference(
  frames: Frames,
  rules: HouseRules,
  totals: Discrepancy['totals'] = [],
): { frame: number; recorded: number; computed: number } | undefined {
  for (const { number: frame, total: computed } of scoreFrames(frames, rules)) {
    const recorded = totals[frame - 1] ?? null;
    if (recorded !== null && computed !== null && recorded !== computed) return { frame, recorded, computed };
  }
  return undefined;
}

/** The ways in which right balls could have been given this total. */
export function slipsInTotal(discrepancy: Discrepancy): string[] {
  return [beforeCorrection, bonusLeftOut, handicapCounted, swappedDigits].flatMap(explain => explain(discrepancy));
}

function beforeCorrection({ line, rules, amendments, total }: Discrepancy): string[] {
  return amendments.flatMap(({ correction, replaced }) => {
    const { by, frame, was, now, revision, totalBefore } = correction;
    const change = `${by} corrected frame ${frame} from ${was} to ${now || 'no balls'} at revision ${revision}`;
    if (totalBefore === total) return [`${total} was the score before ${change}.`];

    const restorable = frame <= line.frames.length && !isUnfinished(frameOf(replaced, frame, rules));
    const uncorrected = restorable && scoreOf(line.frames.with(frame - 1, replaced), rules);
    return uncorrected === total ? [`${total} is the score with the balls as they stood before ${change}.`] : [];
  });
}

function bonusLeftOut({ line, rules, total }: Discrepancy): string[] {
  const gap = lineScore(line, rules) - total;
  const frames = scoreFrames(line.frames, rules).filter(frame => sum(extrasOf(frame)) > 0);
  const single = frames.flatMap(frame => {
    const extras = extrasOf(frame);
    const mark = `the ${frame.strike ? 'strike' : 'spare'} in frame ${frame.number}`;
    if (sum(extras) === gap) return [`The bonus of ${gap} for ${mark} was left out.`];
    return extras[1] === gap ? [`The second bonus ball, worth ${gap}, for ${mark} was left out.`] : [];
  });
  const all = frames.length > 1 && sum(frames.flatMap(frame => frame.bonus)) === gap;
  return all ? [...single, `Every bonus was left out: ${total} is the pins alone.`] : single;
}

/** What a mark earns beyond its ten pins, which in the last frame is its fill balls. */
function extrasOf({ number, strike, spare, bonus, deliveries }: ScoredFrame): readonly number[] {
  if (bonus.length > 0 || number < lastFrame || !(strike || spare)) return bonus;
  return countsOf(deliveries).slice(strike ? 1 : 2);
}

function handicapCounted({ line, rules, total }: Discrepancy): string[] {
  const score = lineScore(line, rules);
  if (score + line.handicap !== total) return [];
  return [`The handicap was counted in: ${score} + ${line.handicap} = ${total}.`];
}

function swappedDigits({ line, rules, total }: Discrepancy): string[] {
  const score = lineScore(line, rules);
  const right = String(score).split('');
  const written = String(total).padStart(String(score).length, '0').split('');
  const moved = right.filter((digit, index) => digit !== written[index]).length;
  const swapped = moved === 2 && right.toSorted().join() === written.toSorted().join();
  return swapped ? [`Two digits were swapped: ${total} for ${score}.`] : [];
}

/** One sentence for each frame in which a single other ball would make the total right. */
export function miswrittenBalls({ line, rules, total, totals }: Discrepancy): string[] {
  const candidates = scoreFrames(line.frames, rules)
    .flatMap(frame => variantsOf(frame, rules).map(variant => ({ frame, variant })))
    .map(each => ({ ...each, frames: line.frames.with(each.frame.number - 1, ballsOf(each.variant)) }))
    .filter(({ frames }) => scoreOf(frames, rules) === total);
  const fitting = candidates.filter(({ frames }) => !firstDifference(frames, rules, totals));
  const likeliest = fitting.length > 0 ? fitting : candidates;

  return [...new Set(likeliest.map(({ frame }) => frame))].map(frame => {
    const marks = new Set(likeliest.filter(each => each.frame === frame).map(({ variant }) => writeFrame(variant)));
    const instead = `${[...marks].join(' or ')} in place of ${writeFrame(frame)}`;
    return `One ball in frame ${frame.number} may be miswritten: ${instead} gives ${total}.`;
  });
}

/** The legal frames that differ from this one in the count of one ball, and are as finished as it is. */
function variantsOf(frame: Frame, rules: HouseRules): Frame[] {
  const counts = ballsOf(frame).map(({ pins, foul }) => ({ pins, foul }));
  return counts
    .flatMap((_, index) => Array.from({ length: 11 }, (_, pins) => counts.with(index, { pins, foul: undefined })))
    .map(balls => rollFrame(balls, frame.number, rules))
    .flatMap(variant => (isRefusal(variant) || isUnfinished(variant) !== isUnfinished(frame) ? [] : [variant]));
}
