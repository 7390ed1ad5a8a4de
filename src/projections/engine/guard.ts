// What stands between the engine and a program's projection, so that a mistake in one shows, and reaches no other.
import { inspect } from 'node:util';
import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { copyOf } from '../../io/json.js';
import type { GameView } from '../projection.js';
import type { ProjectionDefinition, Row, UnreadableGame } from './definition.js';

/** A projection's own state of one game, or why it has none. Before the first event it is undefined. */
type Guarded = { readonly state: unknown } | { readonly failure: string } | undefined;

const deepest = 64;

/**
 * The same projection, which works on its own copies of views and events, gives only what can be stored, and fails
 * only with `projection.failed`.
 */
export function guard(own: ProjectionDefinition): ProjectionDefinition {
  const failed = (what: string, cause?: unknown): ScorebookError =>
    new ScorebookError('projection.failed', `The projection "${own.name}" ${what}`, { cause });

  function rowsOf(game: string, make: () => unknown): Row[] {
    try {
      return checkRows(atOnce('rows', make()), own.labels ?? []);
    } catch (error) {
      throw failed(`failed on game ${game}: ${sentenceOf(error)}`, error);
    }
  }

  function evolve(before: Guarded, event: Recorded): Guarded {
    if (before && 'failure' in before) return before;
    try {
      const state = atOnce('evolve', own.evolve?.(before ? before.state : structuredClone(own.initial), copyOf(event)));
      if (state === undefined) throw new TypeError('evolve must return the next state');
      return { state };
    } catch (error) {
      return { failure: `failed on game ${event.game} at revision ${event.revision}: ${sentenceOf(error)}` };
    }
  }

  return {
    ...own,
    initial: undefined,
    ...(own.evolve && { evolve }),
    rows(view: GameView, guarded: Guarded) {
      if (guarded && 'failure' in guarded) throw failed(guarded.failure);
      return rowsOf(view.game, () => own.rows(copyOf(view), guarded?.state));
    },
    unreadable(game: UnreadableGame) {
      if (!own.unreadable) throw failed(`cannot count game ${game.game}, which cannot be read: ${game.problem}`);
      return rowsOf(game.game, () => own.unreadable?.(game));
    },
    total(values, key) {
      try {
        // The values are kept for the next time that the key is totalled.
        const total = atOnce('total', own.total(values.map(frozen), key));
        requireJson(total, 'the total');
        return total;
      } catch (error) {
        throw failed(`failed to total the key ${JSON.stringify(key)}: ${sentenceOf(error)}`, error);
      }
    },
  };
}

function atOnce(name: string, result: unknown): unknown {
  if (!(result instanceof Promise)) return result;
  // A rejection that nobody handles would end the process.
  result.catch(() => {});
  throw new TypeError(`${name} must be synchronous, but gave a promise`);
}

function checkRows(rows: unknown, declared: readonly string[]): Row[] {
  if (!Array.isArray(rows)) throw new TypeError(`rows must return a list of { key, value }, not ${nameOf(rows)}`);
  for (const row of rows as unknown[]) {
    const { key, value, labels } = Object(row) as Row;
    requireText(key, "a row's key");
    requireJson(value, "a row's value");
    if (!isPlain(labels ?? {})) throw new TypeError(`a row's labels must be a plain object, not ${nameOf(labels)}`);
    for (const [name, label] of Object.entries(labels ?? {})) {
      if (!declared.includes(name)) throw new TypeError(`the label "${name}" is not among the projection's labels`);
      if (label !== undefined && label !== null) requireText(label, `the label "${name}"`);
    }
  }
  return rows as Row[];
}

function requireText(text: unknown, what: string): void {
  if (typeof text !== 'string') throw new TypeError(`${what} must be text, not ${nameOf(text)}`);
  if (/[\0\p{Cs}]/u.test(text)) throw new TypeError(`${what} must not hold a NUL or half of a character`);
}

/** `JSON.stringify` would turn NaN into null and a Map into `{}` without a word. */
function requireJson(value: unknown, what: string): void {
  const fault = faultIn(value, deepest);
  if (!fault) return;
  const place =
    fault.path.length > 0 ? `holds ${fault.found} at ${fault.path.slice(0, 6).join('.')}` : `is ${fault.found}`;
  throw new TypeError(`${what} must be plain JSON, but ${place}`);
}

function faultIn(value: unknown, depthLeft: number): { path: string[]; found: string } | undefined {
  if (value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)) return;
  if (!isPlain(value)) return { path: [], found: nameOf(value) };
  if (depthLeft === 0) return { path: [], found: 'a loop' };
  for (const name in value) {
    // JSON leaves out a field that is undefined, which reads back the same.
    if (value[name] === undefined && !Array.isArray(value)) continue;
    const fault = faultIn(value[name], depthLeft - 1);
    if (fault) return { ...fault, path: [name, ...fault.path] };
  }
  return undefined;
}

function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return Array.isArray(value) || prototype === Object.prototype || prototype === null;
}

function nameOf(value: unknown): string {
  if (typeof value === 'number' || value === undefined || value === null) return String(value);
  return `a value of type ${(Object(value) as object).constructor?.name ?? 'Object'}`;
}

function sentenceOf(error: unknown): string {
  // Anything can be thrown, and not everything can be turned into text.
  const message: unknown = error instanceof Error ? error.message : error;
  return (typeof message === 'string' ? message : inspect(message, { breakLength: Infinity })).replace(/\.?$/, '.');
}

function frozen<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const name in value) frozen(value[name]);
  return Object.freeze(value);
}
