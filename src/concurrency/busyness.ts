import { performance, type EventLoopUtilization } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const sampleMs = 250;
const longestWaitMs = 60;
const shares = { calm: 0.3, full: 0.6 };

let sampled: { readonly at: number; readonly use: EventLoopUtilization; readonly waitMs: number } | undefined;

/**
 * How long what is not urgent may wait: a long read's next page, or news of other people's moves, which then share a
 * write. It is nothing while this thread has time to spare, and grows with the share of the time
 * that it is busy.
 */
export function mayWaitMs(): number {
  const at = performance.now();
  if (!sampled || at - sampled.at > sampleMs) {
    const use = performance.eventLoopUtilization();
    const busy = sampled ? performance.eventLoopUtilization(use, sampled.use).utilization : 0;
    const share = Math.min(1, Math.max(0, (busy - shares.calm) / (shares.full - shares.calm)));
    sampled = { at, use, waitMs: Math.round(share * longestWaitMs) };
  }
  return sampled.waitMs;
}

/** Reading a page holds this thread for a moment, and play comes first. */
export async function giveWay(): Promise<void> {
  const waitMs = mayWaitMs();
  if (waitMs > 0) await sleep(waitMs);
}
