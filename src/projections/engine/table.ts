import type { Database, Value } from '../../store/sqlite/database.js';
import type { Hidden } from '../hidden.js';
import type { ProjectionDefinition } from './definition.js';
import type { ReadModelFile } from './file.js';
import { labelIndex } from './layout.js';
import { labelColumn, leaderOf, testsOf, type Test, type Where } from './where.js';

/** A file as one query sees it: at one point of the feed, and perhaps as of a time. */
export interface Cut {
  readonly file: ReadModelFile;
  readonly generation: string;
  /** The file holds hidden games like any other, and each answer leaves them out. */
  readonly hidden: Hidden;
  readonly asOf: string | undefined;
  /** Each index slows every save, so a label has none until a query has wanted it. */
  readonly wantedIndexes: Set<string>;
}

export interface Paging {
  readonly descending?: boolean | undefined;
  /** The last key of the page before. */
  readonly after?: string | undefined;
  readonly limit?: number | undefined;
}

export interface FoundRow<Held> {
  readonly key: string;
  readonly game: string;
  readonly value: Held;
}

/** The values of one key, with the oldest game first. */
export interface Values<Held> {
  readonly values: Held[];
  /** When the game of each began. */
  readonly began: number[];
  readonly bytes: number;
}

/** Keys whose rows have changed, each with the time at which the oldest of the games concerned began. */
export type Changes = { readonly key: string; readonly began: number }[];

export const earliest = Number.MIN_SAFE_INTEGER;
const notReplayed = 'id NOT IN (SELECT id FROM replayed)';

/** The rows of one projection at one moment. */
export class Table<Held = unknown, Total = unknown, Label extends string = string> {
  readonly #number: number;
  readonly #unlessHidden: Test[];

  constructor(
    readonly projection: ProjectionDefinition<string, Total, Label, Held>,
    readonly cut: Cut,
  ) {
    this.#number = cut.file.plan.projections.indexOf(projection);
    this.#unlessHidden = testsOf({ game: { not: [...cut.hidden.games.keys()] } }, []);
  }

  /** The same table with the rows of hidden games in it. */
  get withHidden(): Table<Held, Total, Label> {
    return new Table(this.projection, { ...this.cut, hidden: { changes: -1, games: new Map() } });
  }

  /** Rows as games gave them, by key and then with the oldest game first. */
  async rows(where: Where<Label>, { descending, after, limit = -1 }: Paging = {}): Promise<FoundRow<Held>[]> {
    const more: Test[] = after === undefined ? [] : [[descending ? 'key < ?' : 'key > ?', after]];
    const [select, values] = this.#select('key, began, game, place, value', where, more);
    const order = ['key', 'began', 'game', 'place'].map(column => (descending ? `${column} DESC` : column));
    // Values are parsed within the read, so that a garbled one counts as a failure of the file, which is built again.
    return this.cut.file.read(database =>
      database
        .all<FoundRow<string>>(`${select} ORDER BY ${order.join()} LIMIT ?`, ...values, limit)
        .map(({ key, game, value }) => ({ key, game, value: JSON.parse(value) as Held })),
    );
  }

  async keys(where: Where<Label>): Promise<string[]> {
    const [select, values] = this.#select('DISTINCT key', where, []);
    return [...new Set((await this.#all<{ key: string }>(select, ...values)).map(({ key }) => key))];
  }

  /** Of the games that began at `since` or later. They cross from SQLite as one text, which is far quicker than rows. */
  async values(where: Where<Label>, key: string, since = earliest): Promise<Values<Held>> {
    const [select, values] = this.#select('began, game, place, value', where, [
      ['key = ?', key],
      ['began >= ?', since],
    ]);
    return this.cut.file.read(database => {
      const found = database.get<{ held: string | null; began: string }>(
        `SELECT group_concat(value) AS held, json_group_array(began) AS began FROM (${select} ORDER BY began, game, place)`,
        ...values,
      );
      const held = found?.held ?? '';
      return {
        values: JSON.parse(`[${held}]`) as Held[],
        began: JSON.parse(found?.began ?? '[]') as number[],
        bytes: held.length,
      };
    });
  }

  /** Differs whenever the rows do, so an answer that was worked out from them can be kept under it. */
  async state(): Promise<string> {
    const { file, generation, hidden, asOf } = this.cut;
    // An import may add to the past and to no row of the present.
    const cursor = asOf && (await file.checkpoint()).position?.cursor;
    return JSON.stringify([generation, hidden.changes, await this.lastChange(), asOf, cursor]);
  }

  /** Rises whenever a row changes. */
  async lastChange(): Promise<number> {
    const [found] = await this.#all<{ last: number | null }>(`SELECT max(number) AS last FROM changes_${this.#number}`);
    return found?.last ?? 0;
  }

  /** How the rows at this moment differ from those after some change. Undefined if the log no longer goes back so far. */
  async changesSince(change: number): Promise<Changes | undefined> {
    const { asOf } = this.cut;
    const logged = await this.#all<Changes[number]>(
      `SELECT key, began FROM changes_${this.#number} WHERE number > ?`,
      change,
    );
    if (change + logged.length !== (await this.lastChange())) return undefined;
    if (asOf === undefined) return logged;
    const sinceThen = await this.#all<Changes[number]>(
      `SELECT key, min(began) AS began FROM rows_${this.#number} WHERE id IN (SELECT id FROM games WHERE at > ?) GROUP BY key
       UNION ALL SELECT key, min(began) FROM past_${this.#number} GROUP BY key`,
      asOf,
    );
    return [...logged, ...sinceThen];
  }

  #select(columns: string, where: Where<Label>, more: readonly Test[]): [sql: string, values: Value[]] {
    const { asOf } = this.cut;
    const labels: readonly string[] = this.projection.labels ?? [];
    const leader = labels.indexOf(leaderOf(where, labels) ?? '');
    if (leader >= 0) this.cut.wantedIndexes.add(labelIndex(this.#number, labelColumn(leader)));
    const tests = [...testsOf(where, labels), ...this.#unlessHidden, ...more];
    const [holds, values] = [['true', ...tests.map(([sql]) => sql)].join(' AND '), tests.map(([, value]) => value)];
    const from = (table: string): string => `SELECT ${columns} FROM ${table}_${this.#number} AS stored WHERE ${holds}`;
    if (asOf === undefined) return [from('rows'), values];
    const sql = `${from('rows')} AND began <= ? AND ${notReplayed} UNION ALL ${from('past')}`;
    return [sql, [...values, Date.parse(asOf), ...values]];
  }

  #all<Found>(sql: string, ...values: readonly Value[]): Promise<Found[]> {
    return this.cut.file.read(database => database.all<Found>(sql, ...values));
  }
}

/** Why games that should be in the tables are not, by game. */
export async function failuresAt({ file, hidden, asOf }: Cut): Promise<string[]> {
  const select = (database: Database): { game: string; failure: string }[] => {
    const now = 'SELECT game, failure FROM games WHERE doubtful AND failure NOTNULL';
    if (asOf === undefined) return database.all(`${now} ORDER BY game`);
    const then = 'SELECT game, failure FROM replayed WHERE failure NOTNULL';
    return database.all(`${now} AND +at <= ? UNION ALL ${then} ORDER BY game`, asOf);
  };
  return (await file.read(select)).flatMap(({ game, failure }) => (hidden.games.has(game) ? [] : failure));
}
