import type { z } from 'zod';
import { explain } from '../commands/parse.js';
import { remoteActor } from '../errors/remote-actor.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { requireKnownOptions } from '../errors/unknown-option.js';

/** An argument's name and schema. The name is also its place in a route's path or query. */
export type Argument = readonly [name: string, schema: z.ZodType];

/** An operation's arguments and options, by name. */
export type Input = Readonly<Record<string, unknown>>;

/**
 * Makes the function that checks what a caller gave, whichever way it came. It runs for every command, so whatever
 * can be is worked out here. A fault in the `body` argument is `command.invalid`, and any other `query.invalid`.
 */
export function inputParser(args: readonly Argument[], options: z.ZodObject, body?: string): (given: Input) => Input {
  const optionNames = Object.keys(options.shape);
  const fields = [...args, ...Object.entries<z.ZodType>(options.shape)].map(([name, schema]) => ({
    name,
    schema,
    ifLeftOut: schema.safeParse(undefined),
  }));
  const names = new Set(fields.map(({ name }) => name));
  return given => {
    // The library hands its actor to the dispatcher apart from the input, so this one came in a request.
    if (given.actor !== undefined) throw remoteActor();
    for (const name in given) if (!names.has(name)) requireKnownOptions({ [name]: given[name] }, optionNames);
    const input: Record<string, unknown> = {};
    for (const { name, schema, ifLeftOut } of fields) {
      const parsed = given[name] === undefined ? ifLeftOut : schema.safeParse(given[name]);
      if (!parsed.success)
        throw invalid(name, schema, given[name], name === body ? 'command.invalid' : 'query.invalid');
      if (parsed.data !== undefined) input[name] = parsed.data;
    }
    return input;
  };
}

function invalid(name: string, schema: z.ZodType, value: unknown, code: string): ScorebookError {
  const isAboutAField = schema.safeParse(value).error?.issues.some(({ path }) => path.length > 0);
  return new ScorebookError(code, `${isAboutAField ? `In "${name}",` : `"${name}"`} ${explain(schema, value)}.`);
}
