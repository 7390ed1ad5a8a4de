import { expect, test } from 'vitest';
import { isRefusal } from '../../src/domain/decider.js';
import { absentScore, averageInForce, handicapOf, unfinishedScore } from '../../src/domain/league/averages.js';
import type { AnyLeagueCommand } from '../../src/domain/league/commands.js';
import { league } from '../../src/domain/league/decider.js';
import { usualRules } from '../../src/domain/league/settings.js';

function given(...commands: AnyLeagueCommand[]) {
  return commands.reduce(
    (state, command) => {
      const events = league.decide(state, command);
      if (isRefusal(events)) throw new Error(events.message);
      return events.reduce(league.evolve, state);
    },
    league.evolve(league.initial, { type: 'LeagueStarted', data: { name: 'L', rules: usualRules } }),
  );
}

const teams = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ type: 'EnterTeam', team: `T${index}` }) as const);

test.each([
  [135, { basis: 230 }, 85],
  [134, { basis: 230 }, 86],
  // 0.7 × 170 is 118.99999999999999 in floating point.
  [50, { percentage: 70 }, 119],
  [160, { basis: 190, percentage: 66.67 }, 20],
  [160, { basis: 190, percentage: 66.66 }, 19],
  [221, { negativeHandicaps: true }, 0],
  [225, {}, 0],
  [225, { negativeHandicaps: true }, -4],
  [100, { maximumHandicap: 80 }, 80],
])('an average of %i with %o has a handicap of %i', (average, rules, handicap) => {
  expect(handicapOf({ ...usualRules, ...rules }, average)).toBe(handicap);
});

test.each([
  [135, { games: 8, pins: 1600 }, { from: 'entering', average: 135 }],
  [135, { games: 9, pins: 1088 }, { from: 'earlier weeks', average: 120 }],
  [null, { games: 2, pins: 301 }, { from: 'earlier weeks', average: 150 }],
  [null, { games: 0, pins: 0 }, { from: 'tonight', average: 166 }],
])('entering with %s, after %o, the average is %o', (entering, before, average) => {
  expect(averageInForce(usualRules, entering, before, { games: 3, pins: 500 })).toEqual(average);
});

test('an absence scores the average less the penalty, and a missed frame a tenth of that', () => {
  expect([134, 4, null].map(average => absentScore(usualRules, average))).toEqual([124, 0, 120]);
  expect(unfinishedScore(90, 6, 124)).toBe(139);
});

test.each([2, 3, 4, 7, 14, 40])('in one round of %i teams, each meets every other once', count => {
  const weeks = [...given(...teams(count), { type: 'DrawSchedule' }).weeks.values()].map(({ matches }) => matches);
  const meetings = weeks.flat().map(match => match.teams.toSorted().join());
  const byes = count % 2 === 1 ? count : 0;
  expect([meetings.length, new Set(meetings).size]).toEqual(Array(2).fill((count * (count - 1)) / 2 + byes));
  for (const matches of weeks) {
    expect(new Set(matches.flatMap(match => match.teams)).size).toBe(count);
    expect(new Set(matches.flatMap(({ lanes }) => lanes ?? [])).size).toBe(Math.floor(count / 2));
  }
});

test.each([4, 5, 6, 7, 8, 14, 40])('of %i teams, none spends two rounds on one pair of lanes', count => {
  const draw = { type: 'DrawSchedule', weeks: 2 * count } as const;
  const matches = [...given(...teams(count), draw).weeks.values()].flatMap(week => week.matches);
  for (const { team } of teams(count)) {
    const lanes = matches.filter(match => match.teams.includes(team)).flatMap(match => match.lanes ?? []);
    expect([team, new Set(lanes).size > 1]).toEqual([team, true]);
  }
});

test('weeks are seven days apart, across a year and a leap day', () => {
  const { weeks } = given(...teams(2), { type: 'DrawSchedule', weeks: 60, firstDate: '2027-12-23' });
  const days = [...weeks.values()].map(({ date }) => (Date.parse(date!) - Date.parse('2027-12-23')) / 86_400_000);
  expect(days).toEqual(Array.from({ length: 60 }, (_, week) => 7 * week));
});

test('a command that is sent twice adds nothing the second time', () => {
  const ruling = { week: 1, team: 'T0', by: 'Kim', reason: 'snow' };
  const commands: AnyLeagueCommand[] = [
    ...teams(2),
    { type: 'EnterBowler', bowler: 'Ann', team: 'T0', average: 150 },
    { type: 'ScheduleWeek', week: 1, date: '2026-01-08', matches: [{ teams: ['T0', 'T1'], lanes: '1-2' }] },
    { type: 'PostponeMatch', ...ruling },
    { type: 'ForfeitMatch', ...ruling },
    { type: 'ReinstateMatch', ...ruling },
    { type: 'TakeGames', week: 1, games: [{ game: 'g', number: 1, lines: [{ name: 'Ann', team: 'T0' }] }] },
    { type: 'RenameBowler', bowler: 'Ann', name: 'Anne', by: 'Kim', reason: 'misspelt' },
    { type: 'RenameTeam', team: 'T0', name: 'Owls', by: 'Kim', reason: 'voted' },
    { type: 'AmendRules', basis: 200, by: 'Kim', reason: 'voted' },
    { type: 'ReleaseGames', games: ['g'], by: 'Kim', reason: 'practice' },
  ];
  for (const [index, command] of commands.entries()) {
    expect(league.decide(given(...commands.slice(0, index)), command)).toHaveLength(1);
    expect(league.decide(given(...commands.slice(0, index + 1)), command)).toEqual([]);
  }
});
