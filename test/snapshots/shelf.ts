import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openContainer } from '../../src/container.js';
import type { Scorebook } from '../../src/index.js';
import { scorebookOver } from '../../src/library/scorebook.js';
import type { EventStore } from '../../src/store/event-store.js';
import { openStore } from '../../src/store/open.js';
import type { SnapshotSettings } from '../../src/store/snapshot-folder.js';
import { scratchFolder } from '../scratch.js';

type Options = Omit<Parameters<typeof openContainer>[0], 'store'>;
type Use<Result> = (book: Scorebook) => Promise<Result>;

/** A snapshot for about every sixth event of a game, and for a league of two games. */
export const often = { build: 'this', spacing: 2000 } satisfies SnapshotSettings;

/** A store and a data folder, with a new book for each use, as each call of the terminal has. */
export async function openShelf(url = ':memory:', data = scratchFolder()) {
  const store = await openStore({ store: url, data });
  onTestFinished(() => store.close());
  const folder = join(data, 'snapshots');
  const shelf = {
    store,
    data,
    folder,
    files: () => (existsSync(folder) ? readdirSync(folder).sort() : []),
    /** The streams that the last book with snapshots read from their first line to their last. */
    replayed: new Set<string>(),
    fresh<Result>(use: Use<Result>, options: Options = {}) {
      shelf.replayed = new Set();
      return within(lend(store, shelf.replayed), { data, snapshots: often, ...options }, use);
    },
    /** The same with no snapshots at all. */
    plain: <Result>(use: Use<Result>, options: Options = {}) =>
      within(lend(store, new Set()), { inMemory: true, ...options }, use),
  };
  return shelf;
}

export type Shelf = Awaited<ReturnType<typeof openShelf>>;

async function within<Result>(store: EventStore, options: Options, use: Use<Result>) {
  const book = scorebookOver(await openContainer({ store, clock: false, secret: 's'.repeat(32), ...options }));
  return use(book).finally(() => book.close());
}

/** It gives pages of two lines, so that a short game can stand for a long one. */
function lend(store: EventStore, replayed: Set<string>): EventStore {
  return {
    async *read(stream, from) {
      let next = from;
      for await (const page of store.read(stream, from)) {
        for (let start = 0; start < page.length; start += 2) yield page.slice(start, start + 2);
        next += page.length;
      }
      // The loader begins again after its first look at the disk.
      if (from <= 2 && next > from) replayed.add(stream);
    },
    append: (...args) => store.append(...args),
    feed: cursor => store.feed(cursor),
    endCursor: () => store.endCursor(),
    games: prefix => store.games(prefix),
    onCommit: listener => store.onCommit(listener),
    getMetadata: name => store.getMetadata(name),
    swapMetadata: (...args) => store.swapMetadata(...args),
    listMetadata: prefix => store.listMetadata(prefix),
    async close() {},
  };
}
