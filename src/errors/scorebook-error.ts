import type { Refusal } from '../domain/decider.js';
import type { Question } from './question.js';

/**
 * A failure that a person can act on. `code` is stable and namespaced, such as `bowling.too-many-pins` or
 * `store.unreachable`; `message` is a sentence that names the cause and the place.
 */
export class ScorebookError extends Error {
  override readonly name = 'ScorebookError';
  /** What a person must settle before the call can succeed. */
  declare readonly questions?: readonly Question[];

  constructor(
    readonly code: string,
    message: string,
    { questions, ...options }: ErrorOptions & { readonly questions?: readonly Question[] | undefined } = {},
  ) {
    super(message, options);
    if (questions?.length) this.questions = questions;
  }
}

/** The rules' refusal, which is a value, as an error to throw. */
export function refused({ code, message }: Refusal): ScorebookError {
  return new ScorebookError(code, message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: readonly string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Whether the fault lies with one request. A store's failure, or a bug, would meet the next request too. */
export function isRefused(error: unknown): error is ScorebookError {
  return error instanceof ScorebookError && !error.code.startsWith('store.');
}
