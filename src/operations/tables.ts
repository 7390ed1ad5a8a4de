import { z } from 'zod';
import { weekWith } from '../domain/league/state.js';
import { resultsSoFar } from '../projections/bowling/standings.js';
import type { BowlingView } from '../projections/bowling/view.js';
import type { GameSummary } from '../projections/game-summary.js';
import type { Moment } from '../projections/moments.js';
import type { PlacesByWeek } from '../projections/places.js';
import { viewOf } from '../projections/project.js';
import { listFilterSchema, placeSchema, standingsFilterSchema } from '../projections/filters.js';
import type { StandingsFilter } from '../projections/filters.js';
import type { Standings } from '../projections/standings.js';
import type { Resolved } from '../runtime/job.js';
import { action, query } from '../runtime/operation.js';
import { lister, reader } from './access/reading-rules.js';
import { libraryOnly } from './access/rules.js';
import { GameQueries } from '../services/games/game-queries.js';
import { momentsOfLeague } from './leagues/moments.js';
import { LeagueReader } from '../services/leagues/reader.js';
import { SavedSnapshots } from '../services/symbols.js';
import { inAnyTime } from './leagues/when.js';
import type { LeagueInPlay } from '../services/tables/built-in/standings.js';
import { LazyEngine, LazyReadModels } from '../services/tables/engine.js';

const inTables = { thread: 'tables', needs: { readModels: LazyReadModels } } as const;

const inLeagues = { readModels: LazyReadModels, leagues: LeagueReader, queries: GameQueries };

/** Games, the newest first. Without a `limit`, all that match. */
export const list = query({
  ...inTables,
  options: listFilterSchema.shape,
  access: lister,
  run: async (filter, { readModels }): Promise<GameSummary[]> => (await readModels.get()).list(filter),
});

/** The tables across finished games: averages, high games, rates and wins. Those of a league that has been started hold just the games that count in it. */
export const standings = query({
  ...inTables,
  options: {
    ...standingsFilterSchema.shape,
    limit: z.int().min(1).optional().describe('The most rows of each table. All unless given.'),
    offset: z.int().min(0).default(0).describe('The rows of each table to pass over.'),
  },
  access: reader,
  http: {
    route: 'GET /api/standings',
    id: 'getStandings',
    live: { route: 'GET /api/live/standings', id: 'watchStandings' },
    csv: async (tables: Standings) => ({
      name: 'standings.csv',
      text: (await import('../files/standings-csv.js')).formatStandingsCsv(tables),
    }),
  },
  needs: inLeagues,
  run: async ({ limit = Infinity, offset, ...filter }, needs): Promise<Standings> => {
    const league = await leagueInPlay(filter, needs);
    const whole = await (await needs.readModels.get()).standings(filter, league);
    const page = <Row>(rows: readonly Row[]): Row[] => rows.slice(offset, offset + limit);
    return { ...whole, bowlers: page(whole.bowlers), players: page(whole.players) };
  },
});

/** Where the first 40 bowlers and Tetris players of the standings stood after each of the last 52 weeks with results. */
export const placesByWeek = query({
  ...inTables,
  options: standingsFilterSchema.pick({ league: true, from: true, to: true, asOf: true }).shape,
  access: reader,
  http: { route: 'GET /api/standings/places', id: 'getPlacesByWeek' },
  intervalMs: 3000,
  needs: inLeagues,
  async run(filter, needs): Promise<PlacesByWeek> {
    const league = await leagueInPlay(filter, needs);
    return (await needs.readModels.get()).placesByWeek(filter, league);
  },
});

/** The stops of a timeline of the standings, the oldest first: where games ended, and where results were corrected. Each `at` is a time to give as `asOf`. A league that has been started gives its own. */
export const standingsMoments = query({
  ...inTables,
  options: standingsFilterSchema.pick({ league: true }).shape,
  access: reader,
  http: { route: 'GET /api/standings/moments', id: 'listStandingsMoments', wrap: 'moments' },
  needs: { readModels: LazyReadModels, ...inAnyTime },
  async run({ league }, needs): Promise<Moment[]> {
    if (league !== undefined && (await needs.leagues.find(league))) return momentsOfLeague(league, needs);
    return (await needs.readModels.get()).moments(league);
  },
});

/** The game that the display of a place shows now, or null. A stranger's game does not replace an official's. */
export const display = query({
  ...inTables,
  args: [['place', placeSchema]],
  access: reader,
  http: { route: 'GET /api/display', id: 'getDisplay' },
  needs: { readModels: LazyReadModels },
  run: async ({ place }, { readModels }): Promise<{ readonly game: string | null }> => ({
    game: (await (await readModels.get()).displayed(place)) ?? null,
  }),
});

/** Builds the list of games, the standings and the program's own projections again from the histories, and throws the snapshots away. */
export const rebuild = action({
  access: libraryOnly,
  thread: 'plugins',
  needs: { engine: LazyEngine, snapshots: SavedSnapshots },
  async run(_, { engine, snapshots }): Promise<void> {
    await snapshots.clear();
    await (await engine.get()).rebuild();
  },
});

/** The league that a filter names, if it has been started. */
async function leagueInPlay(
  { league: name, asOf }: StandingsFilter,
  { readModels, leagues, queries }: Resolved<typeof inLeagues>,
): Promise<LeagueInPlay | undefined> {
  const league = name === undefined ? undefined : await leagues.find(name, asOf);
  if (!league) return undefined;
  const inPlay = await (await readModels.get()).list({ kind: 'bowling', ended: false, asOf });
  const counted = inPlay.filter(({ game }) => weekWith(league.state, game) !== undefined);
  const views = await Promise.all(
    counted.map(async ({ game }) => viewOf(await queries.snapshotAsOf(game, asOf)) as BowlingView),
  );
  return { ...league, early: views.flatMap(resultsSoFar) };
}
