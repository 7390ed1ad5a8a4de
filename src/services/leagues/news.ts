import { hasCode } from '../../errors/scorebook-error.js';
import type { EventStore } from '../../store/event-store.js';

/** What the store's feed holds after a cursor. */
export interface News {
  readonly grown: ReadonlySet<string>;
  readonly cursor: string | undefined;
  /** In characters. */
  readonly size: number;
}

/**
 * Undefined where reading a league of so many games anew is the only way, as when the cursor is not this store's, or
 * the shorter one, as after a week of Tetris.
 */
export async function newsAfter(
  store: EventStore,
  after: string | undefined,
  games: number,
): Promise<News | undefined> {
  const grown = new Set<string>();
  let [cursor, size, patience] = [after, 0, 5000 + 10 * games];
  try {
    for await (const page of store.feed(after)) {
      if ((patience -= page.events.length) < 0) return undefined;
      for (const { game, line } of page.events) {
        grown.add(game);
        size += line.length;
      }
      cursor = page.cursor;
    }
  } catch (error) {
    if (hasCode(error, 'store.invalid-cursor')) return undefined;
    throw error;
  }
  return { grown, cursor, size };
}
