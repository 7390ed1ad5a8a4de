// Which games are an official's. A game is, unless a guest sent its opener. A later game of a series is whatever its
// first game is, because whoever hosts one game may open the next.
import { isUnreadable, parseEvent } from '../../history/line.js';
import type { Database } from '../../store/sqlite/database.js';
import type { Batch } from './batches.js';

export interface Opener {
  readonly game: string;
  readonly isByGuest: boolean;
  /** The game before it in its series. */
  readonly follows: string | undefined;
}

/** A game whose first line cannot be read has none, and so is no official's. */
export function openersIn({ opened }: Batch): Opener[] {
  return [...opened].flatMap(([game, [line = '']]) => {
    try {
      const { command } = parseEvent(line, game, 0);
      if (!command) return [];
      return [
        { game, isByGuest: command.sender === 'guest', follows: command.follows && String(command.follows.game) },
      ];
    } catch (error) {
      if (isUnreadable(error)) return [];
      throw error;
    }
  });
}

/** An import may store the games of a series in any order, so this also reaches the later games that came first. */
export function saveOpener(database: Database, { game, isByGuest, follows }: Opener): void {
  if (follows !== undefined) database.run('REPLACE INTO sequels VALUES (?, ?)', follows, game);
  if (follows === undefined ? isByGuest : !database.get('SELECT 1 FROM official WHERE game = ?', follows)) return;
  database.run(
    `WITH RECURSIVE series (game) AS (SELECT ? UNION SELECT sequel FROM sequels JOIN series USING (game))
     INSERT OR IGNORE INTO official SELECT game FROM series`,
    game,
  );
}
