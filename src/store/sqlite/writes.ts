import type { Append } from '../shared-commits.js';
import type { CommitSignal } from './commit-signal.js';
import type { Database } from './database.js';
import type { EventsFile } from './events-file.js';

export interface Commit {
  readonly grown: ReadonlySet<string>;
  /** The position of the store's last event before this commit, and after it. */
  readonly before: number;
  readonly after: number;
}

/** All that waits for the disk. */
export type Writes = {
  commit(appends: readonly Append[]): Promise<Commit>;
  swapMetadata(name: string, expected: string | undefined, value: string | undefined): Promise<string | undefined>;
};

export function writesTo(file: EventsFile, signal: CommitSignal): Writes {
  return {
    async commit(appends) {
      const commit = await file.write(database => {
        const ends = appends.map(append => insert(database, append));
        const stored = appends.filter((_, index) => ends[index] !== undefined);
        const after = ends.findLast(end => end !== undefined) ?? lastPosition(database);
        const before = stored.reduce((position, { lines }) => position - lines.length, after);
        return { grown: new Set(stored.map(({ game }) => game)), before, after };
      });
      if (commit.grown.size > 0) signal.send();
      return commit;
    },
    swapMetadata: (name, expected, value) =>
      file.write(database => {
        const standing = metadataIn(database, name);
        if (standing !== expected) return standing;
        if (value === undefined) database.run('DELETE FROM pins WHERE name = ?', name);
        else database.run('REPLACE INTO pins VALUES (?, ?)', name, value);
        return value;
      }),
  };
}

export function lastPosition(database: Database): number {
  return database.get<{ end: number | null }>('SELECT max(position) AS end FROM lines')?.end ?? 0;
}

export function metadataIn(database: Database, name: string): string | undefined {
  return database.get<{ value: string }>('SELECT value FROM pins WHERE name = ?', name)?.value;
}

/** Returns the position of the last line, or undefined on a conflict. */
function insert(database: Database, { game, revision, lines }: Append): number | undefined {
  if (revision === 0) database.run('INSERT OR IGNORE INTO games (id) VALUES (?)', game);
  // A line that is not the next of its game gets a null game, and is ignored. So a conflict stops at the first line.
  // INSERT … SELECT would say that more plainly, but it builds a temporary table for every row.
  const sql = `INSERT OR IGNORE INTO lines (game, revision, line) VALUES ((
    SELECT number FROM games WHERE id = ?1 AND ?2 = (SELECT coalesce(max(revision), -1) + 1 FROM lines WHERE game = number)
  ), ?2, ?3)`;
  let position: number | undefined;
  for (const [index, line] of lines.entries()) {
    position = database.insert(sql, game, revision + index, line);
    if (position === undefined) break;
  }
  return position;
}
