import { z } from 'zod';
import { perfectScore } from '../domain/bowling/scoring.js';
import { statuses } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { faultInTime, parseTime } from '../io/times.js';

const text = z
  .string('must be text')
  .trim()
  .normalize('NFC')
  .max(200, 'must have at most 200 characters')
  .refine(each => !/\p{Cc}/u.test(each), 'must not hold control characters');
const day = z.iso.date('must be a date, written as YYYY-MM-DD');
const listedStatuses = [...statuses, 'unreadable'] as const;

function whole(least: number, most: number): z.ZodInt {
  return z.int(`must be a whole number from ${least} to ${most}`).min(least).max(most);
}

/** The operation gets it in UTC with milliseconds, as `history/as-of.ts` needs it. */
export const asOf = z
  .string()
  .refine(parseTime, { error: ({ input }) => faultInTime(String(input)) })
  .overwrite(text => parseTime(text) ?? text)
  .optional()
  .describe('Answers from the events recorded up to this ISO time, which needs `Z` or an offset.');

const shared = {
  league: text.optional().describe('In any letter case.'),
  name: text.optional().describe('A bowler or player, spelt exactly.'),
  from: day.optional().describe('The first day to include.'),
  to: day.optional().describe('The last day to include.'),
  asOf,
};

/** The longest list that a server gives in one answer. */
export const mostGamesAtOnce = 1000;

export const listFilterSchema = z.strictObject({
  kind: text.optional(),
  status: z.enum(listedStatuses, `must be one of ${listedStatuses.join(', ')}`).optional(),
  ...shared,
  place: text.optional().describe('In any letter case.'),
  ended: z.boolean('must be true or false').optional().describe('Whether the game is over or abandoned.'),
  search: text.optional().describe('Words to find in the id, title, league, place, date, teams and names.'),
  disputed: z.boolean('must be true or false').optional().describe('Whether a dispute is open.'),
  official: z
    .boolean('must be true or false')
    .optional()
    .describe('Whether an official started the game, or a stranger.'),
  hidden: z.boolean('must be true or false').optional().describe('Lists the hidden games instead, for the operator.'),
  limit: whole(1, 1_000_000_000).optional(),
  after: text.optional().describe('The last game of the page before.'),
});

export const placeSchema = text.min(1, 'must not be empty').describe('In any letter case.');

export const feedFilterSchema = listFilterSchema.pick({ kind: true, league: true, place: true });

export const standingsFilterSchema = z.strictObject({
  ...shared,
  basis: whole(1, perfectScore).optional().describe('With percentage, gives each bowler a handicap.'),
  percentage: whole(0, 100).optional(),
});

export type ListFilter<Kind extends string = string> = Omit<z.infer<typeof listFilterSchema>, 'kind'> & {
  kind?: Kind | undefined;
};
export type FeedFilter = z.infer<typeof feedFilterSchema>;
export type StandingsFilter = z.infer<typeof standingsFilterSchema>;

export function parseListFilter(filter: unknown): ListFilter {
  return parse(listFilterSchema, filter);
}

export function parseFeedFilter(filter: unknown): FeedFilter {
  return parse(feedFilterSchema, filter);
}

export function parseStandingsFilter(filter: unknown): StandingsFilter {
  const parsed = parse(standingsFilterSchema, filter);
  if ((parsed.basis === undefined) !== (parsed.percentage === undefined)) {
    throw invalidQuery('A handicap needs both a basis and a percentage, such as 220 and 90.');
  }
  return parsed;
}

export function invalidQuery(message: string): ScorebookError {
  return new ScorebookError('query.invalid', message);
}

function parse<Schema extends z.ZodObject>(schema: Schema, filter: unknown): z.infer<Schema> {
  const parsed = schema.safeParse(filter);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue?.path[0]) throw invalidQuery(`The filter "${String(issue.path[0])}" ${issue.message}.`);
  const problem =
    issue?.code === 'unrecognized_keys' ? `There is no filter ${JSON.stringify(issue.keys[0])}` : 'Give an object';
  throw invalidQuery(`${problem}. The filters are ${Object.keys(schema.shape).join(', ')}.`);
}
