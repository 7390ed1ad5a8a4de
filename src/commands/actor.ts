import { ScorebookError } from '../errors/scorebook-error.js';
import { title } from './fields.js';
import { explain } from './parse.js';

/** An actor as a history holds it: one line of a person's text, of up to 120 characters. */
export function parseActor(given: unknown): string | undefined {
  if (given === undefined) return undefined;
  const parsed = title.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ScorebookError('command.invalid', `"actor" ${explain(title, given)}.`);
}
