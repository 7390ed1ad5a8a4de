import type { AnyLeagueCommand, StartLeague } from '../../domain/league/commands.js';
import { limits } from '../../domain/league/settings.js';
import { bowlerName, rulesIn, teamsIn, weekOf } from '../../domain/league/state.js';
import { inForceAfter } from '../../projections/league/in-force.js';
import { lastWeekOf, type Season } from '../../projections/league/season.js';

/**
 * Starts a league with another's last rules, its teams and rosters, and its final averages as entering averages. The
 * bowlers of a team that withdrew become substitutes.
 */
export function nextSeason(season: Season, chosen: Omit<StartLeague, 'type'>): AnyLeagueCommand[] {
  const { state, bowlers } = season;
  // What was changed just for a roll-off, such as its number of games, is no rule of the season.
  const ruleChanges = state.ruleChanges.filter(({ fromWeek }) => weekOf(state, fromWeek).round !== 'roll-off');
  const rules = rulesIn({ ...state, ruleChanges }, limits.weeks);
  const given = Object.fromEntries(Object.entries(chosen).filter(([, value]) => value !== undefined));
  const teams = teamsIn(state, limits.weeks);
  const last = lastWeekOf(season);
  return [
    { ...rules, ...given, type: 'StartLeague', name: chosen.name },
    ...teams.map(team => ({ type: 'EnterTeam', team }) as const),
    ...[...bowlers.values()].map(bowler => ({
      type: 'EnterBowler' as const,
      bowler: bowler.name,
      team: teams.find(team => team === bowler.team) ?? null,
      average: inForceAfter(state, bowler, last).average ?? undefined,
    })),
    ...state.identified
      .filter(({ team }) => team === null || teams.includes(team))
      .map(each => ({ ...each, type: 'IdentifyBowler', bowler: bowlerName(state, each.bowler) }) as const),
  ];
}
