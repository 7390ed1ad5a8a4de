import { strToU8, zipSync } from 'fflate';
import { formatMarks } from '../../../src/files/marks.js';
import type { SheetOptions } from '../../../src/files/sheets/options.js';
import { openSheet, type SheetRow } from '../../../src/files/sheets/reading/sheet.js';
import { openInput } from '../../../src/io/source.js';

/** A game of 167. */
export const marks = 'X 7/ 9- X -8 8/ -6 X X X81';
export const boxes = '10,,7,3,9,0,10,,0,8,8,2,0,6,10,,10,,10,8,1';

export const tenFrames = <Item>(each: (frame: number) => Item) => Array.from({ length: 10 }, (_, at) => each(at + 1));

export const ballColumns = (name = (frame: number, ball: number) => `f${frame}_t${ball}`) =>
  tenFrames(frame => (frame < 10 ? [1, 2] : [1, 2, 3]).map(ball => name(frame, ball))).join();

export const file = (...lines: string[]) => Buffer.from(lines.map(line => `${line}\n`).join(''));

export async function rowsOf(bytes: Uint8Array, options?: SheetOptions) {
  const rows: SheetRow[] = [];
  for await (const row of (await openSheet(await openInput(bytes), options)).rows()) rows.push(row);
  return rows;
}

export const gamesOf = async (bytes: Uint8Array, options?: SheetOptions) =>
  (await rowsOf(bytes, options)).filter(row => 'frames' in row);

/** Each row in a few words: `2 Ann: X 7/ = 30`, `3 Bob! why it is impossible` or `4 skipped`. */
export async function read(bytes: Uint8Array) {
  return (await rowsOf(bytes)).map(row => {
    if ('reason' in row) return `${row.line} skipped`;
    if ('fault' in row) return `${row.line} ${row.name}! ${row.fault.message}`;
    const total = row.written ? ` = ${row.written.total}` : '';
    return `${row.line} ${row.bowler.name}: ${formatMarks(row.frames, row.settings)}${total}`;
  });
}

type Value = string | number | Date;

export function worksheet(rows: Value[][]) {
  const cell = (value: Value, place: string) => {
    if (typeof value === 'string') return `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
    if (typeof value === 'number') return `<c r="${place}"><v>${value}</v></c>`;
    return `<c r="${place}" s="1"><v>${(value.getTime() - Date.UTC(1899, 11, 30)) / 86_400_000}</v></c>`;
  };
  const column = (index: number) => (index < 26 ? '' : 'A') + String.fromCharCode(65 + (index % 26));
  const cells = (row: Value[], line: number) => row.map((value, index) => cell(value, column(index) + line)).join('');
  return rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1)}</row>`).join('');
}

/** An .xlsx file from its worksheets' rows, as XML. */
export function workbook(worksheets: Record<string, string>, properties = '') {
  const schema = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const each = (write: (name: string, id: number) => string) => Object.keys(worksheets).map(write).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${schema}">${properties}<sheets>${each((name, id) => `<sheet name="${name}" r:id="r${id}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, id) => `<Relationship Id="r${id}" Type="${schema}/worksheet" Target="${id}.xml"/>`)}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      Object.values(worksheets).map((rows, id) => [
        `xl/${id}.xml`,
        `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}
