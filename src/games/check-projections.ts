import { z } from 'zod';
import { explain } from '../commands/parse.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { kindsOf, type ProjectionDefinition } from '../projections/engine/definition.js';

const callable = z.custom(value => typeof value === 'function', 'must be a function');
const source = z.union([z.string(), z.looseObject({ kind: z.string() })]);
const shape = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]{0,63}$/, 'must be lower-case letters, digits and hyphens, such as spare-rates'),
  version: z.int().min(1),
  kind: z.union([source, z.array(source).min(1)]).optional(),
  labels: z.array(z.string().min(1)).max(16).optional(),
  includeVoid: z.boolean().optional(),
  initial: z.unknown().optional(),
  evolve: callable.optional(),
  rows: callable,
  unreadable: callable.optional(),
  total: callable,
});

/** Refuses a program's projection that cannot be used, naming what is wrong. `kinds` are the games that are defined. */
export function checkProjections(given: readonly ProjectionDefinition[], kinds: readonly string[]): void {
  if (!Array.isArray(given as unknown)) {
    throw new ScorebookError('definition.invalid', 'projections must be a list of definitions.');
  }
  given.forEach((projection, index) => {
    const [fault] = shape.safeParse(projection).success
      ? faultsOf(projection, given.slice(0, index), kinds)
      : [explain(shape, projection)];
    if (fault === undefined) return;
    const which = typeof projection?.name === 'string' ? JSON.stringify(projection.name) : `projections[${index}]`;
    throw new ScorebookError('definition.invalid', `The projection ${which} cannot be used: ${fault}.`);
  });
}

function* faultsOf(
  projection: ProjectionDefinition,
  others: readonly ProjectionDefinition[],
  kinds: readonly string[],
): Iterable<string> {
  const { name, labels = [], initial } = projection;
  if (others.some(other => other.name === name)) yield 'there is already a projection of that name';
  for (const kind of kindsOf(projection) ?? []) {
    if (!kinds.includes(kind)) yield `there is no kind of game "${kind}" here, only ${[...new Set(kinds)].join(', ')}`;
  }
  for (const [index, label] of labels.entries()) {
    if (label === 'key' || label === 'game') yield `every row has a ${label} already, so it cannot be a label`;
    if (label in Object.prototype) yield `every object has a "${label}" already, so it cannot be a label`;
    if (labels.indexOf(label) < index) yield `it has the label "${label}" twice`;
  }
  if (initial !== undefined && !projection.evolve) yield 'it has an initial state but no evolve';
  if (initial === undefined && projection.evolve) yield 'it has evolve but no initial state';
  try {
    structuredClone(initial);
  } catch {
    yield 'its initial state must be data, which can be copied for each game';
  }
}
