import type { FiledHistory } from '../../history/file.js';
import { allLines } from '../../history/loader.js';
import type { EventStore } from '../../store/event-store.js';
import { yielding } from '../../runtime/yielding.js';

/** Those of these histories that the store holds, whole and unchecked, one at a time. */
export async function* storedHistories(store: EventStore, games: Iterable<string>): AsyncIterable<FiledHistory> {
  for await (const game of yielding(games)) {
    const lines = await allLines(store.read(game, 0));
    if (lines.length > 0) yield { game, lines };
  }
}
