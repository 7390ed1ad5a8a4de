import { defer, retry, throwError, timer, type MonoTypeOperatorFunction, type Observable } from 'rxjs';
import { isTransient } from '../../client/retry.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';

const retryMs = 1000;

/** Whether a failure is of the line, the server or a rate, and so says nothing of what was asked. */
export function mayPass(error: unknown): boolean {
  if (!(error instanceof ScorebookError)) return false;
  return isTransient(error) || (/^(limit|server|store)\./.test(error.code) && !hasCode(error, 'limit.events'));
}

/** A socket that has never been open gives up after a few tries. This tries on until the server is back. */
export function throughOutages<Item>(): MonoTypeOperatorFunction<Item> {
  return retry({ delay: (error: unknown) => (isTransient(error) ? timer(retryMs) : throwError(() => error)) });
}

/** For a screen, which has nobody to read of a failure or to reload it. */
export function throughAnyFailure<Item>(): MonoTypeOperatorFunction<Item> {
  return retry({ delay: retryMs });
}

/** Asks again for as long as the failure may pass. */
export function untilAnswered<Answer>(ask: () => Promise<Answer>): Observable<Answer> {
  return defer(ask).pipe(
    retry({ delay: (error: unknown) => (mayPass(error) ? timer(retryMs) : throwError(() => error)) }),
  );
}
