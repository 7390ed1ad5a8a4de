import { afterEach, describe, expect, test, vi } from 'vitest';
import { connect } from '../../src/client/index.js';
import { questionsOf, withAnswer } from '../../src/errors/question.js';
import type { Question, Scorebook, SheetOptions } from '../../src/index.js';
import { openBook } from '../books.js';
import { serveInProcess } from '../server/serving.js';
import { file, gamesOf, marks, workbook, worksheet } from './reading/samples.js';

type Options = SheetOptions & { league?: string };

/** The questions that an import is refused with, having stored nothing. */
async function asked(book: Scorebook, sheet: Uint8Array, options?: Options) {
  const before = await book.list();
  const error = await book.import(sheet, options).then(
    () => expect.unreachable('The sheet was stored.'),
    (refusal: unknown) => refusal,
  );
  expect(await book.list()).toEqual(before);
  return questionsOf(error);
}

const choosing = ([question]: readonly Question[], label: string, options: Options = {}) =>
  withAnswer(
    options,
    question!.choices.find(choice => choice.label.includes(label))!,
  );

async function outcomes(book: Scorebook, sheet: Uint8Array, options?: Options) {
  const { games } = await book.import(sheet, options);
  return games.map(({ outcome }) => outcome[0]).join('');
}

const header = 'Bowler,G1,G2,G3';
const night = ['Ann,150,160,170', 'Bob,120,130,140'];
const later = ['Ann,181,142,155', 'Bob,133,127,161'];

describe('a second table', () => {
  test.each([
    ['under a title', ['With handicap', ...later]],
    ['after a blank row', ['', ...later]],
    ['under the same header', [header, ...later]],
    ['after a sum', ['Total,270,290,310', ...later]],
    ['of standings', ['', 'Team,Won,Lost,Percent', 'Owls,60,40,60', 'Herons,40,60,40']],
    ['with a header of its own, and nothing between', ['Team,Won,Lost,Percent', 'Owls,60,40,60']],
    ['in another layout', ['Team,Total', 'Owls,130', 'Herons,125']],
    ['of small numbers', ['', 'Cy,3,1,2', 'Di,0,2,1']],
    ['of differences, with nothing between', ['Ann,21,8,15', 'Bob,6,20,11']],
    ['that repeats the first', night],
  ])('%s is asked about', async (_, rest) => {
    const [book, sheet] = [await openBook(), file(header, ...night, ...rest)];
    const questions = await asked(book, sheet);
    expect(await outcomes(book, sheet, choosing(questions, 'Leave them out'))).toBe('aaaaaa');
    expect(await outcomes(book, sheet, choosing(questions, 'Store them'))).toMatch(/^u{6}r*a{2,6}$/);
  });

  test.each([
    ['other bowlers', ['', 'Herons', 'Cy,181,142,155']],
    ['a week in its title', ['Week 2', ...later]],
    ['a date in its title', ['8 January 2026', ...later]],
    ["a child's scores", ['Cy,21,34,28']],
    ['a bowler who was away', ['Cy,,,', 'Di,181,142,155']],
  ])('is not suspected of rows with %s', async (_, rest) => {
    expect(await outcomes(await openBook(), file(header, ...night, ...rest), { answers: { date: 'title' } })).toMatch(
      /^a{9,}$/,
    );
  });

  test.each([
    ['Over base', 'Ann,21,-8,15'],
    ['High series', 'Ann,480\nBob,390'],
  ])('called %s cannot be games, so the table ends', async (title, rows) => {
    const { games, skipped } = await (await openBook()).import(file(header, ...night, title, rows));
    expect(games).toHaveLength(6);
    expect(skipped.at(-1)?.reason).toContain(`The table has ended before this row: under "${title}"`);
  });

  test.each([
    ['series', [`${header},Series`, 'Ann,150,160,170,480', 'Teams', 'Owls,287,250,234']],
    ['series', [`${header},Series`, 'Ann,150,160,170,480', 'Bob,120,130,140,390', ...later]],
    ['date', ['Date,G1,G2', '2026-01-08,150,160', 'Monthly', 'January,145,150']],
    ['week', [`Week,${header}`, `1,${night[0]}`, '', 'Ann,155,161', 'Bob,125,131']],
  ])('is known by its lack of a %s', async (field, lines) => {
    const text = expect.stringContaining(`there is no ${field}`);
    expect(await asked(await openBook(), file(...lines))).toMatchObject([{ text }]);
  });

  test('is not suspected of a new week whose sums are not filled in yet', async () => {
    const sheet = file('Week 1', `${header},Series`, 'Ann,150,160,170,480', 'Week 2', ...later);
    expect(await outcomes(await openBook(), sheet)).toBe('a'.repeat(9));
  });

  test('is noticed under a dated table, and in another worksheet', async () => {
    const book = await openBook();
    const dated = file('Date,Bowler,Score', '2026-01-08,Ann,150', '2026-01-08,Bob,160', 'Averages', ',Ann,148');
    expect(await asked(book, dated)).toMatchObject([{ id: 'line-5' }]);
    const table = (rows: string[]) => worksheet([header, ...rows].map(row => row.split(',')));
    const sheets = workbook({ Scratch: table(night), Handicap: table(later) });
    expect(await asked(book, sheets)).toMatchObject([{ id: 'Handicap:line-2' }]);
    expect(await outcomes(book, workbook({ 'Week 1': table(night), 'Week 2': table(later) }))).toBe('a'.repeat(12));
  });

  test('is asked about once, and several can be answered together', async () => {
    const book = await openBook();
    const sheet = file(header, ...night, '', ...later, '', 'Ann,101,102,103');
    await book.import(sheet, choosing(await asked(book, sheet), 'Store all'));
    expect(await outcomes(book, sheet)).toBe('u'.repeat(15));
  });

  test('beside the first is refused in any layout', async () => {
    const sheet = file('Bowler,Score,,Bowler,Score', 'Ann,150,,Bob,160');
    await expect((await openBook()).import(sheet)).rejects.toThrow('side by side');
  });
});

