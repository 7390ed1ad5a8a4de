import type { Pairing } from '../../domain/league/commands.js';
import { onLanes } from '../../domain/league/draw.js';
import { matchOf, weekOf, type LeagueState, type Match, type Round } from '../../domain/league/state.js';
import type { SeasonWeek } from './season.js';
import { entrantsOf } from './segments.js';

/** The teams of a position round or a roll-off, by the standings before its week. */
export function entrantsIn(state: LeagueState, weeks: readonly SeasonWeek[], week: number, round: Round): string[] {
  const adjustments = state.adjustments.filter(each => each.week < week);
  return entrantsOf({ state, weeks, adjustments, until: week - 1 }, round);
}

/** First meets second, and third fourth. The last of an odd number bowls alone. */
export function pairInOrder(state: LeagueState, week: number, teams: readonly string[]): Pairing[] {
  const pairs = teams.flatMap((_, index) => (index % 2 === 0 ? [teams.slice(index, index + 2)] : []));
  return onLanes(state, week, pairs);
}

/** A week's matches. While its round waits, the teams that have none are paired as the standings are now. */
export function matchesIn(state: LeagueState, earlier: readonly SeasonWeek[], number: number): readonly Match[] {
  const week = weekOf(state, number);
  if (!week.waiting || week.round === null) return week.matches;
  const entrants = entrantsIn(state, earlier, number, week.round);
  const unpaired = entrants.length > 1 ? entrants.filter(team => !matchOf(week, team)) : [];
  const paired = pairInOrder(state, number, unpaired).map(({ teams, lanes = null }) => ({
    teams,
    lanes: week.matches.length > 0 ? null : lanes,
    postponed: null,
    forfeits: [],
  }));
  return [...week.matches, ...paired];
}
