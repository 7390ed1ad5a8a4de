import type { Observable } from 'rxjs';
import type { Following } from '../book/book.js';
import type { ScorebookError } from '../errors/scorebook-error.js';
import type { FeedName, FeedOptions, ItemPage } from '../projections/feed/items.js';
import { Link } from './link.js';

type Message<Item> =
  { readonly type: 'welcome'; readonly cursor: string } | ({ readonly type: 'page' } & ItemPage<Item>);

/** A feed over a socket. It asks for a page only when the last is used up, and each connection resumes after that one. */
export async function* followFeed<Item>(
  base: URL,
  feed: FeedName,
  { after: from, signal, token, onConnection, ...filter }: FeedOptions & Following,
  closed: Observable<void>,
): AsyncIterable<Item> {
  let after = from;
  let waiting: ((answer: readonly Item[]) => void) | undefined;
  let failure: ScorebookError | undefined;
  let hasEnded = signal?.aborted ?? false;
  const answer = (items: readonly Item[]): void => {
    waiting?.(items);
    waiting = undefined;
  };

  const link: Link = new Link(new URL('api/feed/socket', base), {
    hello: () => ({ type: 'hello', feed, filter, after, token }),
    message(heard) {
      const message = heard as unknown as Message<Item>;
      if (!('cursor' in message)) return;
      after = message.cursor;
      if (message.type === 'page') answer(message.items);
      else if (waiting) link.send({ type: 'next' });
    },
    state: onConnection,
    fail(error) {
      failure = error;
      answer([]);
    },
  });
  const end = (): void => {
    hasEnded = true;
    link.close();
    answer([]);
  };
  const closing = closed.subscribe(end);
  signal?.addEventListener('abort', end);
  try {
    while (!hasEnded) {
      if (failure) throw failure;
      const page = new Promise<readonly Item[]>(resolve => (waiting = resolve));
      link.send({ type: 'next' });
      for (const item of await page) if (!hasEnded) yield item;
    }
  } finally {
    end();
    closing.unsubscribe();
    signal?.removeEventListener('abort', end);
  }
}
