import { undatedWeekOf } from './bowling/standings.js';
import type { Result } from './standings.js';

/** The Monday of a week, as YYYY-MM-DD, or the number of a week whose games have no dates. */
export type PlacesWeek = string | number;

/** Where the leaders of one table stood after each week in which it has results. */
export interface WeeklyPlaces {
  readonly weeks: readonly PlacesWeek[];
  /** In the table's order. A place is among everyone, is shared by those who are level, and is null before a first result. */
  readonly leaders: readonly { readonly name: string; readonly places: readonly (number | null)[] }[];
  /** How many the whole table has. */
  readonly people: number;
}

export interface PlacesByWeek {
  readonly bowlers: WeeklyPlaces;
  readonly players: WeeklyPlaces;
}

/** Someone's results so far, as far as their place depends on them. */
interface Tally {
  readonly name: string;
  games: number;
  pins: number;
  wins: number;
  best: number;
}

/** Below 0 if the first is ahead. These are the orders of `ranked`. */
const orders = {
  bowling: (a: Tally, b: Tally): number => b.pins / b.games - a.pins / a.games,
  tetris: (a: Tally, b: Tally): number => b.wins - a.wins || b.best - a.best,
};

const mostLeaders = 40;
const mostWeeks = 52;
const dayMs = 24 * 3_600_000;

/** One pass over everyone's results, in the order of the weeks. */
export function placesByWeek(results: ReadonlyMap<string, readonly Result[]>): PlacesByWeek {
  return { bowlers: placesIn('bowling', results), players: placesIn('tetris', results) };
}

function placesIn(kind: Result['kind'], results: ReadonlyMap<string, readonly Result[]>): WeeklyPlaces {
  const byWeek = new Map<PlacesWeek, [Tally, Result][]>();
  const mondays = new Map<string, string>();
  for (const [name, own] of results) {
    const tally = { name, games: 0, pins: 0, wins: 0, best: 0 };
    for (const result of own.filter(each => each.kind === kind)) {
      const week = weekOf(result, mondays);
      if (!byWeek.has(week)) byWeek.set(week, []);
      byWeek.get(week)?.push([tally, result]);
    }
  }

  const order = orders[kind];
  const weeks = [...byWeek.keys()].sort(inOrderOfPlay);
  const standing: Tally[] = [];
  const placesAfter: Map<Tally, number>[] = [];
  for (const [index, week] of weeks.entries()) {
    for (const [tally, result] of byWeek.get(week) ?? []) {
      if (tally.games === 0) standing.push(tally);
      tally.games++;
      tally.pins += result.score;
      tally.wins += Number(result.kind === 'tetris' && result.won);
      tally.best = Math.max(tally.best, result.score);
    }
    if (index < weeks.length - mostWeeks) continue;
    standing.sort((a, b) => order(a, b) || (a.name < b.name ? -1 : 1));
    placesAfter.push(placesOf(standing, order));
  }
  const leaders = standing
    .slice(0, mostLeaders)
    .map(tally => ({ name: tally.name, places: placesAfter.map(places => places.get(tally) ?? null) }));
  return { weeks: weeks.slice(-mostWeeks), leaders, people: standing.length };
}

function placesOf(standing: readonly Tally[], order: (a: Tally, b: Tally) => number): Map<Tally, number> {
  const places = new Map<Tally, number>();
  let place = 0;
  for (const [index, tally] of standing.entries()) {
    const ahead = standing[index - 1];
    if (!ahead || order(ahead, tally) !== 0) place = index + 1;
    places.set(tally, place);
  }
  return places;
}

/** `mondays` remembers each day's, since a large store has the same days many times over. */
function weekOf(result: Result, mondays: Map<string, string>): PlacesWeek {
  const number = result.kind === 'bowling' ? undatedWeekOf(result) : undefined;
  if (number !== undefined) return number;
  const day = result.kind === 'bowling' ? result.date : result.createdAt.slice(0, 10);
  const monday = mondays.get(day) ?? mondayOf(day);
  mondays.set(day, monday);
  return monday;
}

function mondayOf(day: string): string {
  const date = new Date(day);
  // A history that was tampered with may hold any text.
  if (Number.isNaN(date.getTime())) return day;
  return new Date(date.getTime() - ((date.getUTCDay() + 6) % 7) * dayMs).toISOString().slice(0, 10);
}

/** Weeks with no dates come first, as their games do in a bowler's scores. */
function inOrderOfPlay(a: PlacesWeek, b: PlacesWeek): number {
  if (typeof a === 'number') return typeof b === 'number' ? a - b : -1;
  return typeof b === 'number' || a > b ? 1 : -1;
}
