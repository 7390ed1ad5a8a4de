import { expect, test } from 'vitest';
import { signed, startDuel, startLeague } from './secretary.js';

test('points go to the higher total with handicap, and a tie splits them', async () => {
  const { enter, pair, night, table } = await startLeague({ gamePoints: 2, seriesPoints: 3 });
  await enter({ Owls: 'Ann 150', Larks: 'Di 170' });
  await pair(1, ['Owls', 'Larks']);
  await night(1, { Owls: 'Ann 160 150 140', Larks: 'Di 170 170 180' });
  const { teams, matches } = await table();
  expect(
    matches[0]!.contests.map(({ points, explanation }) => [points.toSorted((a, b) => a - b), explanation]),
  ).toEqual([
    [[0, 2], 'Owls 160 + 50 = 210 beat Larks 170 + 30 = 200.'],
    [[1, 1], 'Owls 150 + 50 = 200 tied with Larks 170 + 30 = 200.'],
    [[0, 2], 'Larks 180 + 30 = 210 beat Owls 140 + 50 = 190.'],
    [[0, 3], 'Larks 520 + 90 = 610 beat Owls 450 + 150 = 600.'],
  ]);
  expect(teams).toMatchObject([
    { name: 'Larks', rank: 1, points: 6, pointsLost: 3, pins: 520, pinsWithHandicap: 610 },
    { name: 'Owls', rank: 2, points: 3, pointsLost: 6, pins: 450, pinsWithHandicap: 600 },
  ]);
});

test('bowlers in the same position can bowl for points too', async () => {
  const { book, enter, pair, night, points } = await startLeague({
    games: 1,
    positionPoints: 1,
    positionSeriesPoints: 0.5,
  });
  await enter({ Owls: 'Ann 150, Ben 150', Larks: 'Di 150, Ed 150' });
  await pair(1, ['Owls', 'Larks']);
  await night(1, { Owls: 'Ben 200, Ann 100', Larks: 'Di 150, Ed 120' });
  expect(await points()).toEqual({ Owls: 3.5, Larks: 1.5 });
  expect((await book.leagues.match('L', 'Owls')).contests[1]!.explanation).toBe(
    'Ben 200 + 50 = 250 beat Di 150 + 50 = 200.',
  );
});

test('an average comes from the weeks before, once the entering average has run out', async () => {
  const { night, bowler } = await startDuel({ establishedAfter: 6 });
  for (const week of [1, 2, 3]) await night(week, { Owls: `Ann 100 110 ${120 + week}` });
  expect(await bowler('Ann')).toMatchObject({
    games: 9,
    pins: 996,
    weeks: [
      { week: 1, average: 150, handicap: 50, scores: [100, 110, 121] },
      { week: 2, average: 150, handicap: 50 },
      { week: 3, average: 110, handicap: 90 },
    ],
  });
  expect(await bowler('Ann', 1)).toMatchObject({ games: 3, pins: 331, average: 150, weeks: [{ week: 1 }] });
});

test("a newcomer's first night is bowled with its own average", async () => {
  const { night, bowler } = await startDuel();
  await night(1, { Owls: 'Zed 100 120 141' });
  await night(2, { Owls: 'Zed 200 200 200' });
  expect((await bowler('Zed')).weeks.map(({ average, handicap }) => [average, handicap])).toEqual([
    [120, 80],
    [120, 80],
  ]);
});

test('absences and vacancies count for the team, and for no bowler', async () => {
  const { night, table } = await startDuel();
  await night(1, { Owls: 'Ann 180 a 170, Vacant 0 0 0, Vacant 0 0 0, Ben - 200 -' });
  const { teams, bowlers } = await table();
  expect(teams[0]).toMatchObject({ name: 'Owls', pins: 550 + 140 + 720, pinsWithHandicap: 1410 + 150 + 480 });
  expect(bowlers.map(({ name, games, pins, highSeries }) => [name, games, pins, highSeries])).toEqual([
    ['Ben', 1, 200, null],
    ['Ann', 2, 350, null],
    ['Di', 0, 0, null],
  ]);
});

