import { describe, expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { openBook } from '../books.js';
import { sheetOf, startDuel } from '../league/secretary.js';
import { file } from './reading/samples.js';

describe('names and scores with no word of bowling', () => {
  const darts = file('Player,Game 1,Game 2', 'Ann,140,180', 'Bob,100,121');

  test('are stored only on the user’s word, which holds for the same people’s next sheet', async () => {
    const book = await openBook();
    await expect(book.import(darts)).rejects.toMatchObject({ questions: [{ id: 'bowling' }] });
    expect(await book.list()).toEqual([]);
    await book.import(darts, { answers: { bowling: 'yes' } });
    await book.import(file('Player,Week,Game 1', 'Ann,2,150', 'Bob,2,133'));
    expect(await book.list()).toHaveLength(6);
  });

  test('are asked about under any header, if they vary as no bowler’s do', async () => {
    const book = await openBook();
    const asking = book.import(file('Name,Game 1,Game 2', 'Ann,45,180', 'Bob,140,60'));
    await expect(asking).rejects.toMatchObject({ questions: [{ id: 'bowling' }] });
    expect((await book.import(file('Name,Game 1,Game 2', 'Ann,145,180', 'Bob,140,160'))).games).toHaveLength(4);
  });

  test('are audited, and taken by a league, with no question', async () => {
    expect((await auditFile(darts)).games).toEqual([]);
    const { book } = await startDuel();
    expect((await book.leagues.import('L', darts, { answers: { week: '1' } })).games).toHaveLength(4);
  });
});

describe('a date in a title', () => {
  const night = (title: string, scores = '150,160') => [title, 'Bowler,Game 1,Game 2', `Ann,${scores}`];
  const stored = async (book: Awaited<ReturnType<typeof openBook>>) =>
    (await Promise.all((await book.list()).map(({ game }) => book.view<'bowling'>(game))))
      .map(({ playedOn }) => String(playedOn))
      .sort();

  test.each([
    ['Monday night - 5 January 2026', 'title', '2026-01-05'],
    ['Results of January 5th, 2026', 'title', '2026-01-05'],
    ['Date:,2026-01-05', 'title', '2026-01-05'],
    ['Results 25/1/26', 'title', '2026-01-25'],
    ['Results 5/1/2026', 'dmy', '2026-01-05'],
    ['Results 5/1/2026', 'mdy', '2026-05-01'],
    ['Printed 2026-02-01', 'none', 'null'],
  ])('"%s" is asked about once, and date=%s gives %s', async (title, date, day) => {
    const book = await openBook();
    const sheet = file(...night(title));
    await expect(book.import(sheet)).rejects.toMatchObject({ questions: [{ id: 'date' }] });
    await book.import(sheet, { answers: { date } });
    expect((await book.import(sheet)).games.map(({ outcome }) => outcome)).toEqual(['unchanged', 'unchanged']);
    expect(await stored(book)).toEqual([day, day]);
  });

  test('holds for the rows under it, until the title of another night', async () => {
    const book = await openBook();
    const sheet = file(...night('5 Jan 2026'), '', ...night('12 Jan 2026', '170,180'), '', ...night('19 Jan', '190,-'));
    expect((await book.import(sheet, { answers: { date: 'title' } })).sheet?.notes).toEqual([]);
    expect(await stored(book)).toEqual(['2026-01-05', '2026-01-05', '2026-01-12', '2026-01-12', 'null']);
  });

  test('is only noted if the rows have a week', async () => {
    const { sheet } = await (await openBook()).import(file(...night('Week 3 - 5 Jan 2026')));
    expect(sheet?.notes).toEqual([expect.stringContaining('"5 Jan 2026" in a title is not read')]);
  });

  test('gives a league its week', async () => {
    const { book, table } = await startDuel();
    const sheet = file(...night('Thursday 15 January 2026'));
    await expect(book.leagues.import('L', sheet)).rejects.toMatchObject({ questions: [{ id: 'date' }] });
    await book.leagues.import('L', sheet, { answers: { date: 'title' } });
    expect((await table()).week).toBe(2);
  });
});

test('a sheet that leaves teams uneven is asked about once, unless it marks the gap', async () => {
  const { book, refuses } = await startDuel();
  const rows = ['1,Owls,Larks,Ann,150,160,170', '1,Owls,Larks,Boris,120,130,140', '1,Larks,Owls,Di,140,140,140'];
  const take = (more: string[], options = {}) => book.leagues.import('L', sheetOf(...rows, ...more), options);
  await refuses(() => take([]), 'league.line-up', 'In game 1 of week 1, Owls have 2 bowlers and Larks 1.');
  await take(['1,Larks,Owls,Vacant,V,V,V'], { dryRun: true });
  await take([], { answers: { 'line-ups': 'uneven' } });
  expect((await take(['2,Owls,Larks,Ann,150,,', '2,Larks,Owls,Di,140,,'])).games).toHaveLength(11);
});
