import type { Pairing } from '../../domain/league/commands.js';
import { onLanes } from '../../domain/league/draw.js';
import { findTeam, matchOf, weekOf, type LeagueState, type Match, type Round } from '../../domain/league/state.js';
import type { Season, SeasonWeek } from './season.js';
import { entrantsOf } from './segments.js';

/** The teams of a position round or a roll-off, by the standings before its week. */
export function entrantsIn(state: LeagueState, weeks: readonly SeasonWeek[], week: number, round: Round): string[] {
  // A segment's table has every adjustment, and its winners are those who roll off.
  const adjustments = state.adjustments.filter(each => round === 'roll-off' || each.week < week);
  return entrantsOf({ state, weeks, adjustments, until: week - 1 }, round);
}

/** First meets second, and third fourth. The last of an odd number bowls alone. */
export function pairInOrder(state: LeagueState, week: number, teams: readonly string[]): Pairing[] {
  return onLanes(state, week, inPairs(teams));
}

function inPairs(teams: readonly string[]): string[][] {
  return teams.flatMap((_, index) => (index % 2 === 0 ? [teams.slice(index, index + 2)] : []));
}

/** Warns of each roll-off, and each position round still to be bowled, that a change has left with the wrong teams. */
export function outdatedRounds(before: Season, after: Season): string[] {
  return after.weeks.flatMap(({ week, round, begun, matches }) => {
    if (round === null || weekOf(after.state, week).waiting || (round === 'position' && begun)) return [];
    const keyOf = (pairs: readonly (readonly string[])[]): string => {
      const named = pairs.map(pair => pair.map(team => findTeam(after.state, team) ?? team).sort());
      return JSON.stringify((round === 'position' ? named.map(String) : named.flat()).sort());
    };
    const [then = [], now = []] = [before, after].map(({ state, weeks }) => entrantsIn(state, weeks, week, round));
    const expected = [inPairs(then), matches.map(({ teams }) => teams)].map(keyOf);
    if (now.length === 0 || expected.includes(keyOf(inPairs(now)))) return [];
    const name = round === 'position' ? 'position round' : round;
    const advice =
      round === 'position'
        ? 'Schedule it again to pair it anew.'
        : now.length === 1
          ? `${now[0]} now win outright. Take the roll-off off the schedule, or rule that the other teams forfeit it.`
          : `It is now between ${now.join(' and ')}, so schedule one for them.`;
    return `The ${name} of week ${week} was paired by standings that have changed. ${advice}`;
  });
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
