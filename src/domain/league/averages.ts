import { lastFrame } from '../bowling/frame.js';
import type { LeagueRules } from './settings.js';
import type { Entry } from './state.js';

/** Games that someone really bowled. */
export interface Pinfall {
  readonly games: number;
  readonly pins: number;
}

/** The average that holds on a night, and where it comes from. */
export type Average =
  | { readonly from: 'none'; readonly average: null }
  | { readonly from: 'entering' | 'earlier weeks' | 'tonight'; readonly average: number };

/** What an entering average brings along, where it was given with a number of games. */
export function carriedOver({ average, games }: Entry = {}): Pinfall {
  return typeof average === 'number' && games ? { games, pins: games * average } : { games: 0, pins: 0 };
}

export function together(one: Pinfall, other: Pinfall): Pinfall {
  return { games: one.games + other.games, pins: one.pins + other.pins };
}

/** `before` includes what was carried over. */
export function averageInForce(
  rules: LeagueRules,
  entering: number | null,
  before: Pinfall,
  tonight: Pinfall = { games: 0, pins: 0 },
): Average {
  if (entering !== null && before.games < Math.max(1, rules.establishedAfter))
    return { from: 'entering', average: entering };
  if (before.games > 0) return { from: 'earlier weeks', average: Math.floor(before.pins / before.games) };
  if (tonight.games > 0) return { from: 'tonight', average: Math.floor(tonight.pins / tonight.games) };
  return { from: 'none', average: null };
}

/** The handicap before its fraction is dropped. Whole numbers are multiplied first: 90 * 0.7 is 62.99999999999999. */
export function exactHandicap({ basis, percentage }: LeagueRules, average: number): number {
  return ((basis - average) * Math.round(percentage * 100)) / 10_000;
}

export function handicapOf(rules: LeagueRules, average: number): number {
  // Above the basis the fraction is dropped too, so it goes towards zero, and that zero has no sign.
  const handicap = Math.trunc(exactHandicap(rules, average)) || 0;
  return Math.min(rules.negativeHandicaps ? handicap : Math.max(0, handicap), rules.maximumHandicap ?? Infinity);
}

/** Someone with no average yet is absent as a vacancy is. */
export function absentScore(rules: LeagueRules, average: number | null): number {
  return average === null ? rules.vacancyScore : Math.max(0, average - rules.absentPenalty);
}

/** A tenth of the absent score stands in for each frame that was missed. */
export function unfinishedScore(bowled: number, frames: number, absent: number): number {
  return bowled + Math.floor((absent * (lastFrame - frames)) / lastFrame);
}
