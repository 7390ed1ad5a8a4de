// Which games are an official's, and which were started by someone known: an official or a member. A later game of a
// series is whatever its first game is, because whoever hosts one game may open the next.
import { isUnreadable, parseEvent } from '../../history/line.js';
import type { Database } from '../../store/sqlite/database.js';
import type { Batch } from './batches.js';

export interface Opener {
  readonly game: string;
  readonly by: { readonly official: boolean; readonly known: boolean };
  /** The game before it in its series. */
  readonly follows: string | undefined;
}

/** A game whose first line cannot be read has none, and so is no official's. */
export function openersIn({ opened }: Batch): Opener[] {
  return [...opened].flatMap(([game, [line = '']]) => {
    try {
      const { command } = parseEvent(line, game, 0);
      if (!command) return [];
      const official = command.sender !== 'guest';
      // A member is a guest with an actor.
      const by = { official, known: official || command.actor !== undefined };
      return [{ game, by, follows: command.follows && String(command.follows.game) }];
    } catch (error) {
      if (isUnreadable(error)) return [];
      throw error;
    }
  });
}

/** An import may store the games of a series in any order, so this also reaches the later games that came first. */
export function saveOpener(database: Database, { game, by, follows }: Opener): void {
  if (follows !== undefined) database.run('REPLACE INTO sequels VALUES (?, ?)', follows, game);
  for (const table of ['official', 'known'] as const) {
    if (follows === undefined ? !by[table] : !database.get(`SELECT 1 FROM ${table} WHERE game = ?`, follows)) continue;
    database.run(
      `WITH RECURSIVE series (game) AS (SELECT ? UNION SELECT sequel FROM sequels JOIN series USING (game))
       INSERT OR IGNORE INTO ${table} SELECT game FROM series`,
      game,
    );
  }
}