test('games in marks that are pasted twice are asked about', async () => {
  const games = [`Ann ${marks}`, `Bob ${marks}`];
  expect(await asked(await openBook(), file(...games, ...games))).toMatchObject([{ id: 'line-3' }]);
});

describe('a file that grows under a new title', () => {
  const [first, second] = [file('Week 1', header, ...night), file('Week 2', header, ...night, ...later)];

  test.each([undefined, 'Trios'])('adds only its new week, in the league %s', async league => {
    const book = await openBook();
    if (league) await book.leagues.start({ name: league });
    await book.import(first, { league });
    expect(await outcomes(book, second, { league })).toBe('uuuuuuaaaaaa');
    expect(await outcomes(book, second, { league })).toBe('u'.repeat(12));
  });

  test.each([
    ['Weeks 1 to 2', [1, 2]],
    ['Only week 2', [2]],
  ])('is asked about if the store does not tell: %s', async (label, weeks) => {
    const book = await openBook();
    const { games } = await book.import(second, choosing(await asked(book, second), label));
    const views = await Promise.all(games.map(({ game }) => book.view<'bowling'>(game!)));
    expect([...new Set(views.map(({ week }) => week))]).toEqual(weeks);
    expect(await outcomes(book, second)).toBe('u'.repeat(12));
  });
});

