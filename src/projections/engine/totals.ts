import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { ProjectionEntry } from './definition.js';
import { earliest, type Table, type Values } from './table.js';
import type { Where } from './where.js';

/** The totals of the rows that one `where` chooses. */
interface Totalled {
  /** The number of the last change to the rows that it shows. */
  readonly change: number;
  /** New each time that all keys are read afresh, which outdates any values that were kept. */
  readonly reading: number;
  readonly entries: readonly ProjectionEntry[];
}

const turnMs = 5;
/** Fewer values than this are read again about as quickly as they are looked up. */
const fewValues = 64;

/** The totals that were last asked for. Only keys whose rows have changed are totalled again. */
export class Totals {
  readonly #totalled = new LRUCache<string, Totalled>({
    max: 200,
    maxSize: 1_000_000,
    sizeCalculation: ({ entries }) => entries.length + 1,
  });
  /** The values of keys that have many. A ball then reads only those of the latest games, however long the rest. */
  readonly #values = new LRUCache<string, Values<unknown>>({
    maxSize: 24_000_000,
    sizeCalculation: ({ bytes, began }) => bytes + 8 * began.length,
  });

  #readings = 0;

  /** By key. The answer is shared with the cache, so it must not be changed. */
  async of<Held, Total, Label extends string>(
    table: Table<Held, Total, Label>,
    where: Where<Label>,
  ): Promise<readonly ProjectionEntry<Total>[]> {
    const { generation, hidden, asOf } = table.cut;
    const question = JSON.stringify([generation, table.projection.name, hidden.changes, where]);
    const known = this.#totalled.get(question);
    const changes = known && (await table.changesSince(known.change));
    if (known && changes?.length === 0) return known.entries as ProjectionEntry<Total>[];

    const stale = new Map<string, number>();
    for (const { key, began } of changes ?? []) stale.set(key, Math.min(began, stale.get(key) ?? began));
    for (const key of changes ? [] : await table.keys(where)) stale.set(key, earliest);
    const reading = changes ? known.reading : ++this.#readings;
    const entries = changes ? known.entries.filter(({ key }) => !stale.has(key)) : [];

    // If a total fails, the values that were kept are ahead of the totals, and reading the same tail again mends that.
    let turnStart = performance.now();
    for (const [key, since] of stale) {
      const kept = this.#values.get(`${reading} ${key}`) as Values<Held> | undefined;
      const found = kept
        ? withTail(kept, since, await table.values(where, key, since))
        : await table.values(where, key);
      if (asOf === undefined)
        this.#values.set(`${reading} ${key}`, found.values.length > fewValues ? found : undefined);
      if (found.values.length > 0) entries.push({ key, value: table.projection.total([...found.values], key) });
      // SQLite answers without waiting, so a long table would hold up play unless it gave way.
      if (performance.now() - turnStart < turnMs) continue;
      await nextTurn();
      turnStart = performance.now();
    }
    entries.sort((a, b) => (a.key < b.key ? -1 : 1));
    if (asOf === undefined) this.#totalled.set(question, { change: await table.lastChange(), reading, entries });
    return entries as ProjectionEntry<Total>[];
  }
}

/** The values that were kept, with those of the games that began at `since` or later replaced. */
function withTail<Held>(kept: Values<Held>, since: number, tail: Values<Held>): Values<Held> {
  const length = kept.began.findLastIndex(began => began < since) + 1;
  return {
    values: kept.values.slice(0, length).concat(tail.values),
    began: kept.began.slice(0, length).concat(tail.began),
    bytes: Math.round((kept.bytes * length) / kept.began.length) + tail.bytes,
  };
}
