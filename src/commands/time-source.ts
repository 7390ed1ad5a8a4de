import { ScorebookError } from '../errors/scorebook-error.js';

/** The wall time and the timers that a book goes by. A test gives its own, to play a match out at once. */
export interface TimeSource {
  /** Milliseconds since 1970, as `Date.now` gives them. */
  now(): number;
  /** The callback's promise settles once all that was due is stored, and the next timer is set. */
  setTimeout(callback: () => Promise<void>, ms: number): unknown;
  clearTimeout(timer: unknown): void;
}

const systemTime: TimeSource = {
  now: () => Date.now(),
  setTimeout: (callback, ms) => setTimeout(() => void callback(), ms),
  clearTimeout: (timer: NodeJS.Timeout) => clearTimeout(timer),
};

export function timeSourceOf(clock: boolean | TimeSource | undefined): TimeSource {
  if (typeof clock !== 'object' || clock === null) return systemTime;
  const missing = (['now', 'setTimeout', 'clearTimeout'] as const).find(name => typeof clock[name] !== 'function');
  if (missing)
    throw new ScorebookError(
      'clock.invalid',
      `A clock needs now, setTimeout and clearTimeout; this one has no ${missing}.`,
    );
  return clock;
}
