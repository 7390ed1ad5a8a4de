import type { WrittenTotal } from '../../../domain/bowling/events.js';
import type { Frames } from '../../../domain/bowling/frame.js';
import { perfectScore, sum } from '../../../domain/bowling/scoring.js';
import { isBlank, parseWhole, quote } from './cells.js';
import type { Entry } from './entries.js';

const bestFrame = 30;
const marked = /^(?:(a|abs|absent|b|blind|v|vac|vacant)[ .-]?(\d+)|(\d+) ?\(?(a|abs|absent|b|blind|v|vac|vacant)\)?)$/i;
const nobody = /^[(*-]*(vacant|vacancy|blind|absent|absentee)( score| bowler)?[ #.\d)*-]*$/i;
/** Such as `Bob (absent)`, `Cy - blind` or `Blind (Di)`. */
const away = /^(.+?) ?(?:\((?:abs|absent|blind)\)|[-–] (?:abs|absent|blind))$|^(?:absent|blind) ?\((.+)\)$/i;
const yes = /^(1([.,]0+)?|true|t|y|yes|x|a|b|v|absent|blind|vacant|s[ií]|ja|oui|[✓✔])$/i;
const no = /^(0([.,]0+)?|false|f|n|no|nein|non|present|[-–—])$/i;

/** The total and the running totals as they are written, right or wrong. */
export function readTotal(entry: Entry, frames: Frames, warn: (warning: string) => void): WrittenTotal | undefined {
  const read = (cell = ''): number | null => {
    const number = parseScore(cell) ?? null;
    if (number === null && !isBlank(cell))
      warn(`The total ${quote(cell)} is not a whole number, so it was not checked.`);
    return number;
  };
  const stated = read(entry.fields.total);
  const beside = entry.frames.map(({ total }) => read(total));
  const numbers = beside.filter(number => number !== null);
  const [first] = numbers;
  if (first === undefined) return stated === null ? undefined : { total: stated };

  const repeatsTotal =
    first > bestFrame && (numbers.length > 1 || beside[0] === first) && numbers.every(number => number === first);
  if (repeatsTotal || frames.length === 0) return { total: stated ?? Math.max(...numbers) };

  const totals = (scoresEachFrame(beside, frames) ? accumulate(beside) : beside).slice(0, frames.length);
  // Running totals that stop short of the last frame say nothing of the whole game.
  const total = stated ?? totals.at(-1) ?? null;
  if (total !== null) return { total, totals };
  warn('The last frame has no total, so the running totals were not checked.');
  return undefined;
}

/** Running totals keep up with the pins felled so far, and each frame's own score does not. */
function scoresEachFrame(numbers: readonly (number | null)[], frames: Frames): boolean {
  const settled = frames.slice(0, numbers.findLastIndex(number => number !== null) + 1);
  const highest = Math.max(...numbers.map(number => number ?? 0));
  const fair = settled.flat().filter(ball => !ball.foul);
  return settled.length > 1 && highest <= bestFrame && highest < sum(fair.map(ball => ball.pins));
}

function accumulate(scores: readonly (number | null)[]): (number | null)[] {
  let total: number | null = 0;
  return scores.map(score => {
    total = score === null || total === null ? null : total + score;
    return total;
  });
}

/** A score, perhaps marked as one that nobody bowled: `a124`, `b124` or `v120`. */
export function parseScore(cell: string): number | undefined {
  return parseWhole(cell) ?? parseWhole(cell.replace(marked, '$2$3'));
}

/** A beginner may bowl less, but most numbers below this are points, counts or differences. */
const leastLikely = 40;

export function isLikelyScore(score: number | undefined): boolean {
  return score !== undefined && score >= leastLikely && score <= perfectScore;
}

/** Whether a score stands in for an absent bowler or an empty place, however the sheet says so. */
export function standInOf({
  id,
  name = '',
  total = '',
  status = '',
  absent = '',
  vacant = '',
}: Entry['fields']): 'absent' | 'vacant' | undefined {
  const mark = marked.test(total) ? total.replace(marked, '$1$4') : '';
  if (yes.test(vacant) || /^v/i.test(mark) || /^vacant$/i.test(status) || (!id && nobody.test(name))) return 'vacant';
  return yes.test(absent) || mark || /^(absent|blind)$/i.test(status) || (!id && away.test(name))
    ? 'absent'
    : undefined;
}

/** A name without the word that marks its bowler as absent. */
export function unmarked(name: string): string {
  return name.replace(away, '$1$2');
}

/** A flag that is neither yes nor no, so that the score cannot be put in an average or kept out of it. */
export function unclearFlag({ absent, vacant }: Entry['fields']): string | undefined {
  return [absent, vacant].find(flag => flag && !yes.test(flag) && !no.test(flag));
}
