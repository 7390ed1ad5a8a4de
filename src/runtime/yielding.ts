import type { History } from '../audit/history.js';
import type { FiledHistory } from '../history/file.js';
import { nextTurn } from '../io/platform.js';
import type { Page } from '../store/event-store.js';

const pageSize = 200;

/** Awaiting alone lets no timer or socket in, so work on what is already in memory would hold up live games. */
export async function* yielding<Item>(items: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item> {
  for await (const item of items) yield nextTurn(item);
}

/** A file's game in pages, as a store would give it. */
export function inPages({ game, lines }: FiledHistory): History {
  function* pages(): Iterable<Page> {
    for (let start = 0; start < lines.length; start += pageSize) yield lines.slice(start, start + pageSize);
  }
  return { game, pages: yielding(pages()) };
}
