import { expect, onTestFinished, test } from 'vitest';
import { openScorebook } from '../../src/index.js';
import { openBook } from '../books.js';
import { bowled, Lane, misses } from '../domain/bowling/lane.js';
import { openShelf } from './shelf.js';

const night = (gameNumber: number) => ({ league: 'Monday', playedOn: '2026-01-05', gameNumber });

async function season() {
  const shelf = await openShelf();
  await shelf.put({
    first: bowled('XXXXXXXXXXXX', night(1)),
    fourth: bowled(misses(10), night(4)),
    second: bowled(`(8)/ (7)2 ${misses(8)}`, night(2)),
    third: new Lane(night(3)).total(100),
    friday: new Lane({ bowlers: ['A', 'B'], league: 'Friday', playedOn: '2026-02-06' })
      .total(90)
      .total(200, { bowler: 'B' }),
  });
  return shelf.models();
}

test("a bowler's row has averages, highs, rates and a handicap", async () => {
  const { bowlers } = await (await season()).standings({ league: 'Monday', basis: 220, percentage: 90 });
  expect(bowlers).toEqual([
    {
      name: 'A',
      games: 4,
      pins: 426,
      average: 106,
      highGame: 300,
      highSeries: 426,
      strikes: 12,
      spares: 1,
      strikeRate: 12 / 32,
      spareRate: 1 / 20,
      splitConversionRate: 1 / 2,
      handicap: 102,
    },
  ]);
});

test('the best average comes first, within the days asked for', async () => {
  const models = await season();
  expect((await models.standings({ from: '2026-02-06', to: '2026-02-06' })).bowlers).toMatchObject([
    { name: 'B', average: 200, handicap: null },
    { name: 'A', average: 90 },
  ]);
  expect((await models.standings({ to: '2026-01-04' })).bowlers).toEqual([]);
});

test("one bowler's standing has every score in the order of play", async () => {
  const { bowlers } = await (await season()).standings({ name: 'A' });
  expect(bowlers.map(({ scores }) => scores?.map(({ score }) => score))).toEqual([[300, 26, 100, 0, 90]]);
});

test('a basis without a percentage is refused', async () => {
  await expect((await season()).standings({ basis: 220 })).rejects.toMatchObject({ code: 'query.invalid' });
});

test('unfinished games and team lines do not count', async () => {
  const shelf = await openShelf();
  await shelf.put({ begun: bowled('X'), baker: bowled(misses(10), { bowlers: [{ name: 'A', team: true }] }) });
  expect((await shelf.models().standings()).bowlers).toEqual([]);
});

test('a correction changes the standings, and reopening or voiding a game takes it out', async () => {
  const shelf = await openShelf();
  const models = shelf.models();
  const lane = bowled(`${misses(9)} 72`);
  const averagesAfter = async (game: Lane) => {
    await shelf.put({ game });
    return (await models.standings()).bowlers.map(({ average }) => average);
  };
  expect(await averagesAfter(lane)).toEqual([9]);
  expect(await averagesAfter(lane.correct(1, [3, 3]))).toEqual([15]);
  expect(await averagesAfter(lane.correct(10, [7, 3]))).toEqual([]);
  expect(await averagesAfter(lane.roll(1))).toEqual([17]);
  expect(await averagesAfter(lane.send({ type: 'AbandonGame', reason: 'void' }))).toEqual([]);
});

test('a Tetris player has matches, wins, best score and lines, and playing alone wins nothing', async () => {
  const book = await openScorebook({ store: ':memory:' });
  onTestFinished(() => book.close());
  const play = async (names: string[]) => {
    const { game } = await book.create({
      type: 'HostMatch',
      players: names.length,
      rules: 'guideline',
      tickMs: 60_000,
    });
    for (const player of names) await book.send(game, { type: 'JoinMatch', player });
    while ((await book.view(game)).players[0].out === null) await book.send(game, { type: 'HardDrop', player: 'A' });
    for (const player of names.slice(1)) await book.send(game, { type: 'LeaveMatch', player });
    return (await book.view(game)).players[0].score;
  };
  const bestScore = Math.max(await play(['A', 'B']), await play(['A']));
  expect((await book.standings()).players.map(player => ({ ...player, bests: player.bests.length }))).toEqual([
    { name: 'A', matches: 2, wins: 1, bestScore, lines: 0, bests: 2 },
    { name: 'B', matches: 1, wins: 0, bestScore: 0, lines: 0, bests: 1 },
  ]);
});

test('a game that was listed from the write side is still read whole when a name in it is amended', async () => {
  const book = await openBook();
  await book.standings();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Anm'] });
  for (let ball = 0; ball < 12; ball++) await book.send(game, { type: 'RollBall', pins: 10 });
  expect((await book.standings()).bowlers).toMatchObject([{ name: 'Anm', highGame: 300 }]);
  await book.send(game, { type: 'AmendGame', bowler: 'Anm', name: 'Ann', by: 'Ann', reason: 'Mistyped' });
  expect((await book.standings()).bowlers).toMatchObject([{ name: 'Ann', highGame: 300 }]);
  expect(await book.list()).toMatchObject([{ status: 'over', revision: 13 }]);
});
