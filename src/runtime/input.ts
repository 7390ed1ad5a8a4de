import type { z } from 'zod';
import { explain } from '../commands/parse.js';
import { remoteActor } from '../errors/remote-actor.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { requireKnownOptions } from '../errors/unknown-option.js';
import type { Operation } from './operation.js';

/** An operation's arguments and options, by name. */
export type Input = Readonly<Record<string, unknown>>;

/** Checks what a caller gave, whichever way it came. */
export function parseInput({ args, options, http }: Operation, given: Input): Input {
  const others = { ...given };
  const input: Record<string, unknown> = {};
  for (const [name, schema] of args) {
    input[name] = parseValue(name, schema, given[name], name === http?.body ? 'command.invalid' : 'query.invalid');
    delete others[name];
  }
  return Object.assign(input, parseOptions(options, others));
}

export function parseOptions<Schema extends z.ZodObject>(schema: Schema, given: Input): z.output<Schema> {
  // The library hands its actor to the dispatcher apart from the input, so this one came in a request.
  if (given.actor !== undefined) throw remoteActor();
  requireKnownOptions(given, Object.keys(schema.shape));
  const options: Record<string, unknown> = {};
  for (const [name, each] of Object.entries<z.ZodType>(schema.shape)) {
    const value = parseValue(name, each, given[name], 'query.invalid');
    if (value !== undefined) options[name] = value;
  }
  return options as z.output<Schema>;
}

function parseValue(name: string, schema: z.ZodType, value: unknown, code: string): unknown {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const isAboutAField = parsed.error.issues.some(({ path }) => path.length > 0);
  throw new ScorebookError(code, `${isAboutAField ? `In "${name}",` : `"${name}"`} ${explain(schema, value)}.`);
}
