import type { Options } from 'p-retry';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';

/** How often a request, or a socket that has never been open, is tried before its failure is reported. */
export const attempts = 5;

const passing = ['server.unreachable', 'server.stopping', 'store.unreachable', 'game.contended'];

export function isTransient(error: unknown): boolean {
  return hasCode(error, ...passing);
}

export const retryPolicy: Options = {
  retries: attempts - 1,
  minTimeout: 70,
  randomize: true,
  shouldRetry: ({ error }) => isTransient(error),
};

/** A socket's pause doubles up to two seconds, and is spread so that a server's clients do not all return at once. */
export function pauseAfter(failures: number): number {
  return Math.min(2000, 50 * 2 ** failures) * (0.75 + Math.random() / 2);
}

export function unreachable(url: URL, reason: string): ScorebookError {
  return new ScorebookError('server.unreachable', `No Scorebook server answers at ${url.host}: ${reason}.`);
}
