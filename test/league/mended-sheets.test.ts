import { describe, expect, test } from 'vitest';
import { questionsOf } from '../../src/errors/question.js';
import type { ImportOptions } from '../../src/files/import-report.js';
import { exportOf } from '../books.js';
import { linesOf, startLeague, uneven } from './secretary.js';

const header = 'Week,Team,Opponent,Bowler,Game 1,Game 2,Game 3';

/** A match of two against two, with scores that no other week has. */
function night(week: number, names = ['Ann', 'Hanna', 'Carl', 'Dina']): string {
  const scores = (at: number) => [120, 150, 180].map(pins => pins + week * 5 + at);
  return names.map((name, at) => [week, at < 2 ? 'Owls,Larks' : 'Larks,Owls', name, ...scores(at)].join()).join('\n');
}

async function secretary() {
  const { book, table } = await startLeague();
  const imports = (lines: readonly string[], options: ImportOptions = {}) =>
    book.import(Buffer.from(lines.join('\n')), { league: 'L', ...options });
  return {
    book,
    imports,
    /** The ids of the questions that an import is refused with. It must store nothing. */
    asked: async (lines: readonly string[], options?: ImportOptions) => {
      const before = await exportOf(book);
      const questions = await imports(lines, options).then(() => [], questionsOf);
      expect(await exportOf(book)).toBe(before);
      return questions.map(({ id }) => id);
    },
    games: async () => Object.fromEntries((await table()).bowlers.map(({ name, games }) => [name, games])),
    teams: async () => (await table()).teams.map(({ name }) => name).sort(),
  };
}

describe('rows that have left the sheet', () => {
  const mended = night(2, ['Ann', 'Zoe', 'Carl', 'Dina']).replace('131', '113');

  test.each([
    ['void', { Ann: 9, Hanna: 6, Zoe: 3, Carl: 9, Dina: 9 }],
    ['keep', { Ann: 9, Hanna: 9, Zoe: 3, Carl: 9, Dina: 9 }],
  ])('another bowler with another score in their place is asked about once: %s', async (answer, expected) => {
    const { imports, asked, games } = await secretary();
    await imports([header, night(1), night(2)]);
    expect(await asked([header, night(1), mended], { update: true })).toEqual(['missing-2']);
    await imports([header, night(1), mended], { answers: { 'missing-2': answer, ...uneven.answers } });
    await imports([header, night(1), mended, night(3)], { update: true });
    expect(await games()).toEqual(expected);
  });

  test('so is a night that was typed in under another name', async () => {
    const { book, imports, asked, games } = await secretary();
    await imports([header, night(1)]);
    await book.leagues.recap('L', { week: 2, lines: linesOf('Owls', 'Ann 130 160 190, Hanna 131 161 191') });
    expect(await asked([header, mended])).toEqual(['missing-2']);
    await imports([header, mended], { answers: { 'missing-2': 'void' } });
    expect(await games()).toEqual({ Ann: 6, Hanna: 3, Zoe: 3, Carl: 6, Dina: 6 });
  });

  test('a night whose week is mended counts once, and leaves that week free', async () => {
    const { imports, asked, games } = await secretary();
    await imports([header, night(1), night(2).replace(/^2/gm, '3')]);
    expect(await asked([header, night(1), night(2)])).toEqual(['missing-3']);
    await imports([header, night(1), night(2)], { answers: { 'missing-3': 'void' } });
    expect(await games()).toEqual({ Ann: 6, Hanna: 6, Carl: 6, Dina: 6 });
    expect((await imports([header, night(1), night(2), night(3)])).ok).toBe(true);
    expect(await games()).toEqual({ Ann: 9, Hanna: 9, Carl: 9, Dina: 9 });
  });

  test('a night whose date is mended counts once', async () => {
    const { imports, asked, games } = await secretary();
    const on = (date: string) => [header.replace('Week', 'Date'), night(1).replace(/^1/gm, date)];
    await imports(on('2026-01-09'));
    expect(await asked(on('2026-01-08'))).toEqual(['missing-1']);
    await imports(on('2026-01-08'), { answers: { 'missing-1': 'void' } });
    await imports(on('2026-01-08'));
    expect(await games()).toEqual({ Ann: 3, Hanna: 3, Carl: 3, Dina: 3 });
  });

  test('a deleted row is said to count still, but a sheet of other rows raises nothing', async () => {
    const { imports } = await secretary();
    const warningsOf = async (...rows: string[]) =>
      (await imports([header, ...rows], uneven)).games.flatMap(it => it.warnings);
    await imports([header, night(1)]);
    expect(await warningsOf('1,Owls,Larks,Zoe,100,101,102')).toEqual([]);
    expect(await warningsOf(night(1))).toEqual([expect.stringContaining('Scores of Zoe in week 1 were not read')]);
  });
});

