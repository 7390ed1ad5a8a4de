import { z } from 'zod';
import { isObject } from '../../io/json.js';
import type { Value } from '../../store/sqlite/database.js';

/** SQLite's driver cuts text at a NUL. */
export const storableText = z.string().refine(text => !text.includes('\0'), 'must not hold a NUL character');
const texts = z.array(storableText).readonly();

const condition = z.union([
  storableText,
  texts,
  z.strictObject({
    from: storableText.optional(),
    to: storableText.optional(),
    not: texts.optional(),
    contains: texts.optional(),
  }),
]);

/** zod's copy of a record drops `__proto__`, which would then choose every row. No label can have that name. */
export const whereSchema = z.preprocess(
  (given: Where, context) => {
    if (isObject(given) && Object.hasOwn(given, '__proto__')) context.addIssue('takes no label "__proto__"');
    return given;
  },
  z.record(z.string(), condition.optional()),
);

/** A text to equal, a list to be in, or an object of other tests, all of which must hold. */
export type Condition = z.infer<typeof condition>;

/** Chooses rows by their key, their game and their labels. */
export type Where<Label extends string = string> = {
  readonly [Name in Label | 'key' | 'game']?: Condition | undefined;
};

/** A test with one parameter. */
export type Test = readonly [sql: string, value: Value];

const list = '(SELECT value FROM json_each(?))';

export function labelColumn(index: number): string {
  return `label_${index}`;
}

/** SQLite has no statistics by which to choose an index, so the first label that is asked to equal something leads. */
export function leaderOf(where: Where, labels: readonly string[]): string | undefined {
  return ['game', ...labels].find(name => isExact(where[name]));
}

/** A plus sign keeps the index of any label but the leader out of the plan. */
export function testsOf(where: Where, labels: readonly string[]): Test[] {
  const leader = leaderOf(where, labels);
  const columns = [
    ['key', 'stored.key'],
    ['game', 'game'],
    ...labels.map((name, index) => [name, `${name === leader ? '' : '+'}${labelColumn(index)}`] as const),
  ] as const;
  return columns.flatMap(([name, column]) => {
    const tests = testsFor(column, where[name] ?? {});
    if (name !== 'game' || leader !== 'game') return tests;
    return tests.map(([sql, value]): Test => [`id IN (SELECT id FROM games WHERE ${sql})`, value]);
  });
}

function isExact(given: Condition | undefined): given is string | readonly string[] {
  return typeof given === 'string' || Array.isArray(given);
}

function testsFor(column: string, given: Condition): Test[] {
  if (typeof given === 'string') return [[`${column} = ?`, given]];
  if (isExact(given)) return [[`${column} IN ${list}`, JSON.stringify(given)]];
  const { from, to, not = [], contains = [] } = given;
  const tests: Test[] = [];
  if (from !== undefined) tests.push([`${column} >= ?`, from]);
  if (to !== undefined) tests.push([`${column} <= ?`, to]);
  if (not.length > 0) tests.push([`(${column} IN ${list}) IS NOT TRUE`, JSON.stringify(not)]);
  if (contains.length > 0) {
    const lacksOne = `SELECT 1 FROM json_each(?) AS part WHERE instr(${column}, part.value) IS NOT TRUE`;
    tests.push([`NOT EXISTS (${lacksOne})`, JSON.stringify(contains)]);
  }
  return tests;
}
