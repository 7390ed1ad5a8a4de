import { randomUUID } from 'node:crypto';
import { hasEnded } from '../../domain/history.js';
import { messageOf } from '../../errors/scorebook-error.js';
import type { Database } from '../../store/sqlite/database.js';
import { caseless, type Listing } from '../catalogue.js';
import { saveClaim } from './display.js';
import { saveNights } from './nights.js';
import { saveOpener, type Opener } from './openers.js';

/** Raise it when the tables change, or what a game puts in them, and every file is rebuilt. */
const layoutVersion = 9;

const layout = `
  CREATE TABLE checkpoint (value TEXT NOT NULL);
  CREATE TABLE games (
    game TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, sort TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
    status TEXT NOT NULL, ended INTEGER NOT NULL, league TEXT, place TEXT, disputed INTEGER NOT NULL,
    words TEXT NOT NULL, summary TEXT NOT NULL
  );
  CREATE INDEX games_by_kind ON games (kind, sort);
  CREATE INDEX games_by_league ON games (league, sort);
  CREATE INDEX games_by_place ON games (place, sort) WHERE place NOTNULL;
  CREATE INDEX games_by_end ON games (ended, sort);
  CREATE INDEX games_in_dispute ON games (disputed, sort) WHERE disputed = 1;
  CREATE INDEX games_by_status ON games (status, sort);
  CREATE TABLE entries (
    name TEXT NOT NULL, game TEXT NOT NULL, sort TEXT NOT NULL, league TEXT, result TEXT, PRIMARY KEY (game, name)
  );
  CREATE INDEX entries_by_name ON entries (name, sort);
  CREATE TABLE people (name TEXT PRIMARY KEY, changed INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX people_by_change ON people (changed);
  CREATE TABLE official (game TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE known (game TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE sequels (game TEXT PRIMARY KEY, sequel TEXT NOT NULL) WITHOUT ROWID;
  CREATE INDEX sequels_by_sequel ON sequels (sequel);
  CREATE TABLE renamed (game TEXT PRIMARY KEY, people TEXT NOT NULL) WITHOUT ROWID;
  CREATE TABLE split_nights (game TEXT PRIMARY KEY) WITHOUT ROWID;
  CREATE TABLE claims (game TEXT NOT NULL UNIQUE, place TEXT NOT NULL, begins TEXT NOT NULL, kept_until INTEGER NOT NULL);
  CREATE INDEX claims_by_place ON claims (place, begins);
  PRAGMA user_version = ${layoutVersion};`;

const tables = ['games', 'entries', 'people', 'official', 'known', 'sequels', 'renamed', 'split_nights', 'claims'];

/** How far the tables have followed which store. */
export interface Checkpoint {
  /** New each time that the tables are emptied. */
  readonly generation: string;
  readonly storeId: string | null;
  readonly cursor?: string;
  /** The last event before the cursor. A store that lacks it is another store, or an older copy of this one. */
  readonly witness?: { readonly game: string; readonly revision: number; readonly line: string };
}

/** Tells a failure of this disposable file from one of the event store, which has the same codes. */
export class FileFailure extends Error {
  constructor(cause: unknown) {
    super(messageOf(cause), { cause });
  }
}

/** The SQLite file of the read models. Several processes may share it. */
export class ReadModelsFile {
  private constructor(
    readonly path: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<ReadModelsFile> {
    const { openDatabase } = await import('../../store/sqlite/database.js');
    const database = await openDatabase(path, { durability: 'relaxed' }).catch(fail);
    const version = (): number | undefined =>
      database.get<{ user_version: number }>('PRAGMA user_version')?.user_version;
    try {
      if ((await database.read(version)) === 0) await database.write(() => version() === 0 && database.exec(layout));
      if ((await database.read(version)) !== layoutVersion) throw new Error('Its layout is from another release.');
      return new ReadModelsFile(path, database);
    } catch (error) {
      database.close();
      return fail(error);
    }
  }

  read<Answer>(query: (database: Database) => Answer): Promise<Answer> {
    return this.database.read(() => query(this.database)).catch(fail);
  }

  checkpoint(): Promise<Checkpoint | undefined> {
    return this.read(checkpointIn);
  }

  /** Those of the games that are not yet listed at the given revision or a later one. */
  behind(revisions: ReadonlyMap<string, number>): Promise<string[]> {
    return this.read(database =>
      [...revisions].flatMap(([game, revision]) => (listedRevision(database, game) < revision ? [game] : [])),
    );
  }

  /** Empties the tables, unless another process has moved on from `expected`. */
  clear(expected: Checkpoint | undefined, storeId: string | null): Promise<boolean> {
    return this.#advance(expected, { generation: randomUUID(), storeId }, database =>
      database.exec(tables.map(table => `DELETE FROM ${table}`).join(';')),
    );
  }

