import type { Observable } from 'rxjs';
import { z } from 'zod';
import type { QueryService } from '../operations/games/query-service.js';
import { listFilterSchema, standingsFilterSchema } from '../projections/read-models/filters.js';
import type { Standings } from '../projections/standings.js';
import type { Answers } from './answers.js';
import type { Context } from './context.js';

export const mostGames = 1000;

export const gamesQuery = listFilterSchema.extend({ limit: z.int().min(1).max(mostGames).default(100) });

export const standingsQuery = standingsFilterSchema.extend({
  limit: z.int().min(1).optional().describe('The most rows of each table. All unless given.'),
  offset: z.int().min(0).default(0).describe('The rows of each table to pass over.'),
});

export type StandingsQuery = z.infer<typeof standingsQuery>;

export async function pageOfGames(
  queries: QueryService,
  query: z.infer<typeof gamesQuery>,
): Promise<Answers['GamePage']> {
  const found = await queries.list({ ...query, limit: query.limit + 1 });
  const games = found.slice(0, query.limit);
  return { games, next: found.length > games.length ? (games.at(-1)?.game ?? null) : null };
}

export async function pageOfStandings(
  queries: QueryService,
  { limit = Infinity, offset, ...filter }: StandingsQuery,
): Promise<Standings> {
  const whole = await queries.standings(filter);
  const page = <Row>(rows: readonly Row[]): Row[] => rows.slice(offset, offset + limit);
  return { ...whole, bowlers: page(whole.bowlers), players: page(whole.players) };
}

/** The play thread only passes the text on: the tables' thread works it out and writes it. */
export function liveStandings(
  { queries, workers }: Pick<Context, 'queries' | 'workers'>,
  query: StandingsQuery,
): Observable<string> {
  return queries.liveTable(JSON.stringify(['page of standings', query]), () => workers.table('pageOfStandings', query));
}
