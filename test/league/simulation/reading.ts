import type { Scorebook } from '../../../src/index.js';
import { LeagueReader } from '../../../src/services/leagues/reader.js';
import { containerOf } from '../../../src/library/scorebook.js';
import { weeks, type LeagueName } from './club.js';

async function readLeague(book: Scorebook, name: LeagueName) {
  const sheets = [];
  for (let week = 1; week <= weeks; week++) sheets.push(await book.league(name, { week }));
  const { state, bowlers } = (await containerOf(book).get(LeagueReader).load(name)).season;
  return {
    table: await book.league(name),
    /** After each week. */
    sheets,
    matches: sheets.flatMap(({ matches }) => matches),
    games: await book.leagues.games(name),
    record: await book.leagues.amendments(name),
    /** Who began each line, which the sheet does not say of a shared one. */
    starters: new Map(
      [...bowlers.values()].flatMap(({ name, nights }) =>
        nights.flatMap(({ lines }) => lines.map(({ game, line }) => [`${game} ${line}`, name] as const)),
      ),
    ),
    hasForfeitsIn: [...state.weeks]
      .filter(([, it]) => it.matches.some(match => match.forfeits.length > 0))
      .map(([week]) => week),
    /** Whose lines the league has taken, even in games that were voided since. */
    placed: [...state.weeks].flatMap(([week, { games }]) =>
      [...games.values()].flatMap(({ number, lines }) => lines.map(({ team }) => ({ week, number, team }))),
    ),
  };
}

/** All that can be seen of a club through one book, but for the leagues that are `known`. */
export async function read(book: Scorebook, known: Partial<Record<LeagueName, League>> = {}) {
  return {
    Monday: known.Monday ?? (await readLeague(book, 'Monday')),
    Friday: known.Friday ?? (await readLeague(book, 'Friday')),
    list: await book.list(),
    hidden: await book.list({ hidden: true }),
  };
}

export type League = Awaited<ReturnType<typeof readLeague>>;
export type Reading = Awaited<ReturnType<typeof read>>;

export const linesIn = ({ matches }: League) => matches.flatMap(({ sides }) => sides.flatMap(({ lines }) => lines));
