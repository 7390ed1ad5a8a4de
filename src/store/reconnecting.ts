import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { hasCode } from '../errors/scorebook-error.js';

/** How long a server may stay silent before it counts as unreachable. */
export const patienceMs = 3000;

export const heartbeatEveryMs = 2000;
const reconnectEveryMs = 500;

const isOutage = (error: unknown): boolean => hasCode(error, 'store.unreachable');
const briefly = { retries: Infinity, factor: 1, minTimeout: 100, maxRetryTime: 1000 };

/** Repeats a request for a second from its first failure, while the server is unreachable. It must be safe to repeat. */
export function retrying<Result>(request: () => Promise<Result>): Promise<Result> {
  return request().catch((first: unknown) => {
    if (!isOutage(first)) throw first;
    // The first try may have been stored unheard, so a later refusal must not pass for "nothing was stored".
    return pRetry(request, { ...briefly, shouldRetry: ({ error }) => isOutage(error) }).catch(() =>
      Promise.reject(first),
    );
  });
}

/** One connection that hears of commits. */
export interface Watch {
  /** Connects and starts to listen. */
  start(): Promise<unknown>;
  /** Fails if the server has gone silent, which looks no different from a store that nobody writes. */
  heartbeat(): Promise<unknown>;
  readonly heartbeatEveryMs?: number;
  end(): void;
}

/**
 * Keeps a watch open until the returned function is called. `missed` is called whenever a commit may have gone unheard.
 */
export function keepWatching(open: (lost: () => void) => Watch, missed: () => void): () => void {
  let stopped = false;
  let stop: () => void;
  const connect = (): void => {
    const over = new AbortController();
    let watch: Watch | undefined;
    const lost = (): void => {
      if (over.signal.aborted) return;
      over.abort();
      watch?.end();
      if (stopped) return;
      const timer = setTimeout(connect, reconnectEveryMs);
      stop = () => clearTimeout(timer);
      missed();
    };
    const run = async (): Promise<never> => {
      watch = open(lost);
      await watch.start();
      if (!over.signal.aborted) missed();
      for (;;) {
        await sleep(watch.heartbeatEveryMs ?? heartbeatEveryMs, undefined, { signal: over.signal });
        await watch.heartbeat();
      }
    };
    stop = lost;
    run().catch(lost);
  };
  connect();
  return () => {
    stopped = true;
    stop();
  };
}
