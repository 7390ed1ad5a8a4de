import { z } from 'zod';
import { week } from '../../commands/league.js';
import { explain } from '../../commands/parse.js';
import { ScorebookError } from '../../errors/scorebook-error.js';

export const leagueParams = z.object({ name: z.string().describe("A league's name, in any letter case.") });

export const tableQuery = z.strictObject({
  week: week.optional().describe('The week that the tables stand after. The last with games unless given.'),
  team: z.string().optional().describe("Gives only this team's match, and leaves the season's tables empty."),
});

export type TableQuery = z.infer<typeof tableQuery>;

export const dryRunQuery = z.strictObject({
  dryRun: z.boolean().optional().describe('Tells what would change, and stores nothing.'),
});

const socketFilter = tableQuery.extend(leagueParams.shape);

export function parseLeagueFilter(given: unknown): z.infer<typeof socketFilter> {
  const parsed = socketFilter.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ScorebookError('query.invalid', `The filter cannot be used: ${explain(socketFilter, given)}.`);
}

/** A body that is described by its schema here, and is checked by the service that it goes to. */
export function described<Value>(schema: z.ZodType): z.ZodType<Value> {
  const { $schema: _, ...description } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  return z.custom<Value>(value => typeof value === 'object' && value !== null, 'must be an object').meta(description);
}
