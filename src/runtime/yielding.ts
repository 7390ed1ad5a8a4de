import type { History } from '../audit/history.js';
import { slicesOf } from '../concurrency/slices.js';
import type { FiledHistory } from '../history/file.js';
import { nextTurn } from '../io/platform.js';

const pageSize = 200;

/** Awaiting alone lets no timer or socket in, so work on what is already in memory would hold up live games. */
export async function* yielding<Item>(items: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item> {
  for await (const item of items) yield nextTurn(item);
}

/** A file's game in pages, as a store would give it. */
export function inPages({ game, lines }: FiledHistory): History {
  return { game, pages: yielding(slicesOf(lines, pageSize)) };
}
