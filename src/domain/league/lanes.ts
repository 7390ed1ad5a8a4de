import { pairOfLanes } from './circle.js';
import type { LeagueState } from './state.js';

/** A whole number from 0 to just under `below`. */
export type Chance = (below: number) => number;

/** The same numbers every time, so that a preview of a draw shows the draw. */
export function fixedChance(): Chance {
  let seed = 1;
  return below => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
}

/** A week's matches, in the order of the pairs of lanes that they are on. Byes have none, and are left out. */
export interface Seating {
  readonly week: number;
  readonly matches: (readonly string[])[];
}

interface Visits {
  readonly byWeek: (number | undefined)[];
  readonly byPair: number[];
  total: number;
}

const mostApart = 2;

/** What it costs a team to have a pair once more, by how often it has had that pair and each of them. */
type Imbalance = (times: number, visits: Visits) => number;

/** Draws every count to the middle. It stays far below the cost of a repeat. */
const evenly: Imbalance = (times, { byPair, total }) => (times + 0.5 - (total + 1) / byPair.length) ** 3 / 1000;

/** Counts only the gaps that are too wide to be fair, which leaves a search room to move. */
const withinFair: Imbalance = (times, { byPair }) =>
  byPair.reduce((cost, other) => cost + Number(times - other >= mostApart) - Number(other - times > mostApart), 0);

/** Which pair of lanes each team has in each week. It moves matches about until that is fair. */
export class LanePlan {
  readonly #visits = new Map<string, Visits>();

  /** Starts from the schedule's other weeks. */
  constructor(
    state: LeagueState,
    except: readonly number[],
    firstLane: number,
    private readonly pairs: number,
    private readonly chance: Chance,
  ) {
    const names = Array.from({ length: pairs }, (_, index) => pairOfLanes(firstLane, index));
    for (const [week, { matches }] of state.weeks) {
      for (const { teams, lanes } of except.includes(week) ? [] : matches)
        if (lanes !== null && names.includes(lanes)) this.#visit(teams, week, names.indexOf(lanes), 1);
    }
  }

  /** Puts a week's matches on the lanes that suit the plan so far, and tells what they cost there. It adds nothing. */
  seat(week: number, given: readonly (readonly string[])[]): Seating & { readonly cost: number } {
    const matches = given.filter(teams => teams.length === 2);
    const seating = { week, matches };
    for (let tries = 8 * matches.length * Math.min(matches.length, 12); tries > 0; tries--)
      this.#trySwap(seating, evenly, 0);
    return { ...seating, cost: matches.reduce((cost, teams, pair) => cost + this.#cost(teams, week, pair, evenly), 0) };
  }

  add({ week, matches }: Seating): void {
    for (const [pair, teams] of matches.entries()) this.#visit(teams, week, pair, 1);
  }

  /** Goes back over weeks that were added, since an early choice can leave none that is fair later. */
  mend(weeks: readonly Seating[]): void {
    const copy = (): Seating['matches'][] => weeks.map(({ matches }) => [...matches]);
    let best = { faults: this.faults(), matches: copy() };
    const passes = this.pairs < 3 ? 0 : Math.min(3000, 1_000_000 / (weeks.length * this.pairs ** 2));
    for (let pass = 0; pass < passes && best.faults > 0; pass++) {
      for (const seating of weeks) {
        this.#remove(seating);
        // A swap that is worse is allowed at times, or the search would stop at the first dead end.
        for (let tries = seating.matches.length; tries > 0; tries--)
          this.#trySwap(seating, withinFair, this.chance(30) === 0 ? 1 + Number(this.chance(8) === 0) : 0);
        this.add(seating);
      }
      const faults = this.faults();
      if (faults < best.faults) best = { faults, matches: copy() };
    }
    for (const [index, seating] of weeks.entries()) {
      this.#remove(seating);
      seating.matches.splice(0, Infinity, ...(best.matches[index] ?? []));
      this.add(seating);
    }
  }

  /** How far the plan is from fair: no team on a pair twice running, and each on every pair about as often. */
  faults(): number {
    let faults = 0;
    for (const { byWeek, byPair } of this.#visits.values()) {
      faults += Math.max(0, Math.max(...byPair) - Math.min(...byPair) - mostApart);
      const pairs = this.pairs < 3 ? [] : byWeek.filter(pair => pair !== undefined);
      faults += 10 * pairs.filter((pair, index) => pair === pairs[index - 1]).length;
    }
    return faults;
  }

  #remove({ week, matches }: Seating): void {
    for (const [pair, teams] of matches.entries()) this.#visit(teams, week, pair, -1);
  }

  #trySwap({ week, matches }: Seating, imbalance: Imbalance, slack: number): void {
    const [a, b] = [this.chance(matches.length), this.chance(matches.length)];
    const [one = [], other = []] = [matches[a], matches[b]];
    const before = this.#cost(one, week, a, imbalance) + this.#cost(other, week, b, imbalance);
    const after = this.#cost(one, week, b, imbalance) + this.#cost(other, week, a, imbalance);
    if (after <= before + slack) [matches[a], matches[b]] = [other, one];
  }

  #cost(teams: readonly string[], week: number, pair: number, imbalance: Imbalance): number {
    let cost = 0;
    for (const team of teams) {
      const visits = this.#visitsOf(team);
      const { byWeek, byPair } = visits;
      cost += imbalance(byPair[pair] ?? 0, visits);
      // With two pairs, one team of every match has to stay.
      if (this.pairs < 3) continue;
      // A bye between two nights on one pair does not make up for it.
      if ((byWeek[week - 1] ?? byWeek[week - 2]) === pair) cost += 2;
      if ((byWeek[week + 1] ?? byWeek[week + 2]) === pair) cost += 2;
    }
    return cost;
  }

  #visit(teams: readonly string[], week: number, pair: number, times: 1 | -1): void {
    for (const team of teams) {
      const visits = this.#visitsOf(team);
      visits.byWeek[week] = times > 0 ? pair : undefined;
      visits.byPair[pair] = (visits.byPair[pair] ?? 0) + times;
      visits.total += times;
    }
  }

  #visitsOf(team: string): Visits {
    const known = this.#visits.get(team);
    if (known) return known;
    const visits = { byWeek: [], byPair: Array.from({ length: this.pairs }, () => 0), total: 0 };
    this.#visits.set(team, visits);
    return visits;
  }
}

/** The lowest lane that the schedule uses. */
export function firstLaneOf({ weeks }: LeagueState): number {
  const lanes = [...weeks.values()].flatMap(({ matches }) => matches.map(match => parseInt(match.lanes ?? '', 10)));
  const known = lanes.filter(lane => lane > 0);
  return known.length > 0 ? Math.min(...known) : 1;
}
