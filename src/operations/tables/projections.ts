import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Plan, ProjectionDefinition, ProjectionEntry } from '../../projections/engine/definition.js';
import { Table, type Paging } from '../../projections/engine/table.js';
import { storableText, whereSchema, type Where } from '../../projections/engine/where.js';
import { query } from '../../runtime/operation.js';
import { reader } from '../access/reading-rules.js';
import { asOf } from '../inputs.js';
import { LazyEngine, OwnPlans } from './engine.js';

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
  needs: { lazyEngine: LazyEngine, plans: OwnPlans },
  async run({ name, where = {}, ...options }, { lazyEngine, plans }): Promise<readonly ProjectionEntry[]> {
    const plan = planNamed(name, plans);
    const definition = plan.projections[0] as ProjectionDefinition;
    requireLabels(where, definition);
    const engine = await lazyEngine.get();
    const all = await engine.read(plan, options.asOf, moment => engine.totals.of(new Table(definition, moment), where));
    return pageOf(all, options);
  },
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

function planNamed(name: string, plans: readonly Plan[]): Plan {
  const plan = plans.find(each => each.name === name);
  if (plan) return plan;
  const advice =
    plans.length > 0
      ? `The projections are ${plans.map(each => each.name).join(', ')}.`
      : 'None is defined here. Give them with --plugin or `projections`.';
  throw new ScorebookError(
    'projection.unknown',
    `There is no projection ${JSON.stringify(name.slice(0, 80))}. ${advice}`,
  );
}

function requireLabels(where: Where, { name, labels = [] }: ProjectionDefinition): void {
  const known = ['key', 'game', ...labels];
  const unknown = Object.keys(where).find(label => !known.includes(label));
  if (unknown === undefined) return;
  const message = `The rows of "${name}" have no label ${JSON.stringify(unknown)}. "where" takes ${known.join(', ')}.`;
  throw new ScorebookError('query.invalid', message);
}

function pageOf(all: readonly ProjectionEntry[], { descending, after, limit }: Paging): ProjectionEntry[] {
  const ordered = descending ? all.toReversed() : all;
  const first = after === undefined ? 0 : ordered.findIndex(({ key }) => (descending ? key < after : key > after));
  return first < 0 ? [] : ordered.slice(first, limit && first + limit);
}
