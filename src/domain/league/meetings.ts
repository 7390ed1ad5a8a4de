import { turnOfCircle, weeksInRound } from './circle.js';
import type { Chance } from './lanes.js';

/** Two teams, or one with a bye. */
export type Teams = readonly string[];

/** How often each two teams have met, and each has had a bye. */
export class Meetings {
  readonly #counts = new Map<string | undefined, Map<string | undefined, number>>();

  constructor(matches: readonly Teams[] = []) {
    this.add(matches);
  }

  add(matches: readonly Teams[]): void {
    for (const [one, other] of matches) {
      const times = this.between(one, other) + 1;
      this.#counts.set(one, (this.#counts.get(one) ?? new Map<string, number>()).set(other, times));
      this.#counts.set(other, (this.#counts.get(other) ?? new Map<string, number>()).set(one, times));
    }
  }

  between(one: string | undefined, other: string | undefined): number {
    return this.#counts.get(one)?.get(other) ?? 0;
  }

  /** How many earlier meetings these matches would repeat. */
  repeatsIn(matches: readonly Teams[]): number {
    return matches.reduce((repeats, [one, other]) => repeats + this.between(one, other), 0);
  }

  /** No week of these teams can repeat fewer. */
  fewestRepeats(teams: readonly string[]): number {
    const places = teams.length % 2 === 0 ? teams : [...teams, undefined];
    const least = places.map(one =>
      Math.min(...places.filter(other => other !== one).map(other => this.between(one, other))),
    );
    return Math.ceil(least.reduce((sum, each) => sum + each, 0) / 2);
  }
}

/**
 * The ways to pair a week that repeat the fewest meetings. Turns of the circle are preferred, because they are sure to
 * complete a round. Where teams have come or gone, or weeks were paired by hand, a search may do better.
 */
export function fairestWeeks(teams: readonly string[], week: number, met: Meetings, chance: Chance): Teams[][] {
  const turns = Array.from({ length: weeksInRound(teams.length) }, (_, turn) => turnOfCircle(teams, week - 1 + turn));
  const best = leastOf(turns, matches => met.repeatsIn(matches));
  const [first = []] = best;
  if (met.repeatsIn(first) === met.fewestRepeats(teams)) return best;
  return leastOf([...best, searchedWeek(teams, met, chance)], matches => met.repeatsIn(matches));
}

/** Pairs the teams by chance, and then keeps each swap between two matches that repeats no more meetings than before. */
export function searchedWeek(teams: readonly string[], met: Meetings, chance: Chance): Teams[] {
  const shuffled: string[] = [];
  for (const team of teams) shuffled.splice(chance(shuffled.length + 1), 0, team);
  const start = turnOfCircle(shuffled, 0);
  const fewest = met.fewestRepeats(teams);
  const places = start.flatMap(([one, other]) => [one, other]);
  const opposite = (place: number): string | undefined => places[place % 2 === 0 ? place + 1 : place - 1];
  let repeats = met.repeatsIn(start);
  for (let tries = 8 * places.length ** 2; tries > 0 && repeats > fewest; tries--) {
    const [a, b] = [chance(places.length), chance(places.length)];
    if (Math.floor(a / 2) === Math.floor(b / 2)) continue;
    const before = met.between(places[a], opposite(a)) + met.between(places[b], opposite(b));
    const after = met.between(places[b], opposite(a)) + met.between(places[a], opposite(b));
    if (after > before) continue;
    [places[a], places[b]] = [places[b], places[a]];
    repeats += after - before;
  }
  return start.map((_, match) => places.slice(2 * match, 2 * match + 2).filter(team => team !== undefined));
}

/** All the items that have the least cost, in their order. */
export function leastOf<Item>(items: readonly Item[], costOf: (item: Item) => number): Item[] {
  const costs = items.map(costOf);
  const least = Math.min(...costs);
  return items.filter((_, index) => costs[index] === least);
}
