import { LRUCache } from 'lru-cache';
import { slicesOf } from '../../../concurrency/slices.js';
import { handicapFor } from '../../../domain/bowling/statistics.js';
import { bowlerName, gamesOf } from '../../../domain/league/state.js';
import { defineProjection } from '../../../games/define-projection.js';
import { bowlingResults, type BowlingResult } from '../../../projections/bowling/standings.js';
import { caseless } from '../../../projections/game-summary.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import type { Totals } from '../../../projections/engine/totals.js';
import type { LeagueHead } from '../../../projections/league/history.js';
import { placesByWeek, type PlacesByWeek } from '../../../projections/places.js';
import type { StandingsFilter } from '../../../projections/filters.js';
import { ranked, rowsOf, type Result, type Rows } from '../../../projections/standings.js';
import { summarise } from '../../../projections/summarise.js';
import { matchResults } from '../../../projections/tetris/standings.js';
import { yielding } from '../../../runtime/yielding.js';
import { findRespellings, nights, type Respelling } from './nights.js';

/** One row for each person's part in each finished game, by name. */
export const standings = defineProjection({
  name: 'standings',
  version: 1,
  kind: ['bowling', 'tetris'],
  labels: ['league', 'date'],
  rows(view) {
    if (view.status !== 'over') return [];
    const labels = { league: caseless(view.league), date: summarise(view).date };
    const results: [name: string, Result][] = view.kind === 'bowling' ? bowlingResults(view) : matchResults(view);
    return results.map(([key, value]) => ({ key, value, labels }));
  },
  total: (results, name) => rowsOf(name, results, {}),
});

export interface LeagueInPlay extends LeagueHead {
  /** Of the bowlers who have finished in games that go on. A league counts those at once. */
  readonly early: readonly [name: string, BowlingResult][];
}

type ByName = Map<string, Result[]>;

const gamesInTurn = 1000;

/** Reads the standings from that projection. A few people's results are counted under another name than their key. */
export class StandingsReader {
  readonly #answers = new LRUCache<string, Rows>({
    max: 200,
    maxSize: 200_000,
    sizeCalculation: ({ bowlers, players }) => bowlers.length + players.length + 1,
  });
  /** By the answer that they go with, which stays the same object until a result changes. */
  readonly #places = new WeakMap<Rows, PlacesByWeek>();
  #respelt: { readonly state: string; readonly respellings: readonly Respelling[] } | undefined;

  constructor(private readonly totals: Totals) {}

  /** The answer is shared with the cache, so it must not be changed. */
  async tables(cut: Cut, filter: StandingsFilter, league?: LeagueInPlay): Promise<Rows> {
    const naming = league ? [league.revision, league.early] : await this.#respellings(cut);
    const question = JSON.stringify([await new Table(standings, cut).state(), filter, naming]);
    const known = this.#answers.get(question);
    if (known) return known;
    const people = [...(await this.#people(cut, filter, league))].sort(([a], [b]) => (a < b ? -1 : 1));
    const answer = ranked(people.map(([, rows]) => rows));
    this.#answers.set(question, answer);
    return answer;
  }

  async places(cut: Cut, filter: StandingsFilter, league?: LeagueInPlay): Promise<PlacesByWeek> {
    const tables = await this.tables(cut, filter, league);
    const places = this.#places.get(tables) ?? placesByWeek(await this.#results(cut, filter, league));
    this.#places.set(tables, places);
    return places;
  }

  /** Each person's results, as the standings count them. */
  async #results(cut: Cut, filter: StandingsFilter, league?: LeagueInPlay): Promise<ByName> {
    if (league) return resultsInLeague(cut, filter, league);
    const names = filter.name === undefined ? undefined : [filter.name];
    return resultsOf(cut, filter, await this.#respellings(cut), names);
  }

  async #people(cut: Cut, filter: StandingsFilter, league?: LeagueInPlay): Promise<Map<string, Rows>> {
    const people = new Map<string, Rows>();
    let regrouped: ByName;
    if (league || filter.name !== undefined) {
      regrouped = await this.#results(cut, filter, league);
    } else {
      const respellings = await this.#respellings(cut);
      const names = new Set(respellings.flatMap(({ spelt, name }) => [spelt, name]));
      for (const { key, value } of await this.totals.of(new Table(standings, cut), whereOf(filter))) {
        if (!names.has(key)) people.set(key, withHandicap(value, filter));
      }
      regrouped = await resultsOf(cut, filter, respellings, [...names]);
    }
    for await (const [name, results] of yielding(regrouped)) people.set(name, rowsOf(name, results, filter));
    return people;
  }

  async #respellings(cut: Cut): Promise<readonly Respelling[]> {
    const state = await new Table(nights, cut).state();
    if (this.#respelt?.state !== state) this.#respelt = { state, respellings: await findRespellings(cut) };
    return this.#respelt.respellings;
  }
}

function whereOf({ league, from, to }: StandingsFilter): { league: string | undefined; date: object } {
  return { league: caseless(league), date: { from, to } };
}

function withHandicap(rows: Rows, { basis, percentage }: StandingsFilter): Rows {
  if (basis === undefined || percentage === undefined) return rows;
  const bowlers = rows.bowlers.map(each => ({ ...each, handicap: handicapFor(each.average, basis, percentage) }));
  return { ...rows, bowlers };
}

/** Of some people, or of all. */
async function resultsOf(
  cut: Cut,
  filter: StandingsFilter,
  respellings: readonly Respelling[],
  names: readonly string[] | undefined,
): Promise<ByName> {
  const [table, where] = [new Table(standings, cut), whereOf(filter)];
  const counted = new Map(respellings.map(({ game, spelt, name }) => [`${game} ${spelt}`, name]));
  const otherSpellings = respellings.flatMap(({ spelt, name }) => (names?.includes(name) ? spelt : []));
  const byName: ByName = new Map();
  for await (const spelt of yielding(names ? new Set([...names, ...otherSpellings]) : await table.keys(where))) {
    for (const result of (await table.values(where, spelt)).values) {
      const name = counted.get(`${result.game} ${spelt}`) ?? spelt;
      if (names?.includes(name) ?? true) add(byName, name, result);
    }
  }
  return byName;
}

/** A league that has been started says itself which games count in it, and under which names. */
async function resultsInLeague(cut: Cut, filter: StandingsFilter, league: LeagueInPlay): Promise<ByName> {
  const { state, early } = league;
  const { from, to } = filter;
  const only = filter.name === undefined ? undefined : bowlerName(state, filter.name);
  const byName: ByName = new Map();
  function count(spelt: string, result: Result): void {
    const name = bowlerName(state, spelt);
    if (only === undefined || name === only) add(byName, name, result);
  }

  for (const [spelt, result] of early) {
    if (result.date >= (from ?? '') && result.date <= (to ?? '9999')) count(spelt, result);
  }
  // A game may have ended since its early results were read.
  const inPlay = new Set(early.map(([, { game }]) => game));
  const games = gamesOf(state).filter(game => !inPlay.has(game));
  for await (const some of yielding(slicesOf(games, gamesInTurn))) {
    const where = { game: some, date: { from, to } };
    for (const { key, value } of await new Table(standings, cut).rows(where)) count(key, value);
  }
  return byName;
}

function add(byName: ByName, name: string, result: Result): void {
  const results = byName.get(name) ?? [];
  byName.set(name, results);
  results.push(result);
}