describe("a team's name", () => {
  test.each([
    ['Owl', 'same:Owls', ['Larks', 'Owls']],
    ['Owl', 'new', ['Larks', 'Owl', 'Owls']],
    ['Night Birds', 'rename:Owls', ['Larks', 'Night Birds']],
  ])('%s for Owls is asked about once: %s', async (name, answer, expected) => {
    const { imports, asked, teams } = await secretary();
    const week = (number: number) => night(number).replaceAll('Owls', name);
    await imports([header, night(1)]);
    expect(await asked([header, night(1), week(2)])).toEqual([`team:${name}`]);
    await imports([header, night(1), week(2)], { answers: { [`team:${name}`]: answer } });
    await imports([header, night(1), week(2), week(3)]);
    expect(await teams()).toEqual(expected);
  });

  test('changed all through the file makes no namesakes', async () => {
    const { imports, games, teams } = await secretary();
    await imports([header, night(1)]);
    const rows = [night(1), night(2)].map(each => each.replaceAll('Owls', 'Bats'));
    await imports([header, ...rows], { answers: { 'team:Bats': 'rename:Owls' } });
    expect(await teams()).toEqual(['Bats', 'Larks']);
    expect(await games()).toEqual({ Ann: 6, Hanna: 6, Carl: 6, Dina: 6 });
  });

  test('within one sheet is doubted only if the bowlers are the same', async () => {
    const { imports, asked, teams } = await secretary();
    expect(await asked([header, night(1), night(2), night(3).replaceAll('Owls', 'Owl')])).toEqual(['team:Owl']);
    await imports([header, night(1), '1,Oils,Marks,Eve,100,101,102', '1,Marks,Oils,Fay,100,101,102']);
    expect(await teams()).toEqual(['Larks', 'Marks', 'Oils', 'Owls']);
  });
});

test.each(['Hanna R.', 'H. Roe', 'Hanna Roe (sub)'])('%s on the team of Hanna Roe is asked about', async name => {
  const { imports, asked } = await secretary();
  await imports([header, night(1, ['Ann', 'Hanna Roe', 'Carl', 'Dina'])]);
  expect(await asked([header, night(2, ['Ann', name, 'Carl', 'Dina'])])).toEqual([`name:${name}`]);
});

test.each([false, true])(
  'stray punctuation makes no second bowler in the store (stored before: %s)',
  async isStored => {
    const { book, imports } = await secretary();
    const sheet = [header, night(1), night(2).replace('Ann', 'Ann.')];
    if (isStored) await imports(sheet, { league: undefined });
    await imports(sheet);
    await imports(sheet, { update: true });
    const { bowlers } = await book.standings();
    expect(bowlers.filter(({ name }) => name.startsWith('Ann'))).toMatchObject([{ name: 'Ann', games: 6 }]);
  },
);

test('a sheet with no week is asked for it, and a row with none is named', async () => {
  const { imports, asked, games } = await secretary();
  const sheet = ['Bowler,Game 1,Game 2', 'Ann,150,160'];
  expect(await asked(sheet)).toEqual(['week']);
  for (const week of ['1', '1', '5']) await imports(sheet, { answers: { week } });
  expect(await games()).toEqual({ Ann: 4 });
  await expect(imports([header, night(6), ',Owls,Larks,Zoe,100,101,102'])).rejects.toThrow(/Line 6 .* no week/);
});

test('a league is asked once for its season, and once whether low scores are bowling', async () => {
  const { imports, asked, games } = await secretary();
  const seasons = ['Season,Week,Bowler,G1,G2,G3', '2025,1,Ann,50,60,61', '2026,1,Ann,70,71,72'];
  expect(await asked(seasons)).toEqual(['season']);
  await imports(seasons, { answers: { season: '2026' } });
  await imports([...seasons, '2026,2,Ann,80,81']);
  expect(await asked([...seasons, '2027,1,Ann,90,91'])).toEqual(['season']);
  expect(await asked(['Week,Name,Game 1,Game 2', '3,Bob,55,66'])).toEqual(['bowling']);
  await imports(['Week,Name,Game 1,Game 2', '3,Ann,55,66']);
  expect(await games()).toEqual({ Ann: 7 });
});
