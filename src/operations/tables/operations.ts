import { z } from 'zod';
import type { GameSummary } from '../../projections/catalogue.js';
import { listFilterSchema, standingsFilterSchema } from '../../projections/read-models/filters.js';
import type { Standings } from '../../projections/standings.js';
import { action, query } from '../../runtime/operation.js';
import { anyone, libraryOnly } from '../access/rules.js';
import { LazyReadModels } from './read-models.js';

const inTables = { thread: 'tables', needs: { readModels: LazyReadModels } } as const;

/** Games, the newest first. Without a `limit`, all that match. */
export const list = query({
  ...inTables,
  options: listFilterSchema.shape,
  access: anyone,
  run: async (filter, { readModels }): Promise<GameSummary[]> => (await readModels.get()).list(filter),
});

/** The tables across finished games: averages, high games, rates and wins. */
export const standings = query({
  ...inTables,
  options: {
    ...standingsFilterSchema.shape,
    limit: z.int().min(1).optional().describe('The most rows of each table. All unless given.'),
    offset: z.int().min(0).default(0).describe('The rows of each table to pass over.'),
  },
  access: anyone,
  http: {
    route: 'GET /api/standings',
    id: 'getStandings',
    live: { route: 'GET /api/live/standings', id: 'watchStandings' },
    csv: async (tables: Standings) => ({
      name: 'standings.csv',
      text: (await import('../../files/standings-csv.js')).formatStandingsCsv(tables),
    }),
  },
  run: async ({ limit = Infinity, offset, ...filter }, { readModels }): Promise<Standings> => {
    const whole = await (await readModels.get()).standings(filter);
    const page = <Row>(rows: readonly Row[]): Row[] => rows.slice(offset, offset + limit);
    return { ...whole, bowlers: page(whole.bowlers), players: page(whole.players) };
  },
});

/** Builds the list of games and the standings again from the histories. */
export const rebuild = action({
  ...inTables,
  access: libraryOnly,
  run: async (_, { readModels }): Promise<void> => (await readModels.get()).rebuild(),
});
