import type { Database, Value } from '../../store/sqlite/database.js';
import { caseless, type GameSummary } from '../catalogue.js';
import type { Hidden } from '../hidden.js';
import { termsOf } from '../search.js';
import type { ListFilter, StandingsFilter } from './filters.js';
import type { Result } from '../standings.js';

/** A test with one parameter. It is left out when its value is undefined. */
type Condition = readonly [sql: string, value: Value | undefined];

/** Newest first, or nothing if `after` names no game. */
export function selectGames(database: Database, filter: ListFilter, hidden: Hidden): GameSummary[] | undefined {
  const { kind, status, name, place, search = '', disputed, ended, official, limit = -1, after } = filter;
  const start =
    after === undefined ? undefined : database.get<{ sort: string }>('SELECT sort FROM games WHERE game = ?', after);
  if (after !== undefined && !start) return undefined;

  const terms = termsOf(search);
  const [sql, values] = where([
    ...scope(filter),
    filter.hidden ? ['game IN (SELECT value FROM json_each(?))', idsOf(hidden)] : unlessHidden(hidden),
    ['kind = ?', kind],
    ['status = ?', status],
    ['place = ?', caseless(place)],
    ['ended = ?', ended === undefined ? undefined : Number(ended)],
    ['disputed = ?', disputed === undefined ? undefined : Number(disputed)],
    ['(game IN official) = ?', official === undefined ? undefined : Number(official)],
    ['game IN (SELECT game FROM entries WHERE name = ?)', name],
    ['NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(words, value) = 0)', terms[0] && JSON.stringify(terms)],
    ['sort < ?', start?.sort],
  ]);
  // The game that follows one with no number is game 2.
  const isFirst = "kind = 'bowling' AND game IN (SELECT game FROM sequels)";
  const numbered = `iif(${isFirst}, json_insert(summary, '$.gameNumber', 1), summary) AS summary`;
  return database
    .all<{ summary: string }>(`SELECT ${numbered} FROM games WHERE ${sql} ORDER BY sort DESC LIMIT ?`, ...values, limit)
    .map(({ summary }) => JSON.parse(summary) as GameSummary)
    .map(summary => (filter.hidden ? { ...summary, hidden: hidden.games.get(summary.game) } : summary));
}

export function selectUnreadable(database: Database): string[] {
  const rows = database.all<{ game: string }>("SELECT game FROM games WHERE status = 'unreadable' ORDER BY sort");
  return rows.map(({ game }) => game);
}

/** Every change to someone's results has a number, greater than the one before. */
export function selectLastChange(database: Database): number {
  return database.get<{ last: number | null }>('SELECT max(changed) AS last FROM people')?.last ?? 0;
}

/** Those who have ever had a result, by name, each with the number of their last change. */
export function selectPeople(database: Database, { name }: StandingsFilter): { name: string; changed: number }[] {
  const [sql, values] = where([['name = ?', name]]);
  return database.all(`SELECT name, changed FROM people WHERE ${sql} ORDER BY name`, ...values);
}

/** One person at a time, so that the results of a large store are never all in memory. */
export function selectResults(database: Database, name: string, filter: StandingsFilter): Result[] {
  const [sql, values] = where([['name = ?', name], ...scope(filter)]);
  return database
    .all<{ result: string }>(`SELECT result FROM entries WHERE result NOTNULL AND ${sql}`, ...values)
    .map(({ result }) => JSON.parse(result) as Result);
}

/** Everyone's results in some games, whichever league those name. */
export function selectResultsIn(
  database: Database,
  games: readonly string[],
  { from, to }: StandingsFilter,
): [name: string, Result][] {
  const [sql, values] = where([
    ['game IN (SELECT value FROM json_each(?))', JSON.stringify(games)],
    ...scope({ from, to }),
  ]);
  return database
    .all<{ name: string; result: string }>(
      `SELECT name, result FROM entries WHERE result NOTNULL AND ${sql}`,
      ...values,
    )
    .map(({ name, result }) => [name, JSON.parse(result) as Result]);
}

/** `sort` starts with the date, so that one index serves both the order and a range of days. */
function scope({ league, from, to }: ListFilter | StandingsFilter): Condition[] {
  const lastDay = to ?? (from && '9999');
  return [
    ['league = ?', caseless(league)],
    ['sort >= ?', from],
    // A tilde sorts after all that can follow the date, so the last day is included.
    ['sort < ?', lastDay && `${lastDay}~`],
  ];
}

function unlessHidden(hidden: Hidden): Condition {
  return ['game NOT IN (SELECT value FROM json_each(?))', hidden.games.size > 0 ? idsOf(hidden) : undefined];
}

export function idsOf({ games }: Hidden): string {
  return JSON.stringify([...games.keys()]);
}

function where(conditions: readonly Condition[]): [sql: string, values: Value[]] {
  const given = conditions.flatMap(([sql, value]) => (value === undefined ? [] : [{ sql, value }]));
  return [given.map(({ sql }) => sql).join(' AND ') || 'true', given.map(({ value }) => value)];
}
