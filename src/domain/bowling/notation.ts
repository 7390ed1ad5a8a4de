import type { Delivery, Frame } from './frame.js';
import { countsOf, type ScoredFrame } from './scoring.js';

/** The one character in a ball's box. */
export function markOf({ ball, count, strike, spare }: Delivery): string {
  if (ball.foul) return 'F';
  if (strike) return 'X';
  if (spare) return '/';
  return count === 0 ? '-' : String(count);
}

/** A frame in marks, with brackets where a sheet circles a split: `(8)/`. */
export function writeFrame({ deliveries }: Frame): string {
  return deliveries.map(each => (each.ball.split ? `(${markOf(each)})` : markOf(each))).join('');
}

/** How a frame comes to its score: `strike 10 + 7 + 2 = 19`. */
export function arithmeticOf(frame: ScoredFrame): string {
  const counts = countsOf(frame.deliveries);
  const own = frame.spare ? [10, ...counts.slice(2)] : counts;
  const terms = [...own, ...frame.bonus];
  const kind = frame.strike ? 'strike ' : frame.spare ? 'spare ' : '';
  const working = terms.length > 1 ? `${terms.join(' + ')} = ${frame.score}` : frame.score;
  return `${kind}${working}${frame.total === null ? ' so far' : ''}`;
}
