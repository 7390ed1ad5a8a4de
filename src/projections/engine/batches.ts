import { categoryOf } from '../../history/streams.js';
import type { FeedLine, FeedPage } from '../../store/event-store.js';
import type { Written } from './game-fold.js';

/** A stretch of the feed, which the read models save in one commit. */
export interface Batch {
  /** The lines of the games that open in it, which need not be read again. */
  readonly opened: Map<string, string[]>;
  /** The same for those that this process wrote, and that have not grown since. They are not in `opened`. */
  readonly written: Map<string, string[]>;
  readonly lastLines: Map<string, string>;
  last: FeedLine;
}

const eventsInBatch = 4000;
const eventsInPlay = 128;
// A canonical line ends with its revision, its type and its format.
const isFirst = (line: string): boolean => line.startsWith('"revision":0,', line.lastIndexOf('"revision":'));

export async function* inBatches(feed: AsyncIterable<FeedPage>, written?: Written): AsyncIterable<Batch> {
  let batch: Batch | undefined;
  let size = 0;
  for await (const { events } of feed) {
    for (const event of events) {
      const { game, line } = event;
      batch ??= { opened: new Map(), written: new Map(), lastLines: new Map(), last: event };
      batch.last = event;
      if (categoryOf(game) !== 'game') continue;
      if (!batch.lastLines.has(game) && isFirst(line)) batch.opened.set(game, []);
      batch.opened.get(game)?.push(line);
      batch.lastLines.set(game, line);
    }
    size += events.length;
    if (!batch || size < eventsInBatch) continue;
    // The games that wrote last are likely to go on. They are read whole, or they would be folded and saved twice.
    for (const { game } of events.slice(-eventsInPlay)) batch.opened.delete(game);
    yield partWritten(batch, written);
    batch = undefined;
    size = 0;
  }
  if (batch) yield partWritten(batch, written);
}

function partWritten(batch: Batch, written: Written | undefined): Batch {
  for (const [game, lines] of batch.opened) {
    if (written?.(game)?.revision !== lines.length - 1) continue;
    batch.opened.delete(game);
    batch.written.set(game, lines);
  }
  return batch;
}