  /** Saves listings with their checkpoint, all or nothing, unless another process has moved on from `expected`. */
  save(
    expected: Checkpoint,
    next: Checkpoint,
    listings: readonly Listing[],
    openers: readonly Opener[] = [],
  ): Promise<boolean> {
    return this.#advance(expected, next, database => {
      for (const opener of openers) saveOpener(database, opener);
      const saved = listings.filter(listing => upsert(database, listing));
      for (const name of new Set(saveNights(database, saved))) noteChange(database, name);
    });
  }

  close(): void {
    this.database.close();
  }

  #advance(expected: Checkpoint | undefined, next: Checkpoint, change: (database: Database) => void): Promise<boolean> {
    const { database } = this;
    return database
      .write(() => {
        const found = checkpointIn(database);
        if (found?.generation !== expected?.generation || found?.cursor !== expected?.cursor) return false;
        change(database);
        database.run('REPLACE INTO checkpoint (rowid, value) VALUES (1, ?)', JSON.stringify(next));
        return true;
      })
      .catch(fail);
  }
}

function fail(cause: unknown): never {
  throw new FileFailure(cause);
}

function checkpointIn(database: Database): Checkpoint | undefined {
  const row = database.get<{ value: string }>('SELECT value FROM checkpoint');
  return row && (JSON.parse(row.value) as Checkpoint);
}

function listedRevision(database: Database, game: string): number {
  return database.get<{ revision: number }>('SELECT revision FROM games WHERE game = ?', game)?.revision ?? -1;
}

/** False if the game is listed at a later revision. */
function upsert(database: Database, listing: Listing): boolean {
  const { summary, order, words, results } = listing;
  const { game, revision, kind, status, openDisputes, players } = summary;
  const listed = listedRevision(database, game);
  if (listed > revision) return false;

  const [league = null, place = null] = [summary.league, summary.place].map(caseless);
  const ended = Number(hasEnded(status));
  const row = [game, revision, order, kind, status, ended, league, place, Number(openDisputes > 0), words];
  database.run('REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...row, JSON.stringify(summary));
  if (listed >= 0 || place !== null) saveClaim(database, listing);

  const before = listed < 0 ? new Map<string, string>() : countedIn(database, game);
  if (listed >= 0) database.run('DELETE FROM entries WHERE game = ?', game);
  for (const { name } of players) {
    const result = results.has(name) ? JSON.stringify(results.get(name)) : null;
    database.run('REPLACE INTO entries VALUES (?, ?, ?, ?, ?)', name, game, order, league, result);
  }
  for (const name of new Set([...before.keys(), ...results.keys()])) {
    if (before.get(name) === JSON.stringify([order, league, JSON.stringify(results.get(name))])) continue;
    noteChange(database, name);
  }
  return true;
}

/** Whoever's result changed gets a new change number, by which the standings know to work out their row again. */
function noteChange(database: Database, name: string): void {
  database.run('REPLACE INTO people VALUES (?, (SELECT coalesce(max(changed), 0) + 1 FROM people))', name);
}

/** All that the standings see of a game, by name. */
function countedIn(database: Database, game: string): Map<string, string> {
  const rows = database.all<{ name: string; sort: string; league: string | null; result: string }>(
    'SELECT name, sort, league, result FROM entries WHERE game = ? AND result NOTNULL',
    game,
  );
  return new Map(rows.map(({ name, sort, league, result }) => [name, JSON.stringify([sort, league, result])]));
}
