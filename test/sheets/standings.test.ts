import { describe, expect, test } from 'vitest';
import type { Scorebook } from '../../src/library/scorebook.js';
import { openBook } from '../books.js';
import { file, marks } from './reading/samples.js';

const nines = '9- '.repeat(10).trim();
const table = async (book: Scorebook, filter = {}) => (await book.standings(filter)).bowlers;

test('games without numbers make their series in the order of their rows', async () => {
  const book = await openBook();
  const totals = [100, 200, 210, 220, 101, 102, 230, 103, 104, 240];
  await book.import(file('name,date,total', ...totals.map(total => `Ann,2026-01-14,${total}`)));
  expect(await table(book, { name: 'Ann' })).toMatchObject([
    { highSeries: 630, scores: totals.map(score => ({ score })) },
  ]);
});

test('a row that is yet to be bowled does not lower an average', async () => {
  const book = await openBook();
  const { skipped } = await book.import(file('name,marks,total', `Ann,${marks},167`, 'Ann,,0'));
  expect(skipped).toMatchObject([{ line: 3 }]);
  expect(await table(book)).toMatchObject([{ games: 1, average: 167 }]);
});

test('equal totals in different weeks are different games', async () => {
  const book = await openBook();
  for (const week of [1, 2, 2]) await book.import(file('week,name,total', `${week},Ann,150`));
  expect(await table(book)).toMatchObject([{ games: 2 }]);
});

test('a row that is given its place counts once', async () => {
  const book = await openBook();
  for (const place of ['', 'Hall'])
    await book.import(file('name,date,place,marks', `Ann,2026-01-14,${place},${marks}`));
  expect(await table(book)).toMatchObject([{ games: 1 }]);
});

describe('a game that was stored without its league or date', () => {
  const totals = [100, 200, 210, 220];
  const sheet = (date: string) => file('name,date,total', ...totals.map(total => `Ann,${date},${total}`));

  test('gets them on request, and still counts once', async () => {
    const book = await openBook();
    await book.import(sheet('2/6/2026'));
    const [told] = (await book.import(sheet('2/6/2026'), { league: 'Trios' })).games;
    expect(told).toMatchObject({
      outcome: 'unchanged',
      warnings: expect.arrayContaining([expect.stringContaining('--update')]),
    });

    await book.import(sheet('2/6/2026'), { league: 'Trios', update: true });
    for (const outcome of ['updated', 'unchanged']) {
      const { games } = await book.import(sheet('2026-02-06'), { update: true });
      expect(games).toMatchObject(totals.map(() => ({ outcome })));
    }
    const scores = totals.map(score => ({ score, date: '2026-02-06' }));
    expect(await table(book, { league: 'Trios', name: 'Ann' })).toMatchObject([{ scores }]);
    expect(await table(book)).toMatchObject([{ games: 4 }]);
  });

  test('stays as it is once it is disputed', async () => {
    const book = await openBook();
    const game = (await book.import(sheet('2026-02-06'))).games[0]!.game!;
    await book.send(game, { type: 'OpenDispute', by: 'Ben', against: 'Ann', reason: 'Too high' });
    const { games } = await book.import(sheet('2026-02-06'), { league: 'Trios', update: true });
    expect(games[0]).toMatchObject({ game, outcome: 'unchanged' });
  });
});

describe('a new row with the balls of a stored game', () => {
  const sheet = (...rows: string[]) => file('name,date,marks', ...rows, `Ann,2026-01-14,${nines}`);

  test.each(['Cy,2026-01-14', 'Ben,2025-01-14'])('names the game that was stored as %s', async slip => {
    const book = await openBook();
    const { game } = (await book.import(sheet(`${slip},${marks}`))).games[0]!;
    const { games } = await book.import(sheet(`Ben,2026-01-14,${marks}`));
    expect(games[0]).toMatchObject({ outcome: 'added', warnings: [expect.stringContaining(`Game ${game}`)] });
  });

  test('is not taken for a game whose row comes much later', async () => {
    const book = await openBook();
    const rows = Array.from({ length: 300 }, (_, number) => `Bowler ${number},2026-01-14,X`);
    await book.import(sheet(...rows));
    const { games } = await book.import(sheet(...rows.toSpliced(1, 0, `Ben,2026-01-14,${nines}`)));
    expect(games[1]).toMatchObject({ outcome: 'added', warnings: [] });
  });

  test('is not suspected while that game has its own row', async () => {
    const book = await openBook();
    await book.import(sheet());
    const { games } = await book.import(sheet(`Ben,2026-01-14,${nines}`, `Cy,2026-01-14,${nines}`));
    expect(games.flatMap(({ warnings }) => warnings)).toEqual([]);
  });
});

test('totals that are given their game numbers count once', async () => {
  const book = await openBook();
  await book.import(file('name,date,total', 'Ann,2026-01-14,150', 'Ann,2026-01-14,160'));
  await book.import(file('name,date,game,total', 'Ann,2026-01-14,1,150', 'Ann,2026-01-14,2,160'));
  expect(await table(book)).toMatchObject([{ games: 2 }]);
});

test.each([
  ['a bare total that gains a date', 'Ann,,,150', 'Ann,2026-01-14,,150'],
  ['a lone undated row with another ball', `Ann,,${marks},`, `Ann,,${marks.replace('9-', '8-')},`],
])('%s is added with a warning that it may count twice', async (_, before, after) => {
  const book = await openBook();
  const { game } = (await book.import(file('name,date,marks,total', before))).games[0]!;
  const { games } = await book.import(file('name,date,marks,total', after));
  expect(games).toMatchObject([{ outcome: 'added', warnings: [expect.stringContaining(`Game ${game}`)] }]);
});

test('a bare total of a week is not taken for an equal one that has no day', async () => {
  const book = await openBook();
  await book.import(file('name,total', 'Ann,150'));
  await book.import(file('name,week,total', 'Ann,5,150'), { update: true });
  expect(await table(book)).toMatchObject([{ games: 2 }]);
});