describe('a file that may not be bowling', () => {
  test.each([
    ['exam marks', ['Name,Score', 'Ann,71', 'Bob,93', 'Cy,58']],
    ['marks with a bonus', ['Name,Score,Grade', 'Ann,104,A', 'Bob,93,A', 'Cy,58,C']],
    ['golf', ['Player,Total', 'Ann,281', 'Bob,284', 'Cy,290', 'Di,279']],
    ['a quiz', ['Name,Score,Subject,Teacher', 'Ann,140,Maths,Lee', 'Bob,120,Art,Roe']],
    ['basketball', ['Player,Game 1,Game 2', 'Ann,25,31', 'Bob,22,18']],
  ])('such as %s needs a word, once', async (_, lines) => {
    const book = await openBook();
    const questions = await asked(book, file(...lines));
    expect(questions).toMatchObject([{ id: 'bowling' }]);
    await book.import(file(...lines), choosing(questions, 'Yes'));
    expect(await outcomes(book, file(...lines))).toMatch(/^u+$/);
  });

  test('is taken if it says that it is', async () => {
    expect(await gamesOf(file('Junior bowling', 'Name,Score', 'Ann,71', 'Bob,93'))).toHaveLength(2);
  });

  test('is not read as marks for its rows of small numbers', async () => {
    const noughts = [1, 2, 3].map(row => `${row},,,,0,0,0,0,0,0,0,0,1,2${row}`);
    const sheet = file('Night 5', ',Navn,1 G,2 G,3 G,Sum', '1,Ann,201,188,195,584', ...noughts);
    await expect(gamesOf(sheet)).rejects.toMatchObject({ code: 'sheet.unknown-layout' });
  });
});

describe('a doubtful column', () => {
  test.each([
    [{ name: 'No' }, ['No,Team,G1,G2', '1,7,150,160', '2,7,120,130']],
    [{ name: 'Wer' }, ['Wer,marks,total', `Ann,${marks},167`, `Bob,${marks},167`]],
    [{ date: 'Datum' }, ['Bowler,Datum,G1', 'Ann,2026-01-08,150']],
    [{ game3: 'Gmae 3' }, ['Bowler,G1,G2,Gmae 3', 'Ann,150,160,170']],
    [{ game3: 'Last' }, ['Bowler,G1,G2,Last,Series', 'Ann,150,160,170,480']],
    [{ handicap: 'Hdcp' }, ['Bowler,G1,Hdcp,Handicap', 'Ann,150,40,120']],
  ])('is asked about, and may be %j', async (columns, lines) => {
    const book = await openBook();
    const [question, ...more] = await asked(book, file(...lines));
    expect([question?.choices.map(({ options }) => options), more]).toEqual([
      expect.arrayContaining([{ columns }]),
      [],
    ]);
    for (const { options } of question!.choices)
      expect(await book.import(file(...lines), { ...options, dryRun: true })).toMatchObject({ ok: true });
  });

  test("of places is not taken for the names in one person's list", async () => {
    const games = await gamesOf(file('Date,Venue,Game,Pins,Total', '2026-03-14,Moor Lanes,1,81,104'));
    expect(games).toMatchObject([{ bowler: { name: 'Bowler' }, written: { total: 104 } }]);
  });

  test.each([
    ['two columns that may be the score', ['Wer,Holz,Punkte', 'Ann,81,104', 'Bob,90,141']],
    ['two that may be the name', ['Wer,Verein,Punkte', 'Ann,Owls,104', 'Bob,Herons,141']],
    ['one that may mark absences', ['Wer,Punkte,Fehlt', 'Ann,104,0', 'Bob,141,1']],
    ['scores that give out', ['Wer,Punkte', 'Ann,104', 'Bob,141', 'Ann,-3', 'Bob,12']],
  ])('gets no hint with %s', async (_, lines) => {
    expect(await asked(await openBook(), file(...lines))).toEqual([]);
  });

  test('gets a hint where a sum shows which are the games', async () => {
    const [question] = await asked(await openBook(), file('Wer,Eins,Zwei,Summe', 'Ann,104,120,224', 'Bob,141,99,240'));
    expect(question?.choices).toMatchObject([{ options: { columns: { name: 'Wer', game1: 'Eins', game2: 'Zwei' } } }]);
  });
});

test('equal scores with a series of 0 are an absence, and unequal ones a wrong sum', async () => {
  const games = await gamesOf(file('Bowler,G1,G2,Series', 'Ann,150,150,0', 'Bob,150,160,0'));
  expect(games.map(({ bowler, findings }) => [bowler.absent, findings?.length])).toEqual([
    [true, 0],
    [true, 0],
    [undefined, 0],
    [undefined, 1],
  ]);
});

