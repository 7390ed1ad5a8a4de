import { z } from 'zod';
import { whole } from '../../commands/fields.js';
import { limits } from '../../domain/league/settings.js';
import { findTeam } from '../../domain/league/state.js';
import type { LeagueTable } from '../../projections/league/view.js';
import { query } from '../../runtime/operation.js';
import { readerOfLeague } from '../access/reading-rules.js';
import { league as leagueName } from '../inputs.js';
import { inAnyTime, leagueWhen, when } from './when.js';

/** A league's weekly sheet. */
export const league = query({
  args: [leagueName],
  options: {
    week: whole(0, limits.weeks)
      .optional()
      .describe('The week that it stands after. The last with results unless given.'),
    team: z.string().optional().describe("Gives only this team's match, and leaves the season's tables empty."),
    ...when,
  },
  access: readerOfLeague,
  http: {
    route: 'GET /api/leagues/:name',
    id: 'getLeague',
    live: { route: 'GET /api/leagues/:name/live', id: 'watchLeague' },
    csv: async (table: LeagueTable) => ({
      name: `${table.name}, week ${table.week}.csv`,
      text: (await import('../../files/league-csv.js')).formatLeagueCsv(table),
    }),
  },
  thread: 'tables',
  needs: inAnyTime,
  run: async ({ week, team, ...asked }, needs): Promise<LeagueTable> => {
    const { name, ...moment } = asked;
    if ([week, team, ...Object.values(moment)].every(option => option === undefined)) return needs.leagues.sheet(name);
    const loaded = await leagueWhen(asked, needs);
    const table = loaded.table(week);
    return team === undefined ? table : matchOnly(table, findTeam(loaded.head.state, team) ?? team);
  },
});

/** A phone at the lanes gets this after every ball, and a whole season is a hundred times as much. */
function matchOnly(table: LeagueTable, team: string): LeagueTable {
  const isTheirs = ({ teams }: { readonly teams: readonly string[] }): boolean => teams.includes(team);
  const none = { game: [], series: [], gameWithHandicap: [], seriesWithHandicap: [] };
  return {
    ...table,
    teams: [],
    segments: [],
    bowlers: [],
    matches: table.matches.filter(isTheirs),
    schedule: table.schedule
      .filter(({ week }) => week === table.week)
      .map(week => ({ ...week, matches: week.matches.filter(isTheirs) })),
    highs: { bowlers: none, teams: none },
  };
}
