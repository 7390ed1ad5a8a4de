import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { openBook } from '../books.js';
import { ballColumns, file, gamesOf, marks, read, workbook, worksheet } from './reading/samples.js';

const history = readFileSync('examples/disputed-game.jsonl', 'utf8');

describe('a file that is no score sheet', () => {
  test.each([
    [
      'a summary',
      file('name,games,pinfall,frames', 'Ann,6,900,61', 'Bob,3,400,32', 'Cy,0,0,-'),
      /summary.*"frames".*61/,
    ],
    ['series totals', file('name,total', 'Ann,480', 'Bob,290', 'Cy,512'), /series or other sums/],
    ['points', file('team,game 1,game 2', 'Owls,2,1', 'Herons,1,3'), /points or counts/],
    [
      "frames' own scores",
      file('name,1,2,3,4,5,6,7,8,9,10,total', 'Ann,20,17,16,18,20,16,14,27,18,17,183', 'Bob,9,9,9,9,9,9,9,9,9,9,90'),
      /scores or running totals/,
    ],
    ['a log', file('---', 'lane: 3', 'ball: 15', 'handicap: 40', `marks: ${marks}`), /settings or a log/],
    ['settings', file('0.r.max=100', '0.r.keys=1,2,3', '1.r.max=120'), /settings or a log/],
    ['measurements', file('3,4,5', '1,2,6', '2,2,7'), /few games/],
    [
      'other data under known names',
      file('name,rolls', ...['rye', 'oat', 'bap', 'cob', 'bun'].map(roll => `Ann,${roll}`)),
      /most rows are not games/,
    ],
    [
      'words under the names of games',
      file('name,game 1,game 2', ...['Ann', 'Bob', 'Cy'].map(name => `${name},chess,darts`)),
      /most rows are not games/,
    ],
    [
      'words under the names of balls',
      file(`name,${ballColumns()}`, ...['Ann', 'Bob', 'Cy', 'Di', 'Ed'].map(name => `${name}${',yes'.repeat(21)}`)),
      /most rows are not games/,
    ],
    ['a fumen', file('v115@vhAAgH'), /a fumen/],
    ['a replay', file(JSON.stringify({ ismulti: true, data: 'x'.repeat(300_000) })), /TETR\.IO/],
    [
      'a receipt',
      file(JSON.stringify({ v: 1, game: 'a', hash: '0'.repeat(64), signature: '0' }, null, 2)),
      /a receipt/,
    ],
    ['a history under a comment', file('# From Ann', history), /history under other text/],
    [
      'a picture',
      Buffer.from('89504e470d0a1a0a0000000d4948445200000100000001000806000000d3103f31' + 'c9e1a7ff'.repeat(50), 'hex'),
      /image\/png/,
    ],
    ['a web page', file('<!doctype html>', '<table>'), /web page/],
  ])('such as %s is refused whole, and named', async (_, bytes, message) => {
    const book = await openBook();
    await expect(book.import(bytes)).rejects.toThrow(message);
    await expect(auditFile(bytes)).rejects.toThrow(message);
    expect(await book.list()).toEqual([]);
  });

  test('is passed over when it is one worksheet of several', async () => {
    const season = worksheet([
      ['name', 'total'],
      ['Ann', 480],
      ['Bob', 290],
      ['Cy', 512],
    ]);
    const night = worksheet([
      ['name', 'total'],
      ['Ann', 150],
    ]);
    expect(await read(workbook({ season, night }))).toEqual(['1 skipped', '2 Ann:  = 150']);
  });
});

test.each([`BM ${marks}`, `MZ ${marks}\n\x1a`, `<b>Ann</b> ${marks}`])(
  '%j is a sheet, though it begins like another kind of file',
  async text => {
    expect(await gamesOf(Buffer.from(text))).toHaveLength(1);
  },
);

test('a file is not judged by the words that its refusals quote', async () => {
  const rows = ['Ann', 'Bob', 'Cy', 'Di', 'Ed'].map(name => `${name},${marks},this is not a score`);
  const { games } = await (await openBook()).import(file('name,marks,absent', ...rows));
  expect(games.map(({ outcome }) => outcome)).toEqual(Array(5).fill('refused'));
});

test('plain text may be mostly totals', async () => {
  const totals = Array.from('abcdefghijkl', letter => `Bo${letter} 150`);
  expect(await gamesOf(file(`Ann ${marks}\t167.0`, ...totals))).toHaveLength(13);
});

test('a name that no bowler can have is refused in plain words', async () => {
  expect(await read(file('name,total', 'Ann\x1b,150'))).toEqual([
    expect.stringMatching(/The name "Ann." must not hold/),
  ]);
});

test('two balls that have run together are named', async () => {
  expect(
    await read(file('Ann,10,8,1,9,0,03,10,10,7,3,7,2,9,1,10,6,4,7', 'Bob,8,1,7,2,10,8,1,8,0,28,6,3,5,1,7,2')),
  ).toEqual([expect.stringContaining('1 Ann! "03" in frame 4'), expect.stringContaining('2 Bob! "28" in frame 6')]);
});

