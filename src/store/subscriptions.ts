import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { hasCode } from '../errors/scorebook-error.js';
import type { CommitListener, EventStore, FeedPage, Page } from './event-store.js';
import { pageSize } from './sql-pages.js';

const retryMs = 500;
const readsAtOnce = 32;
/** Asking for a second page is how a reader learns, at no cost, that the first was the last. */
export const pagesAtOnce = 2;

type Commit = NonNullable<Parameters<CommitListener>[1]>;
type Waker = (commit?: Commit) => void;

/** How a reader takes a game's pages. */
export interface PageConsumer<T> {
  /** The reader holds only what this has made of its pages. */
  readonly make: (page: Page, first: number) => T;
  /** Takes a commit at once, and says whether it did. That spares a reader who is up to date the cost of waking. */
  readonly offer?: (page: Page, first: number) => boolean;
}

/** The readers who follow one game, or all. */
interface Channel {
  readonly wakers: Set<Waker>;
  /** The last commit's lines, or the latest read since. Readers who keep up all ask for the same, and so share it. */
  shared?: { readonly from: number | string | undefined; readonly pages: Promise<readonly unknown[]> };
}

/**
 * Turns the store's finite reads into endless ones. A commit only wakes a reader, who then reads on from where it
 * stood. So history and live events are one path with no seam, and a reader who stops pulling costs no memory.
 */
export class Subscriptions {
  readonly #channels = new Map<string | undefined, Channel>();
  readonly #closing = new AbortController();
  readonly #oneAtATime = pLimit(1);
  /** A read holds its first page while it waits for its second. */
  readonly #fewAtATime = pLimit(readsAtOnce);
  #stopListening?: () => void;

  constructor(private readonly store: EventStore) {}

  /** A game's lines from a revision on, until the signal aborts. */
  game(game: string, from: number, signal: AbortSignal): AsyncIterable<Page> {
    return this.gameAs(game, from, signal, { make: page => page });
  }

  gameAs<T>(game: string, from: number, signal: AbortSignal, { make, offer }: PageConsumer<T>): AsyncIterable<T> {
    let next = from;
    const take = (page: Page): T => make(page, (next += page.length) - page.length);
    const pages = (): AsyncIterable<Page> => this.store.read(game, next);
    async function* rest(): AsyncIterable<T> {
      for await (const page of pages()) yield take(page);
    }
    const read = (): Promise<readonly Page[]> => this.#fewAtATime(() => readSome(pages()));
    const readOn = async (channel: Channel): Promise<T[]> => (await readShared(channel, next, read)).map(take);
    return this.#follow(game, signal, rest, pagesAtOnce, readOn, ({ revision, lines }) => {
      if (revision !== next || !offer?.(lines, revision)) return false;
      next += lines.length;
      return true;
    });
  }

  /** The events of all games from a cursor on, until the signal aborts. A reader holds one page at most. */
  all(after: string | undefined, signal: AbortSignal): AsyncIterable<FeedPage> {
    return this.allAs(after, signal, async page => page);
  }

  /**
   * The same, but a reader holds only what it has made of its page. SQLite answers without waiting, so readers take
   * turns: however many there are, a turn of the event loop serves one.
   */
  allAs<T>(after: string | undefined, signal: AbortSignal, make: (page: FeedPage) => Promise<T>): AsyncIterable<T> {
    let cursor = after;
    const pages = (): AsyncIterable<FeedPage> => this.store.feed(cursor);
    async function* rest(): AsyncIterable<T> {
      for await (const page of pages()) yield make(page);
    }
    return this.#follow(undefined, signal, rest, 1, async channel => {
      await this.#oneAtATime(() => nextTurn());
      const [page] = signal.aborted ? [] : await readShared(channel, cursor, () => readSome(pages(), 1));
      if (!page) return [];
      const made = await make(page);
      cursor = page.cursor;
      return [made];
    });
  }

  /** Ends every reader, once it has read what the store holds by now. */
  close(): void {
    this.#closing.abort();
    this.#wake(undefined);
  }

  async *#follow<T>(
    game: string | undefined,
    signal: AbortSignal,
    rest: () => AsyncIterable<T>,
    atOnce: number,
    readOn: (channel: Channel) => Promise<readonly T[]>,
    takes?: (commit: Commit) => boolean,
  ): AsyncIterable<T> {
    const ended = (): boolean => signal.aborted || this.#closing.signal.aborted;
    if (signal.aborted) return;
    let wake = (): void => {};
    let retry: NodeJS.Timeout | undefined;
    let asleep = false;
    const waker = (): void => wake();
    const hear: Waker = commit => {
      if (!(asleep && commit && takes?.(commit))) wake();
    };
    const channel = this.#join(game, hear);
    signal.addEventListener('abort', waker);
    try {
      while (!ended()) {
        // Armed before the read, so that a commit during it is not slept through.
        const woken = new Promise<void>(resolve => (wake = resolve));
        const pages = await readOn(channel).catch((error: unknown) => {
          channel.shared = undefined;
          if (!hasCode(error, 'store.unreachable')) throw error;
          retry = setTimeout(waker, retryMs);
          return [];
        });
        for (const page of pages) yield page;
        asleep = true;
        if (pages.length < atOnce) await woken;
        asleep = false;
        clearTimeout(retry);
      }
      if (!signal.aborted) yield* rest();
    } catch (error) {
      // A reader who is leaving anyway has no use for the news that the store is gone.
      if (!ended()) throw error;
    } finally {
      signal.removeEventListener('abort', waker);
      this.#leave(game, channel, hear);
    }
  }

  #join(game: string | undefined, waker: Waker): Channel {
    this.#stopListening ??= this.store.onCommit((grown, commit) => this.#wake(grown, commit));
    const channel: Channel = this.#channels.get(game) ?? { wakers: new Set() };
    this.#channels.set(game, channel);
    channel.wakers.add(waker);
    return channel;
  }

  #leave(game: string | undefined, channel: Channel, waker: Waker): void {
    channel.wakers.delete(waker);
    if (channel.wakers.size === 0) this.#channels.delete(game);
    if (this.#channels.size > 0) return;
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  #wake(...[game, commit]: Parameters<CommitListener>): void {
    const channels =
      game === undefined ? this.#channels.values() : [this.#channels.get(game), this.#channels.get(undefined)];
    for (const channel of channels) {
      if (!channel) continue;
      const isPage = commit !== undefined && commit.lines.length <= pageSize;
      channel.shared = isPage ? { from: commit.revision, pages: Promise.resolve([commit.lines]) } : undefined;
      for (const waker of channel.wakers) waker(isPage ? commit : undefined);
    }
  }
}

function readShared<T>(
  channel: Channel,
  from: number | string | undefined,
  read: () => Promise<readonly T[]>,
): Promise<readonly T[]> {
  if (!channel.shared || channel.shared.from !== from) channel.shared = { from, pages: read() };
  return channel.shared.pages as Promise<readonly T[]>;
}

export async function readSome<T>(source: AsyncIterable<T>, atOnce = pagesAtOnce): Promise<readonly T[]> {
  const pages: T[] = [];
  for await (const page of source) if (pages.push(page) === atOnce) break;
  return pages;
}
