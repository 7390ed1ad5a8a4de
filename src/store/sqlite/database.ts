import { mkdirSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import type * as Driver from '@photostructure/sqlite';
import pRetry from 'p-retry';
import { uninterrupted } from '../../concurrency/stop-gate.js';
import { closed } from '../failures.js';
import { isLocked, sqliteFailure } from './sqlite-failures.js';

// Every call into the driver is `uninterrupted`. Loading it is one, which an import statement could not be.
const { DatabaseSync } = uninterrupted(() => createRequire(import.meta.url)('@photostructure/sqlite') as typeof Driver);

export const inMemory = ':memory:';

/** Text must hold no NUL: the driver cuts it there. */
export type Value = string | number | null;

interface DatabaseOptions {
  /** A `relaxed` file survives a crash, but a power cut may take its last commits. It suits what can be rebuilt. */
  readonly durability: 'full' | 'relaxed';
  /** Reads without leaving a trace beside the file. Open it again when the files change: it may not notice. */
  readonly readOnly?: boolean;
  /** Runs before anything in the file is changed, and throws to refuse it. */
  readonly inspect?: (database: Database) => void;
}

const lockWaitMs = 5000;
const longestTurnMs = 100;
const giveWayMs = 2;

/** Opens a SQLite file in WAL mode, creating it and its folder if need be. */
export function openDatabase(path: string, options: DatabaseOptions): Promise<Database> {
  return whenUnlocked(path, () => {
    const connection = uninterrupted(() => (options.readOnly ? connectToRead(path) : connect(path)));
    const database = new Database(path, connection);
    try {
      database.exec(`PRAGMA synchronous = ${options.durability === 'full' ? 'FULL' : 'NORMAL'}`);
      // On macOS a plain fsync leaves the data in the drive's cache.
      if (options.durability === 'full') database.exec('PRAGMA fullfsync = ON');
      options.inspect?.(database);
      if (!options.readOnly) database.exec('PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216');
      return database;
    } catch (error) {
      uninterrupted(() => connection.close());
      throw error;
    }
  });
}

/**
 * One connection. Run its statements inside `read` or `write`, which wait for locks and word errors.
 */
export class Database {
  readonly #statements = new Map<string, Driver.StatementSyncInstance>();
  #turnStarted = 0;
  #lastCommitted = -Infinity;

  /** @internal The driver's types need Node's, which a program that imports Scorebook may not have. */
  constructor(
    private readonly path: string,
    private readonly connection: Driver.DatabaseSyncInstance,
  ) {}

  /** `work` may be run again if it meets a lock. */
  read<Result>(work: () => Result): Promise<Result> {
    return whenUnlocked(this.path, work);
  }

  /** Runs `work` in one transaction, which is rolled back if it throws. */
  async write<Result>(work: () => Result): Promise<Result> {
    if (this.#hasHadLongTurn()) {
      await sleep(giveWayMs);
      this.#turnStarted = performance.now();
    }
    return whenUnlocked(this.path, () => {
      this.run('BEGIN IMMEDIATE');
      try {
        const result = work();
        this.run('COMMIT');
        this.#lastCommitted = performance.now();
        return result;
      } finally {
        if (uninterrupted(() => this.connection.isTransaction)) this.run('ROLLBACK');
      }
    });
  }

  exec(script: string): void {
    uninterrupted(() => this.connection.exec(script));
  }

  run(sql: string, ...values: readonly Value[]): void {
    uninterrupted(() => this.#prepared(sql).run(...values));
  }

  /** Returns the rowid of the new row, or undefined if it was ignored. */
  insert(sql: string, ...values: readonly Value[]): number | undefined {
    const { changes, lastInsertRowid } = uninterrupted(() => this.#prepared(sql).run(...values));
    return changes > 0 ? Number(lastInsertRowid) : undefined;
  }

  get<Row>(sql: string, ...values: readonly Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  all<Row>(sql: string, ...values: readonly Value[]): Row[] {
    return uninterrupted(() => this.#prepared(sql).all(...values) as Row[]);
  }

  close(): void {
    if (!uninterrupted(() => this.connection.isOpen)) return;
    try {
      // The driver lets go of the file only when its statements are collected. The file must be whole before that.
      this.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // The log stays, and is read when the file is next opened.
    }
    this.#statements.clear();
    uninterrupted(() => this.connection.close());
  }

  #prepared(sql: string): Driver.StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) {
      if (!this.connection.isOpen) throw closed();
      statement = this.connection.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }

  // SQLite keeps no queue for its write lock, so a writer that never pauses would starve another process.
  #hasHadLongTurn(): boolean {
    const now = performance.now();
    if (now - this.#lastCommitted > giveWayMs) this.#turnStarted = now;
    return this.path !== inMemory && now - this.#turnStarted > longestTurnMs;
  }
}

function connect(path: string): Driver.DatabaseSyncInstance {
  if (path !== inMemory) mkdirSync(dirname(path), { recursive: true });
  return new DatabaseSync(path);
}

// To read in WAL mode SQLite must create two files. When there is no log, the main file is whole and can be read alone.
function connectToRead(path: string): Driver.DatabaseSyncInstance {
  const hasLog = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
  return new DatabaseSync(hasLog ? path : new URL('?immutable=1', pathToFileURL(path)), { readOnly: true });
}

// SQLite's own busy timeout would block the event loop, and does not cover two processes that open one new file.
async function whenUnlocked<Result>(path: string, work: () => Result): Promise<Result> {
  try {
    return work();
  } catch (error) {
    if (!isLocked(error)) throw sqliteFailure(error, path);
  }
  const pace = { retries: Infinity, factor: 1, minTimeout: 1, maxRetryTime: lockWaitMs };
  return pRetry(work, { ...pace, shouldRetry: ({ error }) => isLocked(error) }).catch((error: unknown) => {
    throw sqliteFailure(error, path);
  });
}