describe('columns that are named', () => {
  const sheet = file('Liga de los lunes', 'Jugador;Día;Puntos netos;Score', 'Ana;2026-01-05;150;7');
  const columns = { name: 'Jugador', date: 'día', total: 'Puntos netos' };

  test('are asked for, with the names that would do', async () => {
    await expect(auditFile(sheet)).rejects.toMatchObject({
      message: expect.stringContaining('"Jugador", "Día", "Puntos netos", "Score"'),
      questions: [{ choices: [{ options: { columns: { name: 'Jugador', date: 'Día', total: 'Puntos netos' } } }] }],
    });
  });

  test('come before any that go by a known name', async () => {
    expect(await gamesOf(sheet, { columns })).toMatchObject([
      { bowler: { name: 'Ana' }, settings: { playedOn: '2026-01-05' }, written: { total: 150 } },
    ]);
  });

  test('may be games, or be said not to exist', async () => {
    const named = { name: 'wer', game1: 'Spiel A', game2: 'Spiel B', marks: '' };
    expect(await gamesOf(file('wer,Spiel A,Spiel B,frames', 'Ann,150,160,20'), { columns: named })).toHaveLength(2);
  });

  test.each([
    [{ ...columns, team: 'Equipo' }, /Line 2 has no column "equipo"\. Its columns are "Jugador"/],
    [{ nmae: 'Jugador' }, /no field "nmae"\. There are name, team/],
    [{ name: 'Jugador', team: 'Jugador' }, /cannot be both name and team/],
  ])('as %j are refused', async (named, message) => {
    await expect(auditFile(sheet, { columns: named })).rejects.toThrow(message);
  });
});

describe('a date that can be read both ways', () => {
  const sheet = (...dates: string[]) => file('name,date,game,total', ...dates.map(date => `Ann,${date},1,150`));

  test('is left out with advice, and filled in when that is taken', async () => {
    const book = await openBook();
    const [first] = (await book.import(sheet('9/1/2026'))).games;
    expect(first?.warnings).toEqual([expect.stringContaining('--date-order')]);
    await book.import(sheet('9/1/2026'), { dateOrder: 'dmy', update: true });
    expect(await book.list()).toMatchObject([{ game: first?.game, date: '2026-01-09' }]);
  });

  test('follows the stated order even with dots, unless another date contradicts it', async () => {
    expect(await gamesOf(sheet('9.1.2026'), { dateOrder: 'mdy' })).toMatchObject([
      { settings: { playedOn: '2026-09-01' } },
    ]);
    await expect(auditFile(sheet('9/1/2026', '16/1/2026'), { dateOrder: 'mdy' })).rejects.toThrow(
      '"16/1/2026" in line 3 is not in the order mdy',
    );
  });
});

describe('encodings', () => {
  const mixed = Buffer.concat([file('name,total', 'Zoë,150'), Buffer.from('René,160\n', 'latin1')]);

  test('that are mixed never give a garbled name', async () => {
    expect(await read(mixed)).toEqual([expect.stringContaining('"ZoÃ«" is garbled'), '3 René:  = 160']);
    expect((await gamesOf(mixed, { encoding: 'utf-8' })).map(({ bowler }) => bowler.name)).toEqual(['Zoë']);
  });

  test('are detected by an accent that is far down', async () => {
    const bytes = Buffer.from(`name,total\n${`${' '.repeat(999)}\n`.repeat(400)}René,160\n`, 'latin1');
    expect(await read(bytes)).toEqual(['402 René:  = 160']);
  });

  test('may be named', async () => {
    const bytes = Buffer.from('name,total\n\xa3ukasz,150\n', 'latin1');
    expect(await gamesOf(bytes, { encoding: 'windows-1250' })).toMatchObject([{ bowler: { name: 'Łukasz' } }]);
    await expect(auditFile(bytes, { encoding: 'polish' })).rejects.toMatchObject({ code: 'file.unknown-encoding' });
  });
});

describe('a dry run', () => {
  test('reports what the import then does, and how the sheet was understood', async () => {
    const book = await openBook();
    const header = 'name,date,game,marks,total,lane';
    await book.import(file(header, 'Ann,1/14/2026,1,,150', 'Bob,1/14/2026,1,,160'));
    const sheet = file(
      header,
      'Ann,1/14/2026,1,,150,7',
      'Bob,1/14/2026,1,,161',
      `Cy,1/14/2026,1,${marks},176`,
      'Di,,,,999',
      'Total',
    );
    const before = await book.list();

    const { sheet: reading, ...promised } = await book.import(sheet, { dryRun: true, update: true });
    expect(await book.list()).toEqual(before);
    expect(promised.games.map(({ outcome }) => outcome)).toEqual(['unchanged', 'updated', 'added', 'refused']);
    expect(await book.import(sheet, { update: true })).toEqual({ ...promised, sheet: reading });
    expect(reading).toMatchObject({ layout: 'marks', encoding: 'utf-8', dateOrder: 'mdy' });
    expect(reading?.columns.at(-1)).toEqual({ header: 'lane', field: null, example: '7' });
  });

  test('of a history stores nothing', async () => {
    const book = await openBook();
    expect((await book.import(Buffer.from(history), { dryRun: true })).games).toMatchObject([{ outcome: 'added' }]);
    expect(await book.list()).toEqual([]);
  });
});
