import { expect, onTestFinished, vi } from 'vitest';
import type { EventStore } from '../../src/store/event-store.js';
import { openStore } from '../../src/store/open.js';

export { password } from './throwaway-postgres.js';

export interface Place {
  readonly store?: string;
  readonly data?: string;
}

/** A store that is closed when the current test ends. */
export async function open({ store, data = 'unused' }: Place) {
  const opened = await openStore({ store, data });
  onTestFinished(() => opened.close());
  return opened;
}

export const line = (game: string, revision: number, note = '') =>
  JSON.stringify({ data: { note }, game, revision, type: 'Noted' });

export const lines = (game: string, from: number, count: number, note = '') =>
  Array.from({ length: count }, (_, index) => line(game, from + index, note));

export async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

export const history = async (store: EventStore, game: string, from = 0) =>
  (await collect(store.read(game, from))).flat();

export const fed = async (store: EventStore, cursor?: string) =>
  (await collect(store.feed(cursor))).flatMap(page => page.events.map(event => event.line));

export const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 25 });

/** Reads the feed only when told of a commit, so it falls behind for good if the store fails to tell. */
export function follow(store: EventStore) {
  const seen: string[] = [];
  let cursor: string | undefined;
  let reading = Promise.resolve();
  let isDue = false;
  const readOn = async () => {
    isDue = false;
    for await (const page of store.feed(cursor)) {
      seen.push(...page.events.map(event => event.line));
      cursor = page.cursor;
    }
  };
  const wake = () => {
    if (!isDue) reading = reading.then(readOn).catch(() => {});
    isDue = true;
  };
  store.onCommit(wake);
  wake();
  return seen;
}

export const expectFailure = (request: Promise<unknown>, code: string, message = /./) =>
  expect(request).rejects.toMatchObject({ name: 'ScorebookError', code, message: expect.stringMatching(message) });
