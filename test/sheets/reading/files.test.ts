import { constants, deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { Zip, ZipDeflate } from 'fflate';
import { describe, expect, test } from 'vitest';
import { ScorebookError } from '../../../src/errors/scorebook-error.js';
import { openSheet } from '../../../src/files/sheets/reading/sheet.js';
import { inputOf, openInput } from '../../../src/io/source.js';
import { auditSheet } from '../../../src/files/sheets/audit.js';
import { rounds } from '../../effort.js';
import { ballColumns, boxes, file, gamesOf, marks, read, rowsOf, workbook, worksheet } from './samples.js';

const header = 'bowler,date,marks,total';
const row = (name: string, date = '2026-01-14') => `${name},${date},${marks},167`;
const clean = `${header}\n${row('Zoë O’Neil')}\n${row('Bob')}\n`;
const game = (line: number, name: string) => `${line} ${name}: ${marks} = 167`;

test.each<[string, string | Buffer]>([
  ['semicolons', clean.replaceAll(',', ';')],
  ['tabs', clean.replaceAll(',', '\t')],
  ['Windows line ends', clean.replaceAll('\n', '\r\n')],
  ['old Mac line ends', clean.replaceAll('\n', '\r')],
  ['mixed line ends and none at the end', clean.replace('\n', '\r\n').trimEnd()],
  ['a byte-order mark', `\ufeff${clean}`],
  ['UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${clean}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(clean.replace('’', '\x92'), 'latin1')],
  ['capitals in the header', clean.replace(header, header.toUpperCase())],
  ['stray spaces', clean.replaceAll(',', ' ,\u00a0 ')],
  ['quotes everywhere', clean.replace(/[^,\n]+/g, ' "$&"')],
  ['separators at the ends of rows and below them', `${clean.replaceAll('\n', ',,\n')},,,\n\n`],
  ['another spelling of the date', clean.replaceAll('2026-01-14', '"Jan 14, 2026"')],
])('a file with %s gives the rows of the clean one', async (_, variant) => {
  const rows = await rowsOf(Buffer.from(variant));
  expect(rows).toHaveLength(2);
  expect(rows).toEqual(await rowsOf(Buffer.from(clean)));
});

describe('lines are counted as the file has them', () => {
  test('past a sep= line, titles, blank rows and repeated headers', async () => {
    const lines = [
      'sep=|',
      'Tuesday Trios, week 3',
      '',
      header,
      row('Ann'),
      ',,,',
      'total,marks,name',
      `167,${marks},Bob`,
    ];
    expect(await read(file(...lines.map(line => line.replaceAll(',', '|'))))).toEqual([game(5, 'Ann'), game(8, 'Bob')]);
  });

  test('past a cell with a line break in it', async () => {
    expect(await read(file(header, row('"Ann\r\nLee"'), row('Bob')))).toEqual([game(2, 'Ann Lee'), game(4, 'Bob')]);
  });

  test('where a line end is split between two chunks', async () => {
    const bytes = Buffer.from(clean.replaceAll('\n', '\r\n'));
    async function* chunks() {
      for (let at = 0; at < bytes.length; at += 1) yield bytes.subarray(at, at + 1);
    }
    const rows = [];
    for await (const each of (await openSheet(inputOf('It', bytes.length, chunks))).rows()) rows.push(each);
    expect(rows).toEqual(await rowsOf(bytes));
  });
});

test('a stray quote does not swallow the rows after it', async () => {
  const rows = await read(file(header, row('"Ann'), row('Bob'), row('"Cy'), row('Di "Ace" Lee')));
  expect(rows).toEqual([game(2, '"Ann'), game(3, 'Bob'), game(4, '"Cy'), game(5, 'Di "Ace" Lee')]);
});

test('every row that is not a game is accounted for', async () => {
  const rows = await read(
    file(row('Early'), header, 'Team Total,,,334', ',,,334', 'Cy,2026-01-14', ',,-,-', 'Di,,,150'),
  );
  expect(rows).toEqual(['1 skipped', '3 skipped', '4 skipped', '5 skipped', '6 skipped', '7 Di:  = 150']);
});

test.each(['Ann average,,,158', 'Ann,Avg.,,158', 'TOTALS:,,,250', ',,Subtotal,250'])(
  '%s is a summary',
  async summary => {
    expect(await rowsOf(file(header, summary))).toEqual([
      { line: 2, reason: expect.stringContaining('is a summary row') },
    ]);
  },
);

test('short and long rows are read, with a warning for what is left over', async () => {
  const games = await gamesOf(file(header, `Ann,,${marks}`, `${row('Bob')},lane 7`, 'Cy,,X 7/'));
  expect(games.map(({ warnings }) => warnings)).toEqual([
    [],
    ['The row is longer than the header, so "lane 7" was not read.'],
    ['The game is not finished: frame 3 needs a ball.'],
  ]);
});

test.each([
  [
    ['2/6/2026', '1/24/2026'],
    ['2026-02-06', '2026-01-24'],
  ],
  [
    ['2/6/2026', '24/1/2026'],
    ['2026-06-02', '2026-01-24'],
  ],
  [
    ['2/6/2026', '3/3/2026'],
    [undefined, '2026-03-03'],
  ],
  [
    ['2/6/2026', '24/1/2026', '1/24/2026'],
    [undefined, '2026-01-24', '2026-01-24'],
  ],
  [['Tuesday'], [undefined]],
])('the dates %j in one file are %j, with a warning for any that is unknown', async (cells, dates) => {
  const games = await gamesOf(file(header, ...cells.map(cell => row('Ann', cell))));
  expect(games.map(({ settings }) => settings.playedOn)).toEqual(dates);
  expect(games.map(({ warnings }) => warnings.length)).toEqual(dates.map(date => (date ? 0 : 1)));
});

describe('a workbook', () => {
  const table = worksheet([['Trios'], [], header.split(','), ['Ann', new Date('2026-01-14'), marks, 167]]);

  test('gives the rows of the same sheet as text', async () => {
    expect(await rowsOf(workbook({ Scores: table }))).toEqual(await rowsOf(file('Trios', '', header, row('Ann'))));
  });

  test('has every worksheet read or reported', async () => {
    const rows = await rowsOf(workbook({ Notes: worksheet([['Hello']]), One: table, Empty: '', Two: table }));
    expect(rows).toMatchObject([
      { reason: expect.stringContaining('"Notes" was not read') },
      { line: 4, warnings: ['This line is in the worksheet "One".'] },
      { line: 4, warnings: ['This line is in the worksheet "Two".'] },
    ]);
  });

  test('is refused if one far-off cell would fill the memory', async () => {
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>';
    await expect(read(workbook({ Scores: table + far }))).rejects.toMatchObject({ code: 'sheet.too-large' });
  });

  test('is refused for a cell far below any season, but not for empty rows there', async () => {
    const far = (cell: string) => workbook({ Scores: `${table}<row r="1000000"><c r="A1000000"${cell}</row>` });
    await expect(read(far('><v>1</v></c>'))).rejects.toThrow('below row 100,000');
    expect(await read(far(' s="1"/>'))).toEqual([game(4, 'Ann')]);
  });

  test('is refused as soon as it unpacks to more than the limit', async () => {
    const pieces: Uint8Array[] = [];
    const part = new ZipDeflate('xl/sheet.xml', { level: 1 });
    new Zip((_, piece) => pieces.push(piece)).add(part);
    // Each flush ends on a byte, so what a megabyte of zeros packs to can be repeated.
    const zeros = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
    part.push(new Uint8Array(), true);
    const bomb = Buffer.concat([pieces[0]!, ...Array.from({ length: 4000 }, () => zeros)]);
    await expect(read(bomb)).rejects.toMatchObject({
      code: 'sheet.too-large',
      message: expect.stringContaining('32 MB'),
    });
  });
});

test.each([
  ['an empty file', file(''), 'sheet.empty'],
  ['an .xls file', Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'sheet.unreadable'],
  ['a cut workbook', workbook({ Scores: worksheet([['name']]) }).subarray(0, 300), 'sheet.unreadable'],
  ['binary data', Buffer.alloc(100), 'sheet.unreadable'],
  ['an endless line', file(header, 'x'.repeat(100_001)), 'sheet.too-large'],
  ['too many lines', Buffer.from(clean + '\n'.repeat(2_000_000)), 'sheet.too-large'],
])('%s is refused before any row is given', async (_, bytes, code) => {
  const message = expect.stringContaining('week.csv');
  await expect(openSheet(await openInput(bytes, 'week.csv'))).rejects.toMatchObject({ code, message });
});

test('a file past the size limit is refused without being read', async () => {
  const chunks = () => expect.unreachable();
  await expect(openSheet(inputOf('It', 2 ** 28 + 1, chunks))).rejects.toMatchObject({ code: 'sheet.too-large' });
});

test('any text or bytes give a report or a refusal of the sheet', async () => {
  const samples = [
    Buffer.from(clean),
    file(`bowler,date,${ballColumns()},f2_t1_pins,score`, `Ann,2/6/26,${boxes},7-Oct,167`),
    file('frame,name,ball1,ball2,score', '1,Ann,7,3,15', '2,Bob,5,2,22'),
    file(`Ann ${marks} 167`),
    workbook({ Scores: worksheet([header.split(','), ['Ann', new Date(0), marks, 167]]) }),
  ];
  const noise = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: fc.constantFrom(...'X/-019F,;"\n\t '.split('')) }).map(text => Buffer.from(text)),
  );
  const damaged = fc
    .tuple(fc.constantFrom(...samples), fc.nat(), fc.nat(8), noise)
    .map(([sample, place, cut, bytes]) => {
      const at = place % sample.length;
      return Buffer.concat([sample.subarray(0, at), bytes, sample.subarray(at + cut)]);
    });
  const anything = fc.oneof(
    noise,
    damaged,
    damaged,
    fc.string({ unit: 'binary' }).map(text => Buffer.from(text)),
  );

  await fc.assert(
    fc.asyncProperty(anything, async bytes => {
      try {
        for await (const audit of auditSheet(await openInput(bytes), new Map())) expect(audit.line).toBeGreaterThan(0);
      } catch (error) {
        if (!(error instanceof ScorebookError)) throw error;
        expect(error.code).toMatch(/^sheet\./);
      }
    }),
    { numRuns: rounds(600) },
  );
});
