import { z } from 'zod';
import type { ProjectionEntry } from '../projections/engine/definition.js';
import { storableText, whereSchema } from '../projections/engine/where.js';
import { query } from '../runtime/operation.js';
import { reader } from './access/reading-rules.js';
import { asOf } from './inputs.js';
import { LazyOwnProjections, OwnPlans } from '../services/tables/engine.js';

export interface ProjectionSummary {
  readonly name: string;
  readonly version: number;
  readonly labels: readonly string[];
}

/** A projection of the program's own: each key with its total, in the order of the keys. */
export const projection = query({
  args: [['name', z.string()]],
  options: {
    where: whereSchema
      .optional()
      .describe('Counts only the rows with these labels, keys or games. In a URL it is JSON.'),
    asOf,
    descending: z.boolean().optional().describe('Gives the greatest key first.'),
    after: storableText.optional().describe('The last key of the page before.'),
    limit: z.int().min(1).optional().describe('The most keys. All unless given.'),
  },
  access: reader,
  http: {
    route: 'GET /api/projections/:name',
    id: 'getProjection',
    live: { route: 'GET /api/projections/:name/live', id: 'watchProjection' },
  },
  thread: 'plugins',
  needs: { own: LazyOwnProjections },
  run: async ({ name, ...options }, { own }): Promise<readonly ProjectionEntry[]> =>
    (await own.get()).page(name, options),
});

/** The projections that the program has defined. */
export const projections = query({
  access: reader,
  http: { route: 'GET /api/projections', id: 'listProjections', wrap: 'projections' },
  thread: 'main',
  needs: { plans: OwnPlans },
  run: async (_, { plans }): Promise<readonly ProjectionSummary[]> =>
    plans.flatMap(plan => plan.projections.map(({ name, version, labels = [] }) => ({ name, version, labels }))),
});
