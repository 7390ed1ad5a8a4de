import { setImmediate as nextTurn } from 'node:timers/promises';
import type { EventStore, FeedPage, Page } from '../event-store.js';
import { invalidCursor } from '../failures.js';
import { Listeners } from '../listeners.js';
import { type Append, type Outcome, SharedCommits } from '../shared-commits.js';
import { CommitSignal } from './commit-signal.js';
import type { Database } from './database.js';
import { EventsFile } from './events-file.js';

const pageSize = 500;

export class SqliteStore implements EventStore {
  readonly #file: EventsFile;
  readonly #signal: CommitSignal;
  readonly #commits = new SharedCommits(appends => this.#commit(appends));
  readonly #listeners = new Listeners(() => this.#watch());
  #lookForCommits: (() => void) | undefined;

  constructor(path: string) {
    this.#file = new EventsFile(path);
    this.#signal = new CommitSignal(path);
  }

  append(game: string, revision: number, lines: Page): Promise<Outcome> {
    return this.#commits.append(game, revision, lines);
  }

  async *read(game: string, from: number): AsyncIterable<Page> {
    const pages = this.#pages<{ revision: number; line: string }>((database, last) =>
      database.all(
        `SELECT revision, line FROM events WHERE game = ? AND revision > ? ORDER BY revision LIMIT ${pageSize}`,
        game,
        last?.revision ?? from - 1,
      ),
    );
    for await (const { rows } of pages) yield rows.map(row => row.line);
  }

  // There is one writer at a time, so positions are committed in order and the last one seen is a safe cursor.
  async *feed(cursor = '0'): AsyncIterable<FeedPage> {
    if (!/^\d{1,15}$/.test(cursor)) throw invalidCursor();
    const pages = this.#pages<{ position: number; game: string; line: string }>((database, last) =>
      database.all(
        `SELECT position, game, line FROM events WHERE position > ? ORDER BY position LIMIT ${pageSize}`,
        last?.position ?? Number(cursor),
      ),
    );
    for await (const { rows, last } of pages) {
      yield { events: rows.map(({ game, line }) => ({ game, line })), cursor: String(last.position) };
    }
  }

  // The query hops along the index from one game to the next, so a long game costs no more than a short one.
  async *games(prefix = ''): AsyncIterable<readonly string[]> {
    const pages = this.#pages<{ id: string }>((database, last) =>
      database.all(
        `WITH RECURSIVE ids (id) AS (
           SELECT min(game) FROM events WHERE game >= ?1 AND game < ?2
           UNION ALL
           SELECT (SELECT min(game) FROM events WHERE game > id AND game < ?2) FROM ids WHERE id IS NOT NULL
           LIMIT ${pageSize}
         ) SELECT id FROM ids WHERE id IS NOT NULL`,
        // A space sorts before every character of an id, and a tilde after.
        last ? `${last.id} ` : prefix,
        `${prefix}~`,
      ),
    );
    for await (const { rows } of pages) yield rows.map(row => row.id);
  }

  onCommit(listener: (game?: string) => void): () => void {
    return this.#listeners.add(listener);
  }

  pin(name: string, value: string, options?: { readonly replace?: boolean }): Promise<string> {
    return this.#file.write(database => {
      const standing = options?.replace ? undefined : pinnedIn(database, name);
      if (standing === undefined) database.run('REPLACE INTO pins VALUES (?, ?)', name, value);
      return standing ?? value;
    });
  }

  pinned(name: string): Promise<string | undefined> {
    return this.#file.read(database => pinnedIn(database, name));
  }

  async close(): Promise<void> {
    this.#listeners.clear();
    this.#signal.close();
    await this.#file.close();
  }

  async #commit(appends: readonly Append[]): Promise<ReadonlySet<string>> {
    const stored = await this.#file.write(database => appends.filter(append => insert(database, append)));
    if (stored.length > 0) {
      this.#signal.send();
      this.#lookForCommits?.();
    }
    return new Set(stored.map(append => append.game));
  }

  async *#pages<Row>(query: (database: Database, last?: Row) => Row[]): AsyncIterable<{ rows: Row[]; last: Row }> {
    for (let last: Row | undefined; ; await nextTurn()) {
      const rows = (await this.#file.read(database => query(database, last))) ?? [];
      last = rows.at(-1);
      if (last !== undefined) yield { rows, last };
      if (rows.length < pageSize) return;
    }
  }

  #watch(): () => void {
    let seen: number | undefined;
    const grownGames = (database: Database): readonly (string | undefined)[] => {
      const end = database.get<{ end: number | null }>('SELECT max(position) AS end FROM events')?.end ?? 0;
      if (end === seen) return [];
      const rows =
        seen === undefined || end - seen > pageSize
          ? [{ game: undefined }]
          : database.all<{ game: string }>('SELECT DISTINCT game FROM events NOT INDEXED WHERE position > ?', seen);
      seen = end;
      return rows.map(row => row.game);
    };
    const look = async (): Promise<void> => {
      // Listeners meet a failure themselves when they read, so it is reported as a possible commit.
      const games = await this.#file.read(grownGames).catch(() => [undefined]);
      if (games === undefined) seen = 0;
      for (const game of games ?? []) this.#listeners.tell(game);
    };
    this.#lookForCommits = () => void look();
    const stop = this.#signal.watch(this.#lookForCommits);
    return () => {
      this.#lookForCommits = undefined;
      stop();
    };
  }
}

function insert(database: Database, { game, revision, lines }: Append): boolean {
  const head = database.get<{ last: number | null }>('SELECT max(revision) AS last FROM events WHERE game = ?', game);
  if ((head?.last ?? -1) !== revision - 1) return false;
  for (const [index, line] of lines.entries()) {
    database.run('INSERT INTO events (game, revision, line) VALUES (?, ?, ?)', game, revision + index, line);
  }
  return true;
}

function pinnedIn(database: Database, name: string): string | undefined {
  return database.get<{ value: string }>('SELECT value FROM pins WHERE name = ?', name)?.value;
}
