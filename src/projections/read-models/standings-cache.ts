import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { bowlerName, gamesOf } from '../../domain/league/state.js';
import type { Database } from '../../store/sqlite/database.js';
import type { BowlingResult } from '../bowling/standings.js';
import type { Hidden } from '../hidden.js';
import type { LeagueHead } from '../league/history.js';
import { ranked, rowsOf, type Result, type Rows, type Standings } from '../standings.js';
import type { ReadModelsFile } from './file.js';
import type { StandingsFilter } from './filters.js';
import { selectRespellings, type Respelling } from './nights.js';
import { selectLastChange, selectPeople, selectResults, selectResultsIn, selectUnreadable } from './queries.js';

interface CachedStandings {
  /** The number of the last change to anyone's results that it shows. */
  readonly change: number;
  readonly byName: ReadonlyMap<string, Rows>;
  readonly rows: Rows;
}

export interface LeagueInPlay extends LeagueHead {
  /** Of the bowlers who have finished in games that go on. A league counts those at once. */
  readonly early: readonly [name: string, BowlingResult][];
}

const cachedFilters = 200;
const cachedPeople = 200_000;
const turnMs = 5;
const gamesInTurn = 1000;

/** The standings that were last asked for. Only the rows of those whose results have changed are worked out again. */
export class StandingsCache {
  readonly #byFilter = new LRUCache<string, CachedStandings>({
    max: cachedFilters,
    maxSize: cachedPeople,
    sizeCalculation: ({ byName }) => byName.size + 1,
  });

  /** The answer shares its rows with the cache, so it must not be changed. */
  async get(
    file: ReadModelsFile,
    generation: string,
    filter: StandingsFilter,
    hidden: Hidden,
    league?: LeagueInPlay,
  ): Promise<Standings> {
    const key = JSON.stringify([generation, filter, league?.revision ?? null, league?.early, hidden.changes]);
    const change = await file.read(selectLastChange);
    const known = this.#byFilter.get(key);
    const standings =
      known?.change === change
        ? known
        : await (league ? ofLeague(file, filter, league, change) : update(file, filter, hidden, known, change));
    this.#byFilter.set(key, standings);
    const unreadable = (await file.read(selectUnreadable)).filter(game => !hidden.games.has(game));
    return { ...standings.rows, unreadable };
  }
}

async function update(
  file: ReadModelsFile,
  filter: StandingsFilter,
  hidden: Hidden,
  known: CachedStandings | undefined,
  change: number,
): Promise<CachedStandings> {
  const byName = new Map<string, Rows>();
  const respellings = await file.read(database => selectRespellings(database, hidden));
  let turnStart = performance.now();
  for (const { name, changed } of await file.read(database => selectPeople(database, filter))) {
    const kept = known && changed <= known.change ? known.byName.get(name) : undefined;
    const results = kept ? [] : await file.read(database => resultsOf(database, name, filter, respellings.get(name)));
    byName.set(
      name,
      kept ??
        rowsOf(
          name,
          results.filter(({ game }) => !hidden.games.has(game)),
          filter,
        ),
    );
    // SQLite answers without waiting, so long standings would hold up play unless they gave way.
    if (kept || performance.now() - turnStart <= turnMs) continue;
    await nextTurn();
    turnStart = performance.now();
  }
  return { change, byName, rows: ranked([...byName.values()]) };
}

function resultsOf(
  database: Database,
  name: string,
  filter: StandingsFilter,
  all: readonly Respelling[] = [],
): Result[] {
  const lost = new Set(all.flatMap(({ game, spelt }) => (spelt === name ? game : [])));
  const gained = all.filter(each => each.name === name);
  return [
    ...selectResults(database, name, filter).filter(({ game }) => !lost.has(game)),
    ...[...new Set(gained.map(({ spelt }) => spelt))].flatMap(spelt =>
      selectResults(database, spelt, filter).filter(({ game }) =>
        gained.some(each => each.game === game && each.spelt === spelt),
      ),
    ),
  ];
}

/** A league that has been started says itself which games count in it, and under which names. */
async function ofLeague(
  file: ReadModelsFile,
  filter: StandingsFilter,
  { state, early }: LeagueInPlay,
  change: number,
): Promise<CachedStandings> {
  // A game may have ended since its early results were read.
  const inPlay = new Set(early.map(([, { game }]) => game));
  const games = gamesOf(state).filter(game => !inPlay.has(game));
  const only = filter.name === undefined ? undefined : bowlerName(state, filter.name);
  const results = new Map<string, Result[]>();
  function add(found: readonly [name: string, Result][]): void {
    for (const [spelt, result] of found) {
      const name = bowlerName(state, spelt);
      if (only !== undefined && name !== only) continue;
      if (!results.has(name)) results.set(name, []);
      results.get(name)?.push(result);
    }
  }
  const { from = '', to = '9999' } = filter;
  add(early.filter(([, { date }]) => date >= from && date <= to));
  for (let first = 0; first < games.length; first += gamesInTurn) {
    const some = games.slice(first, first + gamesInTurn);
    add(await file.read(database => selectResultsIn(database, some, filter)));
    await nextTurn();
  }
  const byName = new Map([...results.keys()].sort().map(name => [name, rowsOf(name, results.get(name) ?? [], filter)]));
  return { change, byName, rows: ranked([...byName.values()]) };
}
