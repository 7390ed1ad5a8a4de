import { z } from 'zod';
import { weekWith } from '../../domain/league/state.js';
import { resultsSoFar } from '../../projections/bowling/standings.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import type { GameSummary } from '../../projections/catalogue.js';
import { viewOf } from '../../projections/project.js';
import { listFilterSchema, placeSchema, standingsFilterSchema } from '../../projections/read-models/filters.js';
import type { Standings } from '../../projections/standings.js';
import { action, query } from '../../runtime/operation.js';
import { lister, reader } from '../access/reading-rules.js';
import { libraryOnly } from '../access/rules.js';
import { CommandService } from '../games/command-service.js';
import { GameQueries } from '../games/game-queries.js';
import { LeagueReader } from '../leagues/reader.js';
import { SavedSnapshots } from '../symbols.js';
import { LazyEngine, LazyReadModels } from './engine.js';

const inTables = { thread: 'tables', needs: { readModels: LazyReadModels } } as const;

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
      text: (await import('../../files/standings-csv.js')).formatStandingsCsv(tables),
    }),
  },
  needs: { readModels: LazyReadModels, leagues: LeagueReader, queries: GameQueries },
  run: async ({ limit = Infinity, offset, ...filter }, { readModels, leagues, queries }): Promise<Standings> => {
    const league = filter.league === undefined ? undefined : await leagues.find(filter.league, filter.asOf);
    const tables = await readModels.get();
    const inPlay = league ? await tables.list({ kind: 'bowling', ended: false, asOf: filter.asOf }) : [];
    const counted = inPlay.filter(({ game }) => league && weekWith(league.state, game) !== undefined);
    const views = await Promise.all(
      counted.map(async ({ game }) => viewOf(await queries.snapshotAsOf(game, filter.asOf)) as BowlingView),
    );
    const whole = await tables.standings(filter, league && { ...league, early: views.flatMap(resultsSoFar) });
    const page = <Row>(rows: readonly Row[]): Row[] => rows.slice(offset, offset + limit);
    return { ...whole, bowlers: page(whole.bowlers), players: page(whole.players) };
  },
});

/** The game that the display of a place shows now, or null. A stranger's game does not replace an official's. */
export const display = query({
  ...inTables,
  args: [['place', placeSchema]],
  access: reader,
  http: { route: 'GET /api/display', id: 'getDisplay' },
  needs: { readModels: LazyReadModels, commands: CommandService },
  run: async ({ place }, { readModels, commands }): Promise<{ readonly game: string | null }> => ({
    game: (await (await readModels.get()).displayed(place, commands.now())) ?? null,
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
