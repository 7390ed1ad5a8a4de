import { describe, expect, test } from 'vitest';
import { formatLeagueCsv } from '../../src/files/league-csv.js';
import type { LeagueTable } from '../../src/index.js';
import { comingAfter } from '../../src/projections/league/coming.js';
import { signed, startDuel, startFour, startLeague } from './secretary.js';

/** Won, lost and unearned. */
const pointsIn = ({ teams }: LeagueTable) =>
  Object.fromEntries(teams.map(it => [it.name, `${it.points}-${it.pointsLost}-${it.pointsUnearned}`]));
const pairingsIn = ({ schedule }: LeagueTable, week: number) =>
  schedule
    .find(each => each.week === week)
    ?.matches.map(({ teams }) => teams.toSorted().join(' v '))
    .sort();

describe('a forfeit', () => {
  const forfeit = { type: 'ForfeitMatch', week: 1, team: 'Larks', ...signed } as const;

  test('that is declared afterwards leaves the other team its points, and counts in averages alone', async () => {
    const { night, send, table, bowler } = await startDuel();
    await night(1, { Owls: 'Ann 120 120 120', Larks: 'Di 100 100 100' });
    await send(forfeit);
    const sheet = await table();
    expect(pointsIn(sheet)).toEqual({ Owls: '4-0-0', Larks: '0-4-0' });
    expect(sheet.teams[1]).toMatchObject({ pins: 0, pinsWithHandicap: 0 });
    expect(sheet.highs.teams.game.map(({ name }) => name)).toEqual(['Owls']);
    expect(await bowler('Di')).toMatchObject({ games: 3, pins: 300 });

    await send({ ...forfeit, declared: 'beforehand' });
    expect(pointsIn(await table())).toEqual({ Owls: '0-0-4', Larks: '0-4-0' });
  });

  test('by a team that never came sets a target, whenever it is entered', async () => {
    const { night, send, table } = await startDuel();
    await night(1, { Owls: 'Ann 140 139 100' });
    await send(forfeit);
    expect(pointsIn(await table())).toEqual({ Owls: '1-0-3', Larks: '0-4-0' });
  });

  test('by both teams loses both every point', async () => {
    const { send, table } = await startDuel();
    expect((await send(forfeit)).changes).toMatchObject([{ sentence: 'Larks go from 0 to 4 points lost in week 1.' }]);
    await send({ ...forfeit, team: 'Owls' });
    expect(pointsIn(await table())).toEqual({ Owls: '0-4-0', Larks: '0-4-0' });
  });

  test('of one game counts 0 toward the series, and can be lifted alone', async () => {
    const { book, night, send, table, refuses } = await startDuel();
    await night(1, { Owls: 'Ann 150 100 150', Larks: 'Di 200 200 200' });
    await send({ ...forfeit, game: 2 });
    expect(pointsIn(await table())).toEqual({ Owls: '2-2-0', Larks: '2-2-0' });
    expect((await book.leagues.match('L', 'Owls')).contests.map(({ explanation }) => explanation)).toEqual([
      'Larks 200 + 50 = 250 beat Owls 150 + 50 = 200.',
      'Owls 100 + 50 = 150. Larks forfeited afterwards, so no target applies.',
      'Larks 200 + 50 = 250 beat Owls 150 + 50 = 200.',
      'Owls 400 + 150 = 550 beat Larks 400 + 100 = 500. What Larks forfeited counts 0.',
    ]);
    await refuses(() => send({ ...forfeit, game: 4 }), 'league.game-number', 'no game 4');
    await send({ ...forfeit, type: 'ReinstateMatch', game: 2 });
    expect(pointsIn(await table())).toEqual({ Owls: '0-4-0', Larks: '4-0-0' });
  });

  test('is what a team that is all absent gets, against a team or a bye', async () => {
    const { night, pair, table } = await startDuel();
    await night(1, { Owls: 'Ann a a a', Larks: 'Di 100 100 140' });
    await pair(2, ['Owls'], ['Larks']);
    await night(2, { Owls: 'Ann a a a' });
    expect(pointsIn(await table())).toEqual({ Owls: '0-8-0', Larks: '1-0-3' });
  });

  test('is what too short a line-up gets, game by game', async () => {
    const { enter, night, table } = await startDuel({ legalLineUp: 2 });
    await enter({ Owls: 'Ben 150', Larks: 'Ed 150' });
    await night(1, { Owls: 'Ann 300 300 300, Ben a 300 300', Larks: 'Di 150 150 150, Ed 150 150 150' });
    const sheet = await table();
    expect(pointsIn(sheet)).toEqual({ Owls: '3-1-0', Larks: '1-3-0' });
    expect(sheet.matches[0]!.forfeits).toEqual([{ team: 'Owls', game: 1, ruled: false }]);
  });
});

