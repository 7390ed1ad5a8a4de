import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { messageOf } from '../../errors/scorebook-error.js';
import type { Database, Value } from '../../store/sqlite/database.js';
import { indexesOf, layoutOf, layoutVersion, rowStatementsOf, type RowStatements } from './layout.js';
import type { Plan } from './definition.js';

/** A row's key, its value as JSON, and its labels in the order in which the projection names them. */
export type StoredRow = readonly [key: string, value: string, ...labels: (string | null)[]];

/** What one game adds to the projections of a plan. */
export interface Contribution {
  readonly game: string;
  readonly revision: number;
  /** The time of its first event, in milliseconds, which orders the values of a key. */
  readonly began: number;
  /** The time of its latest event. */
  readonly at: string;
  /** Of each projection, in the plan's order. */
  readonly rows: readonly (readonly StoredRow[])[];
  /** It could not be read, or a projection failed on it. The next process tries again, as its code may be newer. */
  readonly isDoubtful?: boolean;
  /** What readers are told in place of a table that would lack this game. */
  readonly failure?: string;
}

/** The revision of a game of a kind that is not counted. No event is later, so the game is never read again. */
export const otherKind = Number.MAX_SAFE_INTEGER;

/** How far the tables have followed which store. */
export interface Checkpoint {
  /** New each time that the tables are emptied. */
  readonly generation: string;
  /** Whether they have once reached the end of the feed. Until then they have no indexes, and no readers. */
  readonly isBuilt?: boolean;
  /** There is none before the first event. */
  readonly position?: Position | undefined;
}

export interface Position {
  readonly storeId: string | null;
  readonly cursor: string;
  /** The last event before the cursor. A store that lacks it is another store, or an older copy of this one. */
  readonly witness?: { readonly game: string; readonly revision: number; readonly line: string } | undefined;
}

const checkpointSchema = z.object({
  generation: z.string(),
  isBuilt: z.boolean().exactOptional(),
  position: z
    .object({
      storeId: z.string().nullable(),
      cursor: z.string(),
      witness: z.object({ game: z.string(), revision: z.int().min(0), line: z.string() }).optional(),
    })
    .optional(),
});

/** Tells a failure of this disposable file from one of the event store, which has the same codes. */
export class FileFailure extends Error {
  constructor(
    readonly plan: Plan,
    cause: unknown,
  ) {
    super(messageOf(cause), { cause });
  }
}

/** A reader who is further behind than this totals every key again. */
const changesKept = 10_000;

/** The SQLite file of one plan. Several processes may share it: each write names the checkpoint that it expects. */
export class ReadModelFile {
  readonly #statements: readonly RowStatements[];

  private constructor(
    readonly path: string,
    readonly plan: Plan,
    private readonly database: Database,
  ) {
    this.#statements = plan.projections.map(rowStatementsOf);
  }