test('games that were stored before their date column was known are not stored again', async () => {
  const book = await openBook();
  const rows = ['match_date,Bowler,G1,G2', '8/15/2026,Ann,150,160'];
  await book.import(file(...rows), { columns: { date: '' } });
  const grown = file(...rows, '8/22/2026,Ann,150,171', '8/29/2026,Ann,122,133');
  expect(await outcomes(book, grown)).toBe('uuaaaa');
});

test.each(['ANN', 'ann', 'Ann.', 'Ａｎｎ'])('%s and Ann in one file are one bowler, and it says so', async name => {
  const book = await openBook();
  const sheet = file(`Week,${header}`, `1,${name},150,160,170`, '2,Ann,181,142,155');
  expect((await book.import(sheet)).sheet?.notes).toEqual([`"${name}" is read as "Ann".`]);
  expect((await book.standings()).bowlers).toMatchObject([{ name: 'Ann', games: 6 }]);
  expect(await outcomes(book, sheet)).toBe('uuuuuu');
});

test('a league asks for the order of dates by which it must find the week', async () => {
  const book = await openBook();
  await book.leagues.start({ name: 'Trios' });
  const [sheet, options] = [file(`Date,${header}`, `9/1/2026,${night[0]}`), { league: 'Trios' }];
  await book.import(sheet, choosing(await asked(book, sheet, options), '2026-01-09', options));
  expect(await book.list({ limit: 1 })).toMatchObject([{ date: '2026-01-09' }]);
});

test('a league asks which season to take, through a server too', async () => {
  const { url, book, operatorToken } = await serveInProcess();
  await book.leagues.start({ name: 'Trios' });
  const client = connect(url, { token: operatorToken });
  const sheet = file(`Season,Week,${header}`, `2024/25,1,${night[0]}`, `2025/26,1,${later[0]}`);
  const questions = questionsOf(await client.leagues.import('Trios', sheet).catch((error: unknown) => error));
  expect(questions).toMatchObject([{ id: 'season', text: expect.stringContaining('"Season"') }]);
  await client.leagues.import('Trios', sheet, choosing(questions, '2025/26'));
  expect((await book.league('Trios')).bowlers).toMatchObject([{ name: 'Ann', games: 3, pins: 478 }]);
  expect(await asked(book, sheet, { answers: { season: '2026' } })).toMatchObject([{ id: 'season' }]);
  await client.close();
});

describe("a workbook's date", () => {
  afterEach(() => void vi.unstubAllEnvs());
  const sheet = (date: string, properties?: string) => {
    const rows = worksheet([
      ['Date', 'Bowler', 'Game', 'Score'],
      ['?', 'Ann', 1, 150],
    ]);
    return workbook({ Scores: rows.replace('t="inlineStr"><is><t>?</t></is>', date) }, properties);
  };

  test.each([
    ['in the evening', 't="d"><v>2026-01-08T19:00:00</v>', '', '2026-01-09'],
    ['as a bare serial from 1904', '><v>44568</v>', '<workbookPr date1904="1"/>', '2022-01-07'],
    ['as a date from 1904', 's="1"><v>44568</v>', '<workbookPr date1904="true"/>', '2022-01-07'],
  ])(
    '%s is the day that it shows, and finds a game that was stored under another',
    async (_, cell, properties, former) => {
      vi.stubEnv('TZ', 'America/Chicago');
      expect(await gamesOf(sheet(cell, properties))).toMatchObject([{ settings: { playedOn: '2026-01-08' } }]);
      const book = await openBook();
      await book.import(file('Date,Bowler,Game,Score', `${former},Ann,1,150`));
      await book.import(sheet(cell, properties), { update: true });
      expect(await book.list()).toMatchObject([{ date: '2026-01-08' }]);
    },
  );
});