test.each([
  [140, { Owls: '0-2-0', Larks: '2-0-0' }],
  [139, { Owls: '0-1-1', Larks: '1-0-1' }],
])('an absent bowler wins no position point, and a %i against them gives %o', async (pins, expected) => {
  const rules = { games: 1, percentage: 0, gamePoints: 0, seriesPoints: 0, positionPoints: 1 };
  const { enter, night, table } = await startDuel(rules);
  await enter({ Owls: 'Ben 200', Larks: 'Ed 150' });
  await night(1, { Owls: 'Ann 100, Ben a', Larks: `Di 150, Ed ${pins}` });
  expect(pointsIn(await table())).toEqual(expected);
});

test('the sheet stands at the last week with results', async () => {
  const { book, night, send, table } = await startDuel();
  await night(1, { Owls: 'Ann 200 200 200', Larks: 'Di 100 100 100' });
  await send({ type: 'AdjustPoints', week: 33, team: 'Larks', points: 1, ...signed });
  const lines = [
    { bowler: 'Ann', team: 'Owls' },
    { bowler: 'Di', team: 'Larks' },
  ];
  await book.leagues.openLanes('L', { week: 4, team: 'Owls', number: 1, lines });
  expect(await table()).toMatchObject({ week: 1, teams: [{ points: 4 }, { points: 1 }] });
  expect(await book.leagues.list()).toMatchObject([{ week: 1 }]);
});

test('a postponed match stays on the sheet, and what is next starts with the teams that have not bowled', async () => {
  const { bowl, send, table } = await startFour(3);
  await send({ type: 'PostponeMatch', week: 1, team: 'Ash', until: '2026-02-01', ...signed });
  await bowl(1, { Birch: 150, Cedar: 140 });
  await bowl(2, { Birch: 150, Elm: 140 });
  const sheet = await table();
  const { postponed, next } = comingAfter(sheet);
  expect(postponed).toMatchObject([{ week: 1, matches: [{ postponedUntil: '2026-02-01' }] }]);
  expect(next.map(({ week, matches }) => [week, matches.length])).toEqual([
    [2, 1],
    [3, 2],
  ]);
  expect(formatLeagueCsv(sheet)).toContain('postponed_week,date,team,opponent\n1,2026-02-01,');
});

test('rules change from a week, and an amendment for the season overrules that', async () => {
  const { book, night, send, table, bowler } = await startDuel();
  await night(1, { Owls: 'Ann 150 150 150', Larks: 'Di 100 100 100' });
  const { changes } = await send({ type: 'AmendRules', percentage: 66.67, games: 2, fromWeek: 2, ...signed });
  expect(new Set(changes.map(({ week }) => week))).toEqual(new Set([2]));
  await night(2, { Owls: 'Ann 150 150', Larks: 'Di 100 100' });
  expect((await bowler('Ann')).weeks.map(({ handicap }) => handicap)).toEqual([50, 33]);
  expect(pointsIn(await table()).Owls).toBe('7-0-0');
  expect([(await table(1)).rules.games, (await book.leagues.rules('L')).games]).toEqual([3, 2]);

  await send({ type: 'AmendRules', percentage: 100, ...signed });
  expect((await bowler('Ann')).weeks.map(({ handicap }) => handicap)).toEqual([50, 50]);
  expect((await table()).ruleChanges).toEqual([{ fromWeek: 2, rules: { games: 2 } }]);
});

test('games that are carried over count in the average', async () => {
  const { book, night, send, bowler, refuses } = await startDuel();
  await refuses(() => send({ type: 'EnterBowler', bowler: 'Orla', games: 60 }), 'command.invalid', 'their average');
  await send({ type: 'EnterBowler', bowler: 'Orla', team: 'Owls', average: 180, games: 60 });
  for (const week of [1, 2, 3]) await night(week, { Owls: 'Orla 150 150 150' });
  expect(await bowler('Orla')).toMatchObject({ average: 176, games: 9, pins: 1350, gamesCarriedOver: 60 });
  expect((await book.leagues.bowler('L', 'Orla')).next.explanation.average).toBe(
    '10800 pins in 60 games carried over, and 1350 pins in 9 games: 176',
  );
  await refuses(() => send({ type: 'EnterBowler', bowler: 'Orla', games: 0 }), 'league.reason-needed', 'Say who');
});

