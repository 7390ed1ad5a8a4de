import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placesByWeek } from '../../src/projections/places.js';
import { thinned } from '../../src/projections/result-changes.js';
import { openBook } from '../books.js';
import { rounds } from '../effort.js';

const signed = { by: 'Kim', reason: 'Misread' };

async function bookWithClock() {
  let time = 0;
  const book = await openBook({
    store: ':memory:',
    clock: { now: () => time, setTimeout: () => 0, clearTimeout() {} },
  });
  const total = async (bowler: string, score: number, details = {}) => {
    const { game } = await book.create({ type: 'StartBowling', bowlers: [bowler], ...details });
    await book.send(game, { type: 'RecordTotal', bowler, total: score });
    return game;
  };
  return { book, total, onDay: (day: number) => (time = Date.UTC(2026, 0, day)) };
}

test('the timeline of the standings stops wherever they changed, and nowhere else', async () => {
  const { book, total, onDay } = await bookWithClock();
  onDay(1);
  const ann = await total('Ann', 150, { league: 'Monday' });
  onDay(2);
  const [ben] = [await total('Ben', 160), await total('Cy', 170)];
  onDay(3);
  const { game: unfinished } = await book.create({ type: 'StartBowling', bowlers: ['Di'] });
  await book.send(unfinished, { type: 'RollBall', pins: 3 });
  await book.send(ann, { type: 'OpenDispute', against: 'Ann', ...signed });
  const { game: match } = await book.create({ type: 'HostMatch', players: 2 });
  for (const player of ['Ed', 'Flo']) await book.join(match, player);
  onDay(4);
  await book.send(unfinished, { type: 'AbandonGame', reason: 'Went home' });
  onDay(5);
  await book.send(ann, { type: 'RecordTotal', bowler: 'Ann', total: 180, ...signed });
  onDay(6);
  await book.send(ben, { type: 'AbandonGame', reason: 'Wrong lane' });
  onDay(7);
  await book.send(match, { type: 'AwardMatch', player: 'Ed', ...signed });

  const moments = await book.standingsMoments();
  expect(moments.map(({ at, kind, sentence }) => `${at.slice(8, 10)} ${kind}: ${sentence}`)).toEqual([
    '01 scores: The game of Ann ends.',
    '02 scores: 2 finished games.',
    '05 correction: Kim corrects the game of Ann: Misread',
    '06 correction: An official voids the game of Ben: Wrong lane',
    '07 scores: The match of Ed, Flo ends.',
  ]);
  for (const { at } of moments) {
    const before = new Date(Date.parse(at) - 1).toISOString();
    expect(await book.standings({ asOf: at })).not.toEqual(await book.standings({ asOf: before }));
  }
  expect(await book.standingsMoments({ league: 'MONDAY' })).toEqual([moments[0], moments[2]]);
  await book.hide(ann, { reason: 'An abusive name' });
  expect(JSON.stringify(await book.standingsMoments())).not.toContain('Ann');
});

test('a game that is reopened has a stop for each time that it entered the standings or left them', async () => {
  const { book, onDay } = await bookWithClock();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'] });
  const frames = Array.from({ length: 10 }, () => ({ type: 'RecordFrame', balls: [4, 4] }));
  const days = [
    frames,
    [{ type: 'RecordTotal', bowler: 'Ann', total: 80 }],
    [{ type: 'CorrectFrame', bowler: 'Ann', frame: 1, balls: [4, 5], ...signed }],
    [{ type: 'CorrectFrame', bowler: 'Ann', frame: 10, balls: [4, 6], ...signed }],
    [{ type: 'RollBall', pins: 7 }],
    [{ type: 'AdmitBowler', bowler: 'Ben', ...signed }],
    [{ type: 'RollBall', pins: 3 }],
    [{ type: 'WithdrawBowler', bowler: 'Ben', ...signed }],
    [{ type: 'AbandonGame', reason: 'Wrong lane' }],
    [{ type: 'AmendGame', title: 'Void', ...signed }],
    [{ type: 'ReinstateGame', ...signed }],
    [{ type: 'AdmitBowler', bowler: 'Ben', ...signed }],
  ];
  const changedOn = [];
  for (const [index, commands] of days.entries()) {
    const [at, before] = [new Date(onDay(index + 1)).toISOString(), JSON.stringify(await book.standings())];
    for (const command of commands) await book.send(game, command);
    if (JSON.stringify(await book.standings()) !== before) changedOn.push(at);
  }

  const moments = await book.standingsMoments();
  expect(moments.map(({ at }) => at)).toEqual(changedOn);
  expect(moments.map(({ sentence }) => sentence.replace('game of Ann, Ben', 'game'))).toEqual([
    'The game ends.',
    'Kim corrects the game: Misread',
    'Kim reopens the game: Misread',
    'The game ends again.',
    'Kim reopens the game: Misread',
    'The game ends again.',
    'An official voids the game: Wrong lane',
    'Kim reinstates the game: Misread',
    'Kim reopens the game: Misread',
  ]);
});

