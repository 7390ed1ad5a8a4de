import { lookAlike } from '../../domain/names.js';
import type { Named } from './round.js';

/** The names that change in a night's other games, each to its new one, now that one game has amended `was` to `now`. */
export function namesForOthers(
  was: string,
  now: string,
  amended: readonly Named[],
  others: readonly (readonly Named[])[],
): [was: string, now: string][] {
  const line = amended.find(({ name }) => name === now);
  if (line?.amendedFrom.at(-1) !== was || has(amended, was)) return [];
  const ifFree = (from: string, to: string): [string, string][] =>
    from !== to && others.every(lines => mayTake(lines, from, to)) ? [[from, to]] : [];

  const partner = amended.find(other => other !== line && other.amendedFrom.includes(now));
  if (!partner) return ifFree(was, now);

  // The name was another line's. Two lines are swapped by way of one or two other names, which the other games were
  // given too, so once the swap is complete they get their own back.
  if (!line.amendedFrom.includes(partner.name)) return [];
  return [...ifFree(was, partner.name), ...ifFree(partner.amendedFrom.at(-1) ?? now, now)];
}

/** No line takes a name that another line of its game has or had, so that no score passes from one bowler to another. */
function mayTake(lines: readonly Named[], from: string, wanted: string): boolean {
  const own = lines.find(({ name }) => name === from);
  if (!own) return true;
  const isItsOwn = own.amendedFrom.includes(wanted);
  const taken = lines.flatMap(line => (line === own ? [] : [line.name, ...(isItsOwn ? [] : line.amendedFrom)]));
  return !taken.some(name => lookAlike(name, wanted));
}

export function has(lines: readonly Named[], wanted: string): boolean {
  return lines.some(({ name }) => name === wanted);
}
