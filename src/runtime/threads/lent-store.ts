import { setTimeout as sleep } from 'node:timers/promises';
import type { CommitListener, EventStore, FeedPage, Page } from '../../store/event-store.js';
import { Listeners } from '../../store/listeners.js';
import { pagesAtOnce, readSome } from '../../store/subscriptions.js';

/** A store as calls that another thread can make. They keep no place, so a thread may be stopped between any two. */
export type StoreCalls = Pick<EventStore, 'append' | 'endCursor' | 'getMetadata' | 'swapMetadata' | 'listMetadata'> & {
  read(game: string, from: number): Promise<readonly Page[]>;
  feed(cursor: string | undefined): Promise<readonly FeedPage[]>;
  games(prefix: string | undefined): Promise<string[]>;
  /** Waits for commits, and gives the games that have grown since the last call. */
  grown(): Promise<(string | undefined)[]>;
  stopListening(): void;
};

const mostGamesToName = 5000;
const pauseMs = 10;

/** `betweenPages` is awaited wherever a long read goes on. */
export function lend(store: EventStore, betweenPages?: (pages: number) => Promise<void>): StoreCalls {
  const grown = new Set<string | undefined>();
  let wake = (): void => {};
  let stop: (() => void) | undefined;
  return {
    append: (...args) => store.append(...args),
    endCursor: () => store.endCursor(),
    getMetadata: name => store.getMetadata(name),
    swapMetadata: (...args) => store.swapMetadata(...args),
    listMetadata: prefix => store.listMetadata(prefix),
    async read(game, from) {
      const pages = await readSome(store.read(game, from));
      if (pages.length === pagesAtOnce) await betweenPages?.(pagesAtOnce);
      return pages;
    },
    feed: cursor => readSome(store.feed(cursor)),
    async games(prefix) {
      const games: string[] = [];
      for await (const page of store.games(prefix)) games.push(...page);
      return games;
    },
    async grown() {
      stop ??= store.onCommit(game => {
        grown.add(grown.size < mostGamesToName ? game : undefined);
        wake();
      });
      if (grown.size === 0) await new Promise<void>(resolve => (wake = resolve));
      const games = [...grown];
      grown.clear();
      return games;
    },
    stopListening() {
      stop?.();
      stop = undefined;
      wake();
    },
  };
}

/** The store that those calls stand for. Closing it leaves the owner's open. */
export function borrow(owner: StoreCalls): EventStore {
  const listeners = new Listeners((tell: CommitListener) => {
    let listening = true;
    void (async () => {
      // oxlint-disable-next-line no-unmodified-loop-condition -- The returned function ends it.
      for (; listening; await sleep(pauseMs)) for (const game of await owner.grown()) tell(game);
    })();
    return () => {
      listening = false;
      owner.stopListening();
    };
  });
  return {
    append: (...args) => owner.append(...args),
    endCursor: () => owner.endCursor(),
    getMetadata: name => owner.getMetadata(name),
    swapMetadata: (...args) => owner.swapMetadata(...args),
    listMetadata: prefix => owner.listMetadata(prefix),
    read: (game, from) =>
      paged(
        from,
        next => owner.read(game, next),
        (next, page) => next + page.length,
      ),
    feed: after =>
      paged(
        after,
        cursor => owner.feed(cursor),
        (_, page) => page.cursor,
      ),
    async *games(prefix) {
      const games = await owner.games(prefix);
      if (games.length > 0) yield games;
    },
    onCommit: listener => listeners.add(listener),
    close: async () => listeners.clear(),
  };
}

async function* paged<Place, Item>(
  start: Place,
  read: (place: Place) => Promise<readonly Item[]>,
  after: (place: Place, page: Item) => Place,
): AsyncIterable<Item> {
  for (let place = start; ;) {
    const pages = await read(place);
    yield* pages;
    if (pages.length < pagesAtOnce) return;
    place = pages.reduce(after, place);
  }
}