test('a total that is given its balls leaves the standings, and is not seen there if both came at once', async () => {
  const { book, total, onDay } = await bookWithClock();
  onDay(1);
  const [ann, ben] = [await total('Ann', 150), await total('Ben', 160)];
  await book.send(ben, { type: 'RollBall', bowler: 'Ben', pins: 3 });
  onDay(2);
  await book.send(ann, { type: 'RollBall', bowler: 'Ann', pins: 3 });
  const sentences = (await book.standingsMoments()).map(({ sentence }) => sentence);
  expect(sentences).toEqual(['The game of Ann ends.', 'The game of Ann is reopened.']);
});

test('a long timeline is thinned, loses no game, and keeps a late correction on its own', () => {
  const change = (hour: number, rulings: number) => {
    const at = new Date(hour * 3_600_000).toISOString();
    return { startedAt: at, at, finished: 1 - rulings, rulings, sentence: `Hour ${hour}` };
  };
  const stops = thinned([change(700.5, 1), ...Array.from({ length: 960 }, (_, hour) => change(hour, 0))], 50);
  expect(stops).toHaveLength(42);
  expect(stops.reduce((sum, { finished }) => sum + finished, 0)).toBe(960);
  expect(stops).toContainEqual(change(700.5, 1));
});

test('places by week show ties and newcomers, follow a correction, and are as they were before it', async () => {
  const { book, total, onDay } = await bookWithClock();
  onDay(20);
  await total('Ann', 150, { week: 3 });
  await total('Ben', 150, { playedOn: '2026-01-05' });
  const game = await total('Cy', 100, { playedOn: '2026-01-18' });
  const before = await book.placesByWeek();
  expect(before.bowlers).toEqual({
    weeks: [3, '2026-01-05', '2026-01-12'],
    leaders: [
      { name: 'Ann', places: [1, 1, 1] },
      { name: 'Ben', places: [null, 1, 1] },
      { name: 'Cy', places: [null, null, 3] },
    ],
    people: 3,
  });
  onDay(22);
  await book.send(game, { type: 'RecordTotal', bowler: 'Cy', total: 200, ...signed });
  expect((await book.placesByWeek()).bowlers.leaders[0]).toEqual({ name: 'Cy', places: [null, null, 1] });
  expect(await book.placesByWeek({ asOf: '2026-01-21T00:00Z' })).toEqual(before);
});

test("each week's places equal a count of who was ahead on the matches up to then", () => {
  const match = fc.record({ who: fc.nat(49), week: fc.nat(69), score: fc.nat(3), won: fc.boolean() });
  const mondayOf = (week: number) => new Date(Date.UTC(2024, 0, 1 + 7 * week)).toISOString();
  fc.assert(
    fc.property(fc.array(match, { maxLength: 200, size: 'max' }), matches => {
      const results = new Map<string, never[]>();
      for (const { who, week, ...rest } of matches) {
        const result = { kind: 'tetris', createdAt: mondayOf(week), ...rest } as never;
        results.set(String(who), [...(results.get(String(who)) ?? []), result]);
      }
      const { weeks, leaders } = placesByWeek(results).players;
      const all = [...new Set(matches.map(({ week }) => mondayOf(week).slice(0, 10)))].sort();
      expect(weeks).toEqual(all.slice(-52));
      expect(leaders).toHaveLength(Math.min(40, results.size));
      for (const [column, monday] of weeks.entries()) {
        const soFar = matches.filter(({ week }) => mondayOf(week).slice(0, 10) <= monday);
        const merits = new Map<string, number>();
        for (const name of results.keys()) {
          const own = soFar.filter(({ who }) => String(who) === name);
          if (own.length > 0)
            merits.set(name, 10 * own.filter(({ won }) => won).length + Math.max(...own.map(({ score }) => score)));
        }
        const placeOf = (merit?: number) =>
          merit === undefined ? null : 1 + [...merits.values()].filter(other => other > merit).length;
        expect(leaders.map(({ places }) => places[column])).toEqual(
          leaders.map(({ name }) => placeOf(merits.get(name))),
        );
      }
    }),
    { numRuns: rounds(10) },
  );
});
