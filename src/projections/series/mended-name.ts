import type { Line } from '../../domain/bowling/line.js';
import { lookAlike } from '../../domain/names.js';

type Named = Pick<Line, 'name' | 'amendedFrom'>;

/**
 * What the line called `was` in a night's other games is to be called, now that one game has amended that name to
 * `now`. Nothing if it stays as it is.
 */
export function nameForOthers(
  was: string,
  now: string,
  amended: readonly Named[],
  others: readonly (readonly Named[])[],
): string | undefined {
  const line = amended.find(({ name }) => name === now);
  if (line?.amendedFrom.at(-1) !== was || amended.some(({ name }) => name === was)) return undefined;

  // Two people cannot have one name, so a game that has both shows them to be two.
  const isFree = (wanted: string): boolean =>
    others.every(lines => !has(lines, was) || !lines.some(({ name }) => name !== was && lookAlike(name, wanted)));

  const partner = amended.find(other => other !== line && other.amendedFrom.includes(now));
  if (!partner) return isFree(now) ? now : undefined;

  // The name was another line's. Two lines are swapped by way of a third name, which the other games were given too,
  // so once the swap is complete they get their own back.
  return line.amendedFrom.includes(partner.name) && isFree(partner.name) ? partner.name : undefined;
}

export function has(lines: readonly Named[], wanted: string): boolean {
  return lines.some(({ name }) => name === wanted);
}