  static async open(path: string, plan: Plan): Promise<ReadModelFile> {
    const { openDatabase } = await import('../../store/sqlite/database.js');
    let database: Database | undefined;
    try {
      const opened = (database = await openDatabase(path, { durability: 'relaxed' }));
      const file = new ReadModelFile(path, plan, opened);
      const version = (): unknown => opened.get<{ user_version: number }>('PRAGMA user_version')?.user_version;
      if ((await opened.read(version)) === 0) await opened.write(() => version() === 0 && file.#empty());
      if ((await opened.read(version)) !== layoutVersion) throw new Error('Its layout is from another release.');
      return file;
    } catch (error) {
      database?.close();
      throw new FileFailure(plan, error);
    }
  }

  read<Answer>(query: (database: Database) => Answer): Promise<Answer> {
    return this.database.read(() => query(this.database)).catch(this.#fail);
  }

  /** Shows `work` the file as it stands at one moment, whatever another process writes meanwhile. */
  async atOneMoment<Answer>(work: () => Promise<Answer>): Promise<Answer> {
    await this.read(database => database.run('BEGIN'));
    try {
      return await work();
    } finally {
      await this.read(database => database.run('COMMIT'));
    }
  }

  checkpoint(): Promise<Checkpoint> {
    return this.read(() => this.#checkpoint());
  }

  /** The revision at which each game was last saved, or -1. */
  revisionsOf(games: readonly string[]): Promise<number[]> {
    return this.read(() => games.map(game => this.#saved(game)?.revision ?? -1));
  }

  async doubtfulGames(): Promise<string[]> {
    const found = await this.read(database => database.all<{ game: string }>('SELECT game FROM games WHERE doubtful'));
    return found.map(({ game }) => game);
  }

  /** Those among the newest games that are of a kind which is not counted. Their moves cannot change a table. */
  async latestOfOtherKinds(): Promise<string[]> {
    const select = 'SELECT game FROM games WHERE id > (SELECT max(id) FROM games) - 500 AND revision = ?';
    return (await this.read(database => database.all<{ game: string }>(select, otherKind))).map(({ game }) => game);
  }

  /** Empties the tables. Like each write, it gives false if another process has moved on from `expected`. */
  clear(expected: Checkpoint): Promise<boolean> {
    return this.#write(expected, () => this.#empty());
  }

  /** Replaces the rows of some games and moves the checkpoint, all or nothing. */
  save(expected: Checkpoint, position: Position | undefined, games: readonly Contribution[]): Promise<boolean> {
    return this.#write(expected, found => {
      for (const game of games) this.#replace(game, found);
      for (const table of found.isBuilt ? this.plan.projections.keys() : []) {
        const log = `changes_${table}`;
        this.database.run(`DELETE FROM ${log} WHERE number <= (SELECT max(number) FROM ${log}) - ${changesKept}`);
      }
      this.#setCheckpoint({ ...found, position });
    });
  }

  /** Sorting rows into an index once is far quicker than keeping it in order while the tables are built. */
  async finishBuilding(expected: Checkpoint): Promise<boolean> {
    for (const index of indexesOf(this.plan)) {
      if (!(await this.#write(expected, () => this.database.exec(index)))) return false;
      await nextTurn();
    }
    return this.#write(expected, found => this.#setCheckpoint({ ...found, isBuilt: true }));
  }

  /** One that exists already takes no lock. */
  addIndexes(indexes: Iterable<string>): Promise<void> {
    return this.read(database => {
      for (const index of indexes) database.run(index);
    });
  }

  close(): void {
    this.database.close();
  }

  #write(expected: Checkpoint, change: (found: Checkpoint) => void): Promise<boolean> {
    const write = (): boolean => {
      const found = this.#checkpoint();
      if (found.generation !== expected.generation || found.position?.cursor !== expected.position?.cursor)
        return false;
      change(found);
      return true;
    };
    return this.database.write(write).catch(this.#fail);
  }

  #replace({ game, revision, began, at, rows, isDoubtful, failure }: Contribution, { isBuilt }: Checkpoint): void {
    const { database } = this;
    const saved = this.#saved(game);
    // A game is read as it stands, which may be ahead of the feed, so an earlier state of it may come later.
    if (saved && saved.revision > revision) return;
    const about = [saved?.id ?? null, game, revision, began, at, Number(isDoubtful ?? false), failure ?? null];
    const id = database.insert('REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?)', ...about) ?? null;

    this.#statements.forEach(({ select, remove, insert, log }, table) => {
      const after = rows[table] ?? [];
      const before = saved ? database.all<Record<string, Value>>(select, id).map(row => Object.values(row)) : [];
      const changed =
        saved?.began === began ? keysThatDiffer(before, after) : keysThatDiffer([...before, ...after], []);
      if (changed.size === 0) return;
      if (saved) database.run(remove, id);
      after.forEach((row, place) => database.run(insert, id, game, began, place, ...row));
      for (const key of isBuilt ? changed : []) database.run(log, key, Math.min(began, saved?.began ?? began));
    });
  }

  #saved(game: string): { id: number; revision: number; began: number } | undefined {
    return this.database.get('SELECT id, revision, began FROM games WHERE game = ?', game);
  }

  #empty(): void {
    this.database.exec(layoutOf(this.plan));
    this.#setCheckpoint({ generation: randomUUID() });
  }

  #checkpoint(): Checkpoint {
    const stored = this.database.get<{ value: string }>('SELECT value FROM checkpoint');
    return checkpointSchema.parse(JSON.parse(stored?.value ?? ''));
  }

  #setCheckpoint(checkpoint: Checkpoint): void {
    this.database.run('REPLACE INTO checkpoint (rowid, value) VALUES (1, ?)', JSON.stringify(checkpoint));
  }

  readonly #fail = (cause: unknown): never => {
    throw new FileFailure(this.plan, cause);
  };
}

function keysThatDiffer(before: readonly (readonly Value[])[], after: readonly (readonly Value[])[]): Set<Value> {
  const keys = new Set<Value>();
  for (let place = 0; place < Math.max(before.length, after.length); place++) {
    const [was, is] = [before[place], after[place]];
    if (was && is && was.every((cell, column) => cell === is[column])) continue;
    for (const row of [was, is]) if (row) keys.add(row[0] ?? null);
  }
  return keys;
}
