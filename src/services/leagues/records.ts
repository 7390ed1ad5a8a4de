import { slicesOf } from '../../concurrency/slices.js';
import type { ScorebookError } from '../../errors/scorebook-error.js';
import { isUnreadable } from '../../history/line.js';
import { readEvents } from '../../history/loader.js';
import { recordOf, type GameRecord } from '../../projections/league/game-record.js';
import type { EventStore } from '../../store/event-store.js';
import { yielding } from '../../runtime/yielding.js';

const gamesAtOnce = 32;

/** The records of those that are stored bowling games, in order. It lets other work in between batches. */
export async function readRecords(
  store: Pick<EventStore, 'read'>,
  games: readonly string[],
  onUnreadable?: (game: string, error: ScorebookError) => void,
): Promise<GameRecord[]> {
  async function read(game: string): Promise<GameRecord | undefined> {
    try {
      return recordOf(await readEvents(store, game));
    } catch (error) {
      if (!onUnreadable || !isUnreadable(error)) throw error;
      onUnreadable(game, error);
      return undefined;
    }
  }
  const records: GameRecord[] = [];
  for await (const batch of yielding(slicesOf(games, gamesAtOnce)))
    for (const record of await Promise.all(batch.map(read))) if (record) records.push(record);
  return records;
}
