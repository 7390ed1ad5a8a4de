import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { openStore } from '../../src/store/open.js';
import { openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';

export const newFile = () => join(scratchFolder(), 'club.backup');

/** A book with a data folder of its own, and its store at hand. The store is SQLite's unless a URL is given. */
export async function openPlace(url?: string, data = scratchFolder()) {
  const store = await openStore({ store: url, data });
  const book = await openBook({ store, data, clock: false });
  return { data, store, book };
}

/** Changes one line in a SQLite store. By default it loses its second half, and `NULL` removes it. */
export function garble(data: string, game: string, revision: number, sql = 'substr(line, 1, 90)') {
  const database = new DatabaseSync(join(data, 'events.db'));
  const place = `game = (SELECT number FROM games WHERE id = '${game}') AND revision = ${revision}`;
  database.exec(sql === 'NULL' ? `DELETE FROM lines WHERE ${place}` : `UPDATE lines SET line = ${sql} WHERE ${place}`);
  database.close();
}
