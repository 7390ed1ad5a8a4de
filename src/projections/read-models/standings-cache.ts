import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { ranked, rowsOf, type Rows, type Standings } from '../standings.js';
import type { ReadModelsFile } from './file.js';
import type { StandingsFilter } from './filters.js';
import { selectLastChange, selectPeople, selectResults, selectUnreadable } from './queries.js';

interface CachedStandings {
  /** The number of the last change to anyone's results that it shows. */
  readonly change: number;
  readonly byName: ReadonlyMap<string, Rows>;
  readonly rows: Rows;
}

const cachedFilters = 200;
const cachedPeople = 200_000;
const turnMs = 5;

/** The standings that were last asked for. Only the rows of those whose results have changed are worked out again. */
export class StandingsCache {
  readonly #byFilter = new LRUCache<string, CachedStandings>({
    max: cachedFilters,
    maxSize: cachedPeople,
    sizeCalculation: ({ byName }) => byName.size + 1,
  });

  /** The answer shares its rows with the cache, so it must not be changed. */
  async get(file: ReadModelsFile, generation: string, filter: StandingsFilter): Promise<Standings> {
    const key = JSON.stringify([generation, filter]);
    const change = await file.read(selectLastChange);
    const known = this.#byFilter.get(key);
    const standings = known?.change === change ? known : await update(file, filter, known, change);
    this.#byFilter.set(key, standings);
    return { ...standings.rows, unreadable: await file.read(selectUnreadable) };
  }
}

async function update(
  file: ReadModelsFile,
  filter: StandingsFilter,
  known: CachedStandings | undefined,
  change: number,
): Promise<CachedStandings> {
  const byName = new Map<string, Rows>();
  let turnStart = performance.now();
  for (const { name, changed } of await file.read(database => selectPeople(database, filter))) {
    const kept = known && changed <= known.change ? known.byName.get(name) : undefined;
    byName.set(name, kept ?? rowsOf(name, await file.read(database => selectResults(database, name, filter)), filter));
    // SQLite answers without waiting, so long standings would hold up play unless they gave way.
    if (kept || performance.now() - turnStart <= turnMs) continue;
    await nextTurn();
    turnStart = performance.now();
  }
  return { change, byName, rows: ranked([...byName.values()]) };
}
