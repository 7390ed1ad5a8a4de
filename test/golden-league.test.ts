import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { leagueEvents } from '../src/domain/league/events.js';
import { auditFile, type LeagueTable } from '../src/index.js';
import type { High, MatchResult, TeamRow } from '../src/projections/league/view.js';
import { openBook } from './books.js';
import { parseHistory } from './forge.js';
import { collect } from './store/sample-stores.js';

const name = 'Thursday Doubles';
const path = (file: string) => `test/golden/league-1/${file}`;
const history = readFileSync(path('league.jsonl'), 'utf8');

/**
 * The stored tables have two kinds of wrong figure. Missed targets were lost, and are unearned. And nobody bowled game 2
 * of week 2 for Wrens, so it is forfeited, and its 221 pins and 170 of handicap do not count.
 */
function putRight(table: LeagueTable): object {
  const { week, teams, matches, highs } = table;
  const forfeited = week < 2 ? { pins: 0, handicap: 0 } : { pins: 221, handicap: 170 };
  const withoutForfeit = <Row extends Pick<TeamRow, 'pins' | 'pinsWithHandicap'>>(row: Row): Row => ({
    ...row,
    pins: row.pins - forfeited.pins,
    pinsWithHandicap: row.pinsWithHandicap - forfeited.pins - forfeited.handicap,
  });
  const rowOf = (team: TeamRow): TeamRow => {
    if (team.name === 'Larks' && week === 3) return { ...team, pointsLost: 3.5, pointsUnearned: 0.5 };
    if (team.name !== 'Wrens') return team;
    return { ...withoutForfeit(team), pointsLost: [0, 5.75, 10.75][week - 1]!, pointsUnearned: 1.5 };
  };
  const matchOf = (match: MatchResult): object => ({
    ...match,
    sides: match.sides.map(side => (side.team === 'Wrens' ? withoutForfeit(side) : side)),
    contests: match.contests.map(({ totals, target, explanation, ...contest }) =>
      contest.number === 1 ? { ...contest, totals, target, explanation } : contest,
    ),
  });
  const fromWeek1 = (all: readonly High[], score: number) =>
    all.map(high => (high.name === 'Wrens' ? { ...high, week: 1, score } : high));
  const [series, seriesWithHandicap] = [
    fromWeek1(highs.teams.series, 223),
    fromWeek1(highs.teams.seriesWithHandicap, 393),
  ];
  return {
    ...table,
    teams: teams.map(rowOf),
    matches: week === 2 ? matches.map(matchOf) : matches,
    highs: { ...highs, teams: { ...highs.teams, series, seriesWithHandicap } },
  };
}

test('the stored leagues hold every type of event', () => {
  const files = readdirSync('test/golden', { recursive: true, encoding: 'utf8' }).filter(file =>
    file.endsWith('league.jsonl'),
  );
  const held = files.flatMap(file => parseHistory(readFileSync(`test/golden/${file}`, 'utf8')).map(({ type }) => type));
  expect([...leagueEvents].filter(type => !held.includes(type))).toEqual([]);
});

test('a stored league passes its audit', async () => {
  expect((await auditFile(path('league.jsonl'))).ok).toBe(true);
});

test.each(['league.jsonl', 'league.sbk'])('%s gives the same tables, and exports to the same bytes', async file => {
  const book = await openBook();
  await book.import(path(file));
  for (const table of parseHistory(readFileSync(path('tables.jsonl'), 'utf8')))
    expect(await book.league(name, { week: table.week })).toMatchObject(putRight(table as LeagueTable));
  expect((await collect(book.leagues.export(name))).join('')).toBe(history);
});

test('its nights are found again, so a recap that is sent once more adds nothing', async () => {
  const book = await openBook();
  await book.import(path('league.jsonl'));
  const lines = [
    { bowler: 'Flo', team: 'Wrens', scores: [131, 'absent' as const] },
    { bowler: null, team: 'Wrens', scores: [0, 0] },
  ];
  expect(await book.leagues.recap(name, { week: 2, lines })).toMatchObject({ recorded: [], changes: [] });
});
