import { z } from 'zod';
import { officialCommands } from '../commands/fields.js';
import { explain } from '../commands/parse.js';
import { typeOf, type CommandSchema } from '../commands/rulebook.js';
import { officialEvents } from '../domain/officials.js';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import type { EventSchema } from '../history/line.js';
import type { GameDefinition, Rules } from './definition.js';
import { versionsOf } from './read-side.js';

const typeName = z.string().regex(/^[A-Za-z][\w.-]{0,63}$/, 'must be a name such as DartThrown');
const callable = z.custom(value => typeof value === 'function', 'must be a function');
const schemas = z.array(
  z.custom(
    value => value instanceof z.ZodObject && typeName.safeParse(literalOf(value.shape.type)).success,
    "must be a zod 4 object whose type is one literal, such as z.strictObject({ type: z.literal('ThrowDart') })",
  ),
);
const pace = z.object({ tick: z.object({ type: typeName }), due: callable, followUp: callable.optional() }).optional();
const rules = z.object({
  initial: z.custom(value => value !== undefined, 'is missing'),
  decide: callable,
  evolve: callable,
  scores: callable,
  status: callable,
  schemas: schemas.optional(),
  pace,
});
const shape = z.strictObject({
  kind: z.string().regex(/^[a-z][a-z0-9-]{0,63}$/, 'must be lower-case letters, digits and hyphens'),
  opener: typeName,
  schemas,
  events: z.array(typeName).min(1),
  rules: z
    .record(z.string(), rules)
    .refine(all => Object.keys(all).length > 0, 'must have a version, such as { 1: … }')
    .refine(
      all => Object.keys(all).every(key => /^[1-9]\d{0,5}$/.test(key)),
      'must be numbered from 1, such as { 1: … }',
    ),
  view: callable.optional(),
  describe: callable.optional(),
  members: callable.optional(),
  pace,
});

/** What must differ between any two kinds of stream. */
type Names = Pick<EventSchema, 'kind' | 'opener' | 'firstEvent'>;

/** Refuses a program's definition that could store what can never be replayed, or be taken for another game. */
export function checkDefinitions(builtIn: readonly Names[], given: readonly GameDefinition[]): void {
  if (!Array.isArray(given as unknown))
    throw new ScorebookError('definition.invalid', 'games must be a list of definitions.');
  given.forEach((definition, index) => {
    const [fault] = shape.safeParse(definition).success
      ? faultsOf(definition, [...builtIn, ...given.slice(0, index)])
      : [explain(shape, definition)];
    if (fault === undefined) return;
    const which = typeof definition?.kind === 'string' ? `of ${definition.kind}` : `games[${index}]`;
    throw new ScorebookError('definition.invalid', `The definition ${which} cannot be used: ${fault}.`);
  });
}

function* faultsOf(definition: GameDefinition, others: readonly Names[]): Iterable<string> {
  const { kind, opener, events } = definition;
  if (kind === 'unknown') yield 'that kind is kept for games that cannot be read';
  for (const other of others) {
    if (other.kind === kind) yield 'there is already a game of that kind';
    if (other.opener === opener) yield `its opener ${opener} already creates a game of ${other.kind}`;
    if (other.firstEvent && events.includes(other.firstEvent))
      yield `${other.firstEvent} begins a game of ${other.kind}`;
  }
  for (const type of events) if (Object.hasOwn(officialEvents, type)) yield `Scorebook supplies the event ${type}`;
  for (const [version, each] of versionsOf(definition)) yield* faultsOfVersion(definition, version, each);
}

function* faultsOfVersion(definition: GameDefinition, version: number, each: Rules): Iterable<string> {
  const own = each.schemas ?? definition.schemas;
  const tick = (each.pace ?? definition.pace)?.tick;
  const types = own.map(typeOf);
  if (!types.includes(definition.opener)) yield `its opener ${definition.opener} has no schema`;
  if (tick && !types.includes(tick.type)) yield `its tick ${tick.type} has no schema`;
  for (const [index, type] of types.entries()) {
    if (types.indexOf(type) < index) yield `${type} has two schemas`;
    if (officialCommands.some(official => typeOf(official) === type)) yield `Scorebook supplies the command ${type}`;
  }
  yield* own.flatMap(unrecordable);
  try {
    if (!(each.scores(each.initial) instanceof Map)) yield `rules.${version}.scores must give a Map of scores by name`;
  } catch (error) {
    yield `rules.${version}.scores fails on the initial state (${messageOf(error)})`;
  }
}

/** An audit parses a recorded command again, so parsing must give JSON of the same shape. */
function unrecordable(schema: CommandSchema): string[] {
  try {
    z.toJSONSchema(schema);
    return [];
  } catch (error) {
    return [`${typeOf(schema)} cannot be recorded as JSON (${messageOf(error)})`];
  }
}

function literalOf(schema: unknown): unknown {
  return schema instanceof z.ZodLiteral && schema.def.values.length === 1 ? schema.def.values[0] : undefined;
}
