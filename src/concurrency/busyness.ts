import { performance, type EventLoopUtilization } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';

const sampleMs = 250;
const longestWaitMs = 60;
const shares = { calm: 0.3, full: 0.6 };

let sampled: { readonly at: number; readonly use: EventLoopUtilization; readonly busy: number } | undefined;

/** The share of the time, from 0 to 1, that this thread has lately been busy. */
export function busyShare(): number {
  const at = performance.now();
  if (!sampled || at - sampled.at > sampleMs) {
    const use = performance.eventLoopUtilization();
    sampled = { at, use, busy: sampled ? performance.eventLoopUtilization(use, sampled.use).utilization : 0 };
  }
  return sampled.busy;
}

/** How far a measure has come from calm to full, from 0 to 1. */
export function levelOf(measure: number, { calm, full }: { readonly calm: number; readonly full: number }): number {
  return Math.min(1, Math.max(0, (measure - calm) / (full - calm)));
}

/**
 * How long what is not urgent may wait: a long read's next page, or news of other people's moves, which then share a
 * write. It is nothing while this thread has time to spare, and grows with the share of the time that it is busy.
 */
export function mayWaitMs(): number {
  return Math.round(levelOf(busyShare(), shares) * longestWaitMs);
}

/** While people play, all long reads together get one page in this time, which is a tenth of it or less. */
const pageEveryMs = 15;
const playingMs = 2000;
let [playedAt, nextPageAt] = [-Infinity, 0];

/** Says that a player is waiting for an answer from this thread, as others soon will be. */
export function notePlay(): void {
  playedAt = performance.now();
}

/**
 * Waits before a long read's next pages. Each holds this thread for a moment, and then another that compresses or
 * audits it, and play comes first.
 */
export async function giveWay(pages = 1): Promise<void> {
  const now = performance.now();
  let waitMs = mayWaitMs();
  if (now - playedAt < playingMs) {
    waitMs = Math.max(waitMs, nextPageAt - now);
    nextPageAt = Math.max(now, nextPageAt) + pages * pageEveryMs;
  }
  if (waitMs > 0) await sleep(waitMs);
}
