// The tables of a read model's file. Each projection has `rows_N`, and `changes_N`, a log of the keys that changed.
import type { Plan, ProjectionDefinition } from './definition.js';
import { labelColumn } from './where.js';

/** Raise it when the tables change, or what Scorebook's own games and projections put in them, and every file is built again. */
export const layoutVersion = 10;

/** The columns of a `StoredRow`. */
function rowColumns({ labels = [] }: ProjectionDefinition): string[] {
  return ['key', 'value', ...labels.map((_, index) => labelColumn(index))];
}

/** `id` is the game's in `games`, and `place` is the row's among those of its game. */
function allColumns(projection: ProjectionDefinition): string[] {
  return ['id', 'game', 'began', 'place', ...rowColumns(projection)];
}

export function insertRow(table: string, projection: ProjectionDefinition): string {
  return `INSERT INTO ${table} VALUES (${allColumns(projection).fill('?').join()})`;
}

/** What it takes to replace one game's rows in a table. */
export type RowStatements = Readonly<Record<'select' | 'remove' | 'insert' | 'log', string>>;

export function rowStatementsOf(projection: ProjectionDefinition, table: number): RowStatements {
  return {
    select: `SELECT ${rowColumns(projection).join()} FROM rows_${table} WHERE id = ? ORDER BY place`,
    remove: `DELETE FROM rows_${table} WHERE id = ?`,
    insert: insertRow(`rows_${table}`, projection),
    log: `INSERT INTO changes_${table} VALUES (NULL, ?, ?)`,
  };
}

function anew(table: string, columns: string): string {
  return `DROP TABLE IF EXISTS ${table}; CREATE TABLE ${table} (${columns});`;
}

function rowsTable(table: string, projection: ProjectionDefinition): string {
  const types: Record<string, string> = { id: 'INTEGER', began: 'INTEGER', place: 'INTEGER' };
  const columns = allColumns(projection).map(column => `${column} ${types[column] ?? 'TEXT'}`);
  return anew(table, columns.join());
}

/** Makes the tables, or empties them. */
export function layoutOf({ projections }: Plan): string {
  const own = projections.map(
    (projection, table) => `
      ${rowsTable(`rows_${table}`, projection)}
      CREATE INDEX rows_${table}_by_game ON rows_${table} (id);
      ${anew(`changes_${table}`, 'number INTEGER PRIMARY KEY, key TEXT, began INTEGER')}`,
  );
  return `
    ${anew('checkpoint', 'value TEXT')}
    ${anew('games', 'id INTEGER PRIMARY KEY, game TEXT UNIQUE, revision INTEGER, began INTEGER, at TEXT, doubtful INTEGER, failure TEXT')}
    CREATE INDEX games_in_doubt ON games (game) WHERE doubtful;
    ${own.join('')}
    PRAGMA user_version = ${layoutVersion};`;
}

/** The index by key holds the values too, so that those of one key are read from neighbouring pages. */
export function indexesOf({ projections }: Plan): string[] {
  const own = projections.map(
    (_, table) => `rows_${table}_by_key ON rows_${table} (key, began, game, place, id, value)`,
  );
  return ['games_by_time ON games (at, began)', ...own].map(index => `CREATE INDEX IF NOT EXISTS ${index}`);
}

export function labelIndex(table: number, column: string): string {
  return `CREATE INDEX IF NOT EXISTS rows_${table}_by_${column} ON rows_${table} (${column}, key) WHERE ${column} NOTNULL`;
}

/** The tables, of one connection alone, that hold the games which were replayed to some time, with their rows then. */
export function pastLayoutOf({ projections }: Plan): string {
  const own = projections.map(
    (projection, table) => `
      ${rowsTable(`temp.past_${table}`, projection)}
      CREATE INDEX temp.past_${table}_by_key ON past_${table} (key, began, game, place);
      CREATE INDEX temp.past_${table}_by_game ON past_${table} (id);`,
  );
  return anew('temp.replayed', 'id INTEGER PRIMARY KEY, game TEXT, failure TEXT') + own.join('');
}
