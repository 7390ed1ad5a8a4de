import type { Observable } from 'rxjs';
import { onTestFinished, vi } from 'vitest';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import type { EventStore } from '../../src/store/event-store.js';

export const perfect = Array<number>(12).fill(10);
export const signed = { by: 'Secretary', reason: 'Checked' };

/** What an Observable gives, until the current test ends. */
export function valuesOf<Value>(source: Observable<Value>) {
  const seen: Value[] = [];
  const subscription = source.subscribe(each => seen.push(each));
  onTestFinished(() => subscription.unsubscribe());
  return seen;
}

/** Reads a feed in the background until the current test ends. */
export function gather<Item>(open: (signal: AbortSignal) => AsyncIterable<Item>) {
  const leaving = new AbortController();
  const items: Item[] = [];
  const ended = (async () => {
    for await (const item of open(leaving.signal)) items.push(item);
  })();
  onTestFinished(() => (leaving.abort(), ended));
  return { items, ended, leave: () => leaving.abort() };
}

export async function first<Item>(count: number, feed: AsyncIterable<Item>) {
  const items: Item[] = [];
  for await (const item of feed) if (items.push(item) === count) break;
  return items;
}

/** Makes these calls of the store fail as in an outage, until `mend`. */
export function outage(store: EventStore, calls = ['feed', 'read', 'endCursor', 'getMetadata', 'swapMetadata']) {
  const fail = vi.fn(() => Promise.reject(new ScorebookError('store.unreachable', 'The store is down.')));
  const pages = () => ({ [Symbol.asyncIterator]: () => ({ next: fail }) });
  const spies = calls.map(call =>
    vi.spyOn(store, call as 'feed').mockImplementation((['feed', 'read'].includes(call) ? pages : fail) as never),
  );
  return { fail, mend: () => spies.forEach(spy => spy.mockRestore()) };
}

/** A game of this many events, stored at once. A reader of events asks no more of it than that it opens as bowling. */
export async function longGame(store: EventStore, game: string, events: number) {
  const line = (revision: number) =>
    JSON.stringify({ data: {}, game, revision, type: revision ? 'BallRolled' : 'BowlingStarted', v: 1 });
  await store.append(
    game,
    0,
    Array.from({ length: events }, (_, revision) => line(revision)),
  );
}
