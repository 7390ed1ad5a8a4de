import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '../errors.js';

/** How long a server may stay silent before it counts as unreachable. */
export const patienceMs = 3000;

const retryForMs = 1000;
const retryEveryMs = 100;
const reconnectEveryMs = 500;
const heartbeatEveryMs = 2000;

/** Repeats a request for a moment while the server is unreachable. The request must be safe to repeat. */
export async function retrying<Result>(request: () => Promise<Result>): Promise<Result> {
  let outage: { readonly error: unknown; readonly until: number } | undefined;
  for (; ; await sleep(retryEveryMs)) {
    try {
      return await request();
    } catch (error) {
      // An earlier try may have been stored unheard, so a later refusal must not pass for "nothing was stored".
      if (!hasCode(error, 'store.unreachable')) throw outage?.error ?? error;
      if (outage && performance.now() > outage.until) throw error;
      outage ??= { error, until: performance.now() + retryForMs };
    }
  }
}

/** One connection that hears of commits. */
export interface Watch {
  /** Connects and starts to listen. */
  start(): Promise<unknown>;
  /** Fails if the server has gone silent, which looks no different from a store that nobody writes. */
  heartbeat(): Promise<unknown>;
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
        await sleep(heartbeatEveryMs, undefined, { signal: over.signal });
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
