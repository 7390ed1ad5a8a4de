import { expect, test } from 'vitest';
import { isRefusal } from '../../src/domain/decider.js';
import type { AnyLeagueCommand, DrawSchedule } from '../../src/domain/league/commands.js';
import { league } from '../../src/domain/league/decider.js';
import { draw } from '../../src/domain/league/draw.js';
import type { LeagueState } from '../../src/domain/league/state.js';

const signed = { by: 'Kim', reason: 'they moved away' };

function after(start: LeagueState, commands: readonly AnyLeagueCommand[]): LeagueState {
  return commands.reduce((state, command) => {
    const events = league.decide(state, command);
    if (isRefusal(events)) throw new Error(events.message);
    return events.reduce(league.evolve, state);
  }, start);
}

function withTeams(count: number): LeagueState {
  const teams = Array.from({ length: count }, (_, index) => ({ type: 'EnterTeam', team: `T${index}` }) as const);
  return after(league.initial, [{ type: 'StartLeague', name: 'L' }, ...teams]);
}

function drawn(state: LeagueState, firstWeek: number, weeks: number, more: Partial<DrawSchedule> = {}): LeagueState {
  const commands = draw(state, { type: 'DrawSchedule', weeks, ...more, firstWeek });
  if (isRefusal(commands)) throw new Error(commands.message);
  return after(state, commands);
}

const matchesIn = ({ weeks }: LeagueState, from = 1, to = Infinity) =>
  [...weeks].filter(([week]) => week >= from && week <= to).flatMap(([, { matches }]) => matches);
const meetingsIn = (state: LeagueState, from?: number, to?: number) =>
  matchesIn(state, from, to).map(({ teams }) => teams.toSorted().join());

function expectFairLanes(state: LeagueState): void {
  const matches = matchesIn(state);
  const pairs = [...new Set(matches.flatMap(({ lanes }) => lanes ?? []))];
  for (const team of state.teams) {
    const own = matches.filter(({ teams }) => teams.includes(team)).flatMap(({ lanes }) => lanes ?? []);
    const counts = pairs.map(pair => own.filter(each => each === pair).length);
    expect(
      own.filter((pair, index) => pair === own[index - 1]),
      team,
    ).toEqual([]);
    expect(Math.max(...counts) - Math.min(...counts), team).toBeLessThanOrEqual(2);
  }
}

test.each([
  [6, 30],
  [7, 21],
  [8, 28],
  [9, 36],
  [10, 18],
  [12, 11],
  [12, 33],
  [16, 30],
  [40, 39],
])('%i teams over %i weeks move fairly between lanes, and all meet before any meet again', (count, weeks) => {
  const state = drawn(withTeams(count), 1, weeks);
  expectFairLanes(state);
  const round = count - 1 + (count % 2);
  for (let from = 1; from <= weeks; from += round) {
    const meetings = meetingsIn(state, from, from + round - 1);
    expect(new Set(meetings).size).toBe(meetings.length);
  }
});

test.each([4, 7, 12])('a draw of %i teams goes on from the weeks before it', count => {
  const round = count - 1 + (count % 2);
  const state = drawn(drawn(withTeams(count), 1, 1, { firstLane: 5 }), 2, round - 1);
  expect(new Set(meetingsIn(state)).size).toBe(round * Math.ceil(count / 2));
  expect(matchesIn(state, 2)[0]!.lanes).toBe('5-6');
  if (count > 5) expectFairLanes(state);
});

test('a draw completes a round that was begun by hand, or by an earlier release', () => {
  const byHand = ['01 23 45 67', '02 14 36 57'].map((text, index) => ({
    type: 'ScheduleWeek' as const,
    week: index + 1,
    matches: text.split(' ').map(pair => ({ teams: [`T${pair[0]}`, `T${pair[1]}`] })),
  }));
  for (const start of [byHand, [{ type: 'DrawSchedule', weeks: 2 } as const]])
    expect(new Set(meetingsIn(drawn(after(withTeams(8), start), 3, 5))).size).toBe(28);
});

test('a draw replaces only the weeks that it covers, and keeps their dates', () => {
  const before = drawn(withTeams(12), 1, 11, { firstDate: '2026-01-08' });
  const state = drawn(before, 7, 1);
  expect(new Set(meetingsIn(state))).toEqual(new Set(meetingsIn(before)));
  expect([matchesIn(state, 8), state.weeks.get(7)!.date]).toEqual([matchesIn(before, 8), '2026-02-19']);
  expectFairLanes(state);
});

test('after a team quits or joins, those that have not met meet first', () => {
  const begun = drawn(withTeams(8), 1, 3);
  const fewer = drawn(after(begun, [{ type: 'WithdrawTeam', team: 'T2', fromWeek: 4, ...signed }]), 4, 4);
  const more = drawn(after(begun, [{ type: 'EnterTeam', team: 'New' }]), 4, 4);
  expect(meetingsIn(fewer, 4).join()).not.toContain('T2');
  for (const state of [fewer, more]) expect(new Set(meetingsIn(state)).size).toBe(meetingsIn(state).length);
});