test('a team that quits keeps its results, leaves byes, and is left out of the next draw', async () => {
  const { bowl, send, table, pair, refuses } = await startFour(3);
  await bowl(1, { Ash: 200, Birch: 150, Cedar: 140, Elm: 100 });
  const withdraw = { type: 'WithdrawTeam', team: 'Ash', ...signed } as const;
  await refuses(() => send({ ...withdraw, fromWeek: 1 }), 'league.has-bowled', 'from week 2');
  await send({ ...withdraw, fromWeek: 2 });
  expect(pairingsIn(await table(), 2)).toEqual(['Birch v Elm', 'Cedar']);
  expect((await table()).teams[0]).toMatchObject({ name: 'Ash', points: 1, withdrawnFrom: 2 });
  await refuses(() => bowl(2, { Ash: 200 }), 'league.withdrawn', 'Ash withdrew from week 2');
  await refuses(() => pair(3, ['Ash', 'Elm']), 'league.withdrawn', 'Readmit');

  await send({ type: 'DrawSchedule', weeks: 2 });
  const sheet = await table();
  const drawn = new Set([2, 3].flatMap(week => pairingsIn(sheet, week)));
  expect(drawn).toEqual(new Set(['Birch', 'Birch v Elm', 'Cedar', 'Cedar v Elm']));
  await send({ type: 'ReadmitTeam', team: 'Ash', ...signed });
  await pair(3, ['Ash', 'Elm']);
});

test.each([
  ['pins', 'Birch 1, Ash 2, Cedar 3, Elm 4'],
  ['head-to-head', 'Ash 1, Birch 2, Elm 3, Cedar 4'],
  ['none', 'Ash 1, Birch 1, Cedar 3, Elm 3'],
] as const)('with the tie-break %s, the places are %s', async (tieBreak, places) => {
  const { bowl, table } = await startFour(3, { tieBreak });
  await bowl(1, { Ash: 110, Elm: 100, Birch: 300, Cedar: 200 });
  await bowl(2, { Ash: 100, Cedar: 200, Birch: 300, Elm: 100 });
  await bowl(3, { Ash: 110, Birch: 100, Elm: 110, Cedar: 100 });
  expect((await table()).teams.map(({ name, rank }) => `${name} ${rank}`).join(', ')).toBe(places);
});

test('a position round that is set early follows the standings until it is bowled', async () => {
  const { bowl, send, table, correct } = await startFour(2);
  await send({ type: 'ScheduleWeek', week: 2, positionRound: true });
  await send({ type: 'DrawSchedule', weeks: 3 });
  await send({ type: 'DrawSchedule', firstWeek: 2, weeks: 1 });
  expect((await table()).schedule[1]).toMatchObject({ round: 'position', provisional: true, matches: [] });
  await bowl(1, { Ash: 200, Elm: 100, Birch: 190, Cedar: 110 });
  expect(pairingsIn(await table(), 2)).toEqual(['Ash v Birch', 'Cedar v Elm']);
  expect((await bowl(2, { Ash: 150, Birch: 160 })).warnings).toEqual([]);
  await correct('Quinn', 1, 1, 195);
  expect(pairingsIn(await table(), 2)).toEqual(['Ash v Birch', 'Cedar v Elm']);
  expect((await table()).schedule[1]!.provisional).toBe(false);
});

