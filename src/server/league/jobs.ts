// A league's share of the server's jobs. Most run in the thread that keeps the tables, where its season is cached.
import pLimit from 'p-limit';
import { gatherAudits } from '../../operations/proof/auditing.js';
import { gatherImport, type ImportOptions } from '../../files/import-report.js';
import { openLaneGame, type LaneGame } from '../../operations/leagues/lanes.js';
import type { Services } from '../../operations/services.js';
import type { LeagueAnswers } from '../../client/league-answers.js';
import type { Sender } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { formatLeagueCsv } from '../../files/league-csv.js';
import { openInput } from '../../io/source.js';
import { isHistory } from '../../history/file.js';
import type { LeagueChange, LeagueTable } from '../../projections/league/view.js';
import type { TableQuery } from './schemas.js';

export type Acts = Pick<Services['leagues'], 'start' | 'send' | 'correct' | 'correctInPlace' | 'recap' | 'take'>;
export type Questions = Pick<
  Services['leagueQueries'],
  'list' | 'bowler' | 'lineUps' | 'games' | 'protests' | 'amendments' | 'changes' | 'leagueOf'
>;

/** A table is asked for again after every commit, and is mostly the same object as before. */
const spelt = new WeakMap<LeagueTable, string>();
/** Two phones that start one match together would otherwise leave an abandoned game behind. */
const inTurn = pLimit(1);

export async function leagueTable(services: Services, name: string, { week, team }: TableQuery): Promise<string> {
  const table = await services.leagueQueries.table(name, { week });
  if (team !== undefined) {
    const presentName = await services.leagueQueries.presentNames(name);
    return JSON.stringify(matchOnly(table, presentName(team)));
  }
  const json = spelt.get(table) ?? JSON.stringify(table);
  spelt.set(table, json);
  return json;
}

export async function leagueCsv(
  { leagueQueries }: Services,
  name: string,
  { week }: TableQuery,
): Promise<{ title: string; csv: string }> {
  const table = await leagueQueries.table(name, { week });
  return { title: `${table.name}, week ${table.week}`, csv: formatLeagueCsv(table) };
}

export function askLeague({ leagueQueries }: Services, method: keyof Questions, args: unknown[]): Promise<unknown> {
  return (leagueQueries[method] as (...given: unknown[]) => Promise<unknown>).apply(leagueQueries, args);
}

export function actInLeague({ leagues }: Services, method: keyof Acts, args: unknown[]): Promise<unknown> {
  return (leagues[method] as (...given: unknown[]) => Promise<unknown>).apply(leagues, args);
}

export function openLanes(services: Services, name: string, game: LaneGame): Promise<string> {
  return inTurn(() => openLaneGame(services, name, game));
}

export async function auditLeague({ audits }: Services, name: string): Promise<Uint8Array> {
  return Buffer.from(JSON.stringify(await gatherAudits(audits.league(name))));
}

export async function importIntoLeague(
  { leagues }: Services,
  file: Uint8Array,
  options: ImportOptions,
  sender: Sender,
): Promise<Uint8Array> {
  const input = await openInput(file);
  if (await isHistory(input)) {
    throw new ScorebookError('access.forbidden', 'This is a history, which only the operator can import.');
  }
  let changes: readonly LeagueChange[] = [];
  const onChanges = (found: typeof changes): void => void (changes = found);
  const report = await gatherImport(leagues.importSheet(input, { ...options, onChanges }, sender));
  return Buffer.from(JSON.stringify({ ...report, changes } satisfies LeagueAnswers['LeagueImport']));
}

/** A phone at the lanes gets this after every ball, and a whole season is a hundred times as much. */
function matchOnly(table: LeagueTable, team: string): LeagueTable {
  const isTheirs = ({ teams }: { readonly teams: readonly string[] }): boolean => teams.includes(team);
  const none = { game: [], series: [], gameWithHandicap: [], seriesWithHandicap: [] };
  return {
    ...table,
    teams: [],
    bowlers: [],
    matches: table.matches.filter(isTheirs),
    schedule: table.schedule
      .filter(({ week }) => week === table.week)
      .map(week => ({ ...week, matches: week.matches.filter(isTheirs) })),
    highs: { bowlers: none, teams: none },
  };
}
