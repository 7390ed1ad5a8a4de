import { randomUUID } from 'node:crypto';
import { accessSync, constants, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { hasCode } from '../../errors/scorebook-error.js';
import { editMark } from '../event-store.js';
import { closed, damagedStore, denied, newerFormat, readOnly } from '../failures.js';
import { type Database, inMemory, openDatabase } from './database.js';
import { sqliteFailure } from './sqlite-failures.js';

const format = 1;
const applicationId = 0x53_63_42_6b; // "ScBk"

// Ids are random, so an index by id would make a commit rewrite a page for each game in it. Numbers rise, and so the
// games in play share the index's last few pages.
const schema = `
  CREATE TABLE games (number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE) STRICT;
  CREATE TABLE lines (
    position INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    line TEXT NOT NULL,
    UNIQUE (game, revision)
  ) STRICT;
  CREATE VIEW events AS SELECT position, id AS game, revision, line FROM lines JOIN games ON number = lines.game;
  CREATE TABLE pins (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;
  PRAGMA application_id = ${applicationId};
  PRAGMA user_version = ${format};`;

const noteEdit = `DELETE FROM pins WHERE name = '${editMark}'; INSERT INTO pins VALUES ('${editMark}', hex(randomblob(8)));`;
const editTriggers = ['lines', 'games'].flatMap(table =>
  ['update', 'delete'].map(
    edit => `CREATE TRIGGER IF NOT EXISTS ${table}_${edit} AFTER ${edit} ON ${table} BEGIN ${noteEdit} END;`,
  ),
);

/**
 * The file that holds the events. The first write creates it; until then, and whoever creates it, reads find nothing.
 */
export class EventsFile {
  #opening: Promise<Database> | undefined;
  #ready: Database | undefined;
  /** Serves reads where nothing can be written, for as long as the files stay as they were. */
  #snapshot: { readonly stamp: string; readonly database: Database } | undefined;
  #hasTriggers = false;
  #closed = false;

  constructor(private readonly path: string) {}

  /** Gives undefined while there is no store. */
  async read<Result>(query: (database: Database) => Result): Promise<Result | undefined> {
    const ready = this.#ready;
    if (ready) return ready.read(() => query(ready));
    if (this.path !== inMemory && !this.#exists()) return undefined;
    try {
      const database = await this.#open();
      return await database.read(() => {
        if (!this.#isCreated(database)) return undefined;
        this.#ready = database;
        return query(database);
      });
    } catch (error) {
      if (hasCode(error, 'store.read-only', 'store.full')) return this.#readWithoutWriting(query);
      throw error;
    }
  }

  async write<Result>(change: (database: Database) => Result): Promise<Result> {
    const database = (this.#ready ??= await this.#create());
    const result = await database.write(() => {
      if (!this.#hasTriggers) addEditTriggers(database);
      return change(database);
    });
    this.#hasTriggers = true;
    return result;
  }

  async close(): Promise<void> {
    this.#closed = true;
    const database = await this.#opening?.catch(() => undefined);
    database?.close();
    this.#snapshot?.database.close();
  }

  async #readWithoutWriting<Result>(query: (database: Database) => Result): Promise<Result | undefined> {
    const stamp = ['', '-wal'].map(suffix => statSync(this.path + suffix, { throwIfNoEntry: false })?.ctimeMs).join();
    if (this.#snapshot?.stamp !== stamp) {
      const database = await this.#connect({ readOnly: true });
      this.#snapshot?.database.close();
      this.#snapshot = { stamp, database };
    }
    const { database } = this.#snapshot;
    return database.read(() => (this.#isCreated(database) ? query(database) : undefined));
  }

  async #create(): Promise<Database> {
    const database = await this.#open();
    await database.write(() => {
      if (this.#isCreated(database)) return;
      database.exec(schema + editTriggers.join(''));
      database.run("INSERT INTO pins VALUES ('id', ?)", randomUUID());
    });
    return database;
  }

  async #open(): Promise<Database> {
    if (this.#closed) throw closed();
    if (this.path !== inMemory && this.#exists() && !this.#opening && !this.#isWritable()) throw readOnly(this.path);
    this.#opening ??= this.#connect({ readOnly: false }).catch((error: unknown) => {
      this.#opening = undefined;
      throw error;
    });
    return this.#opening;
  }

  #connect(access: { readonly readOnly: boolean }): Promise<Database> {
    return openDatabase(this.path, { ...access, durability: 'full', inspect: database => this.#isCreated(database) });
  }

  /** Tells a store from an empty database, and refuses anything else. */
  #isCreated(database: Database): boolean {
    const header = database.get<{ application: number; version: number; used: number }>(
      `SELECT application_id AS application, user_version AS version, EXISTS (SELECT 1 FROM sqlite_schema) AS used
       FROM pragma_application_id, pragma_user_version`,
    );
    if (header?.application === 0 && header.version === 0 && !header.used) return false;
    if (header?.application !== applicationId) throw damagedStore(this.path, "it is another program's database");
    if (header.version > format) throw newerFormat(this.path, header.version, format);
    return true;
  }

  #exists(): boolean {
    try {
      const stats = statSync(this.path, { throwIfNoEntry: false });
      // SQLite takes a file of one byte for an empty one, and would write over it.
      if (stats?.size === 1) throw damagedStore(this.path, 'file is not a database');
      return stats !== undefined;
    } catch (error) {
      throw hasCode(error, 'EACCES') ? denied(this.path, 'its folder cannot be read') : sqliteFailure(error, this.path);
    }
  }

  #isWritable(): boolean {
    try {
      for (const path of [dirname(this.path), this.path]) accessSync(path, constants.W_OK);
      return true;
    } catch {
      return false;
    }
  }
}

/** A file that an earlier release created has none, and so may have been edited unseen. */
function addEditTriggers(database: Database): void {
  const found = database.all("SELECT 1 FROM sqlite_schema WHERE type = 'trigger' AND sql LIKE '%INTO pins%'");
  if (found.length < editTriggers.length) database.exec(editTriggers.join('') + noteEdit);
}