test('a split season goes through a roll-off to its champion, and the next starts from it', async () => {
  const { book, bowl, send, table, bowler, correct, refuses } = await startFour(4, { establishedAfter: 1 });
  await send({ type: 'SplitSeason', week: 3 });
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  expect((await table()).segments.map(({ winners }) => winners)).toEqual([[], []]);
  await bowl(2, { Ash: 200, Cedar: 110, Birch: 150, Elm: 100 });
  await bowl(3, { Birch: 180, Ash: 100, Cedar: 170, Elm: 100 });
  await send({ type: 'ScheduleWeek', week: 4, positionRound: true });
  expect(pairingsIn(await table(), 4)).toEqual(['Ash v Elm', 'Birch v Cedar']);
  await bowl(4, { Birch: 150, Cedar: 110, Ash: 200, Elm: 100 });
  const before = await table();
  expect(before.segments).toMatchObject([
    { fromWeek: 1, winners: ['Ash'] },
    { fromWeek: 3, winners: ['Birch'], teams: [{ name: 'Birch', rank: 1, points: 2 }, {}, {}, {}] },
  ]);
  expect(before.champion).toBeNull();

  await send({ type: 'ScheduleWeek', week: 5, rollOff: true });
  await bowl(5, { Ash: 160, Birch: 160 });
  expect((await table()).champion).toBeNull();
  await send({ type: 'ScheduleWeek', week: 6, rollOff: true });
  await bowl(6, { Ash: 190, Birch: 170 });
  const after = await table();
  expect(after.champion).toBe('Ash');
  expect(after.segments).toEqual(before.segments);
  expect(after.teams.map(({ weeks: _, ...row }) => row)).toEqual(before.teams.map(({ weeks: _, ...row }) => row));
  expect(await bowler('Orla')).toMatchObject({ games: 6, average: 175 });
  expect(formatLeagueCsv(after)).toMatch(/segment_from_week,rank,team,points,winner\n1,1,Ash,2,yes.*champion\nAsh/s);
  await refuses(
    () => send({ type: 'ScheduleWeek', week: 7, rollOff: true }),
    'league.too-few-teams',
    'Ash won outright',
  );
  expect((await book.leagues.audit('L')).ok).toBe(true);
  const { changes } = await correct('Piet', 6, 1, 191, { dryRun: true });
  expect(changes.filter(({ figure }) => figure === 'title').map(({ sentence }) => sentence)).toEqual([
    'Ash no longer win the championship.',
    'Birch now win the championship.',
  ]);

  await send({ type: 'WithdrawTeam', team: 'Elm', fromWeek: 7, ...signed });
  await book.leagues.start({ name: 'Next', from: 'L', basis: 210 });
  const next = await book.league('Next');
  expect(next).toMatchObject({ week: 0, rules: { ...after.rules, basis: 210 }, schedule: [], segments: [{}] });
  expect(next.teams.map(({ name, roster }) => `${name}: ${roster.join()}`)).toEqual([
    'Ash: Orla',
    'Birch: Piet',
    'Cedar: Quinn',
  ]);
  expect(next.bowlers.map(it => [it.name, it.enteringAverage, it.games])).toEqual(
    after.bowlers.map(it => [it.name, it.average, 0]),
  );
});

test('a roll-off of three is won by the highest total, and other teams that bowl that night take no part', async () => {
  const { bowl, send, table, pair } = await startFour(3, { tieBreak: 'none' });
  await bowl(1, { Ash: 110, Elm: 100, Birch: 110, Cedar: 100 });
  await bowl(2, { Ash: 100, Cedar: 110, Birch: 110, Elm: 100 });
  await bowl(3, { Ash: 110, Birch: 100, Cedar: 110, Elm: 100 });
  await send({ type: 'ScheduleWeek', week: 4, rollOff: true });
  expect(pairingsIn(await table(), 4)).toEqual(['Ash v Birch', 'Cedar']);
  await pair(4, ['Ash', 'Birch'], ['Cedar'], ['Elm']);
  await bowl(4, { Ash: 150, Birch: 160, Elm: 300 });
  expect((await table()).champion).toBeNull();
  await bowl(4, { Cedar: 170 });
  expect((await table()).champion).toBe('Cedar');
});

test('an absence is a result, though nobody bowled that week', async () => {
  const { night, table } = await startDuel();
  await night(1, { Owls: 'Ann a a a' });
  expect((await table()).week).toBe(1);
});

test('a roll-off before the last segment settles a tie for its own', async () => {
  const { bowl, send, table, pair } = await startFour(1, { tieBreak: 'none' });
  await send({ type: 'SplitSeason', week: 3 });
  await bowl(1, { Ash: 200, Elm: 100, Birch: 150, Cedar: 110 });
  await send({ type: 'ScheduleWeek', week: 2, rollOff: true });
  await pair(3, ['Ash', 'Birch']);
  await bowl(2, { Ash: 100, Birch: 150 });
  expect(await table()).toMatchObject({ segments: [{ winners: ['Birch'] }, { winners: [] }], champion: null });
  await bowl(3, { Ash: 100, Birch: 150 });
  expect((await table()).champion).toBe('Birch');
});

test('a league whose weeks come only with their scores has no champion until a roll-off marks its end', async () => {
  const { enter, pair, night, send, table } = await startLeague({ games: 1 });
  await enter({ Owls: 'Ann 150', Larks: 'Di 150' });
  for (const week of [1, 2]) {
    await pair(week, ['Owls', 'Larks']);
    await night(week, { Owls: 'Ann 200', Larks: 'Di 100' });
    expect((await table()).champion).toBeNull();
  }
  await send({ type: 'ScheduleWeek', week: 3, rollOff: true });
  expect((await table()).champion).toBe('Owls');
});
