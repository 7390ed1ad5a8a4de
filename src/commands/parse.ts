import { z } from 'zod';
import type { Command } from '../domain/decider.js';
import type { Category } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { typeOf, type CommandSchema, type Rulebook } from './rulebook.js';

const schemasByType = new WeakMap<readonly CommandSchema[], Map<string, () => CommandSchema>>();

function schemaOf(schemas: readonly CommandSchema[], type: string): CommandSchema | undefined {
  let byType = schemasByType.get(schemas);
  if (!byType) schemasByType.set(schemas, (byType = new Map(schemas.map(each => [typeOf(each), fasterWithUse(each)]))));
  return byType.get(type)?.();
}

/** Checks a command's shape. Whether the game allows it now is for the rules to say. */
export function parseCommand(
  { schemas, roles = {} }: Pick<Rulebook, 'schemas'> & Partial<Pick<Rulebook, 'roles'>>,
  input: unknown,
): Command {
  const type = commandType(input);
  const schema = schemaOf(schemas, type);
  if (!schema) {
    const types = schemas.map(typeOf).filter(each => roles[each]?.[0] !== 'clock');
    throw invalid(`There is no command ${JSON.stringify(type)}. There are ${types.join(', ')}.`);
  }
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw invalid(`${type}: ${explain(schema, input)}.`);
}

/** The same for a command to a game that exists. The other rulebooks serve only to say what a stray command is. */
export function parseSent(rulebook: Rulebook, all: readonly Rulebook[], input: unknown): Command {
  const type = commandType(input);
  if (type === rulebook.opener || !Object.hasOwn(rulebook.roles, type)) {
    if (all.some(({ opener }) => opener === type)) throw invalid(`${type} creates a game, and cannot be sent to one.`);
    if (all.some(({ roles }) => Object.hasOwn(roles, type))) {
      throw new ScorebookError('game.wrong-kind', `This is a ${rulebook.kind} game, which has no command ${type}.`);
    }
  }
  return parseCommand(rulebook, input);
}

/** The newest rules of the stream that a command creates. */
export function rulebookOpenedBy(all: readonly Rulebook[], input: unknown, category: Category = 'game'): Rulebook {
  const type = commandType(input);
  const rulebooks = all.filter(each => each.category === category);
  const rulebook = rulebooks.find(({ opener }) => opener === type);
  if (rulebook) return rulebook;
  const openers = new Set(rulebooks.map(({ opener }) => opener));
  throw invalid(`A ${category} begins with ${[...openers].join(' or ')}, not ${type}.`);
}

export function commandType(input: unknown): string {
  if (typeof input === 'object' && input !== null && 'type' in input && typeof input.type === 'string')
    return input.type;
  throw invalid('A command is a JSON object with a "type", such as {"type":"RollBall","pins":7}.');
}

/** Says in plain words why a value does not fit a schema. */
export function explain(schema: z.ZodType, input: unknown): string {
  const issues = schema.safeParse(input, { reportInput: true, error: wording }).error?.issues ?? [];
  return issues
    .slice(0, 3)
    .map(issue => phrase(issue, []))
    .join('; ');
}

function phrase(issue: z.core.$ZodIssue, within: readonly PropertyKey[]): string {
  const path = [...within, ...issue.path];
  if (issue.code === 'invalid_union') {
    // The branch that got past the value's type is the one that the sender meant.
    const meant = issue.errors.find(([first]) => first && (first.code !== 'invalid_type' || first.path.length > 0));
    const inner = (meant ?? issue.errors[0])?.[0];
    if (inner) return phrase(inner, path);
  }
  const field = path.map(key => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return `${field.replace(/^\./, '')} ${issue.message}`.trim();
}

const nouns: Readonly<Record<string, string>> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

function wording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return `has no field ${issue.keys.map(shown).join(' or ')}`;
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing';
      return `must be ${nouns[issue.expected] ?? issue.expected}, not ${shown(issue.input)}`;
    case 'invalid_value':
      return `must be ${issue.values.map(shown).join(' or ')}, not ${shown(issue.input)}`;
    case 'invalid_format':
      return issue.format === 'date'
        ? `must be a day of the calendar, as YYYY-MM-DD, not ${shown(issue.input)}`
        : undefined;
    case 'too_small':
      return bound(`at least ${issue.minimum}`, issue.input);
    case 'too_big':
      return bound(`at most ${issue.maximum}`, issue.input);
    default:
      return undefined;
  }
}

function bound(limit: string, input: unknown): string {
  if (typeof input === 'string') return `must have ${limit} characters, not ${input.length}`;
  if (Array.isArray(input)) return `must list ${limit}, not ${input.length}`;
  return `must be ${limit}, not ${shown(input)}`;
}

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'object' && value !== null) return Array.isArray(value) ? 'a list' : 'an object';
  return String(value);
}

function invalid(message: string): ScorebookError {
  return new ScorebookError('command.invalid', message);
}

const usesBeforeCompiling = 100;

/**
 * Gives the schema, and a compiled one once it has been asked for often: compiling takes longer than a short run would
 * gain. In a browser zod is told to make no code.
 */
export function fasterWithUse<Schema extends z.ZodType>(schema: Schema): () => Schema {
  let [current, uses] = [schema, 0];
  return () => {
    if (++uses === usesBeforeCompiling && !z.config().jitless) current = z.compile(schema);
    return current;
  };
}