test('with a bye or against a forfeit that is known beforehand, each point takes the average less ten', async () => {
  const { night, send, pair, points } = await startDuel();
  await pair(1, ['Owls'], ['Larks']);
  await night(1, { Owls: 'Ann 140 139 141' });
  expect(await points()).toEqual({ Owls: 3, Larks: 0 });

  await send({ type: 'ForfeitMatch', week: 2, team: 'Owls', ...signed });
  await night(2, { Owls: 'Ann 300 300 300', Larks: 'Di 150 130 100' });
  expect(await points()).toEqual({ Owls: 3, Larks: 1 });
  await send({ type: 'ReinstateMatch', week: 2, team: 'Owls', ...signed });
  expect(await points()).toEqual({ Owls: 7, Larks: 0 });
});

test('a postponed match counts in its own week, when it is bowled', async () => {
  const { night, send, table, points } = await startDuel();
  await send({ type: 'PostponeMatch', week: 1, team: 'Owls', until: '2026-01-17', ...signed });
  await night(2, { Owls: 'Ann 200 200 200', Larks: 'Di 100 100 100' });
  expect((await table(1)).matches).toMatchObject([{ status: 'postponed', postponedUntil: '2026-01-17' }]);
  await night(1, { Owls: 'Ann 100 100 100', Larks: 'Di 200 200 200' });
  expect([await points(1), await points()]).toEqual([
    { Owls: 0, Larks: 4 },
    { Owls: 4, Larks: 4 },
  ]);
});

test('points move ball by ball, and enter the table when a game is over', async () => {
  const { book, table, points } = await startDuel({ games: 1 });
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann', 'Di'], week: 1 });
  await book.leagues.take('L', { games: [game] });
  await book.send(game, { type: 'RollBall', pins: 7 });
  const [match] = (await table()).matches;
  expect(match!.sides.find(({ team }) => team === 'Owls')).toMatchObject({ pins: 7, points: 0, pointsSoFar: 2 });

  await book.send(game, { type: 'RollBall', pins: 0 });
  for (let frame = 1; frame < 20; frame++) await book.send(game, { type: 'RecordFrame', balls: [4, 0] });
  expect(await points()).toEqual({ Owls: 2, Larks: 0 });
});

test('a game that was left, or shared, counts for the team only', async () => {
  const { book, table } = await startDuel({ games: 1 });
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann', 'Di'], week: 1 });
  await book.leagues.take('L', { games: [game] });
  for (let frame = 0; frame < 12; frame++) await book.send(game, { type: 'RecordFrame', balls: [9, 0] });
  await book.send(game, { type: 'WithdrawBowler', bowler: 'Ann', ...signed });
  await book.send(game, { type: 'ReplaceBowler', bowler: 'Di', name: 'Ed', ...signed });
  for (let frame = 0; frame < 4; frame++) await book.send(game, { type: 'RecordFrame', balls: [9, 0] });

  const { teams, bowlers } = await table();
  expect(teams.map(({ name, pins, points }) => [name, pins, points])).toEqual([
    ['Owls', 54 + 56, 2],
    ['Larks', 90, 0],
  ]);
  expect(bowlers.map(({ games }) => games)).toEqual([0, 0]);
});

test('points that are adjusted count from their week, with who and why', async () => {
  const { night, send, table, points } = await startDuel();
  for (const week of [1, 2]) await night(week, { Owls: 'Ann 200 200 200', Larks: 'Di 100 100 100' });
  await send({ type: 'AdjustPoints', week: 2, team: 'owls', points: -1.5, ...signed });
  expect([(await points(1)).Owls, (await points()).Owls]).toEqual([4, 6.5]);
  expect((await table()).adjustments).toEqual([{ week: 2, team: 'Owls', points: -1.5, ...signed, sender: 'local' }]);
});
