import { Unzip, UnzipInflate, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { messageOf, ScorebookError } from '../../../errors/scorebook-error.js';
import type { Input } from '../../../io/source.js';
import { parseText, quote, type Row } from './cells.js';

const mostUnpackedBytes = 32 * 2 ** 20;
const mostCells = 2_000_000;
const mostRows = 100_000;
const mostParts = 1000;

interface Worksheet {
  readonly name: string;
  readonly rows: readonly Row[];
  /** Its serial numbers count days from 1904, as older Macs did, and not from 1900. */
  readonly from1904: boolean;
}

/** The reader trusts every size that a workbook declares, so it is given a copy that holds only what was measured. */
export async function readWorkbook(input: Input): Promise<readonly Worksheet[]> {
  try {
    const parts = await unpack(input);
    const cells = [...parts.values()].reduce((sum, xml) => sum + extent(xml), 0);
    if (!(cells <= mostCells)) throw tooLarge('spans more than 2,000,000 cells');
    const copy = zipSync(Object.fromEntries(parts), { level: 0 });
    const worksheets = await readXlsxFile(Buffer.from(copy.buffer, copy.byteOffset, copy.length));
    const from1904 = /\sdate1904="1"/.test(parts.get('xl/workbook.xml')?.toString() ?? '');
    return worksheets.map(({ sheet, data }) => ({
      name: sheet,
      from1904,
      rows: data.map((values, index) => ({ line: index + 1, cells: values.map(formatValue) })),
    }));
  } catch (cause) {
    if (cause instanceof ScorebookError) throw cause;
    const message = `It is damaged, or is not an .xlsx workbook: ${quote(messageOf(cause))}. Save it as CSV.`;
    throw new ScorebookError('sheet.unreadable', message, { cause });
  }
}

async function unpack(input: Input): Promise<Map<string, Buffer>> {
  const parts = new Map<string, Buffer>();
  let size = 0;
  const archive = new Unzip(file => {
    if (!/\.xml(\.rels)?$/.test(file.name)) return;
    if (parts.size >= mostParts) throw tooLarge('has more than 1,000 parts');
    const chunks: Uint8Array[] = [];
    file.ondata = (error, chunk, final): void => {
      if (error) throw error;
      size += chunk.length;
      if (Math.max(size, file.originalSize ?? 0) > mostUnpackedBytes) throw tooLarge('unpacks to more than 32 MB');
      chunks.push(chunk);
      if (final) parts.set(file.name, tidy(Buffer.concat(chunks)));
    };
    file.start();
  });
  archive.register(UnzipInflate);

  // Small steps, because each can inflate to a thousand times its size before it is measured.
  const step = 2 ** 14;
  for await (const chunk of input.chunks()) {
    for (let start = 0; start < chunk.length; start += step) archive.push(chunk.subarray(start, start + step));
  }
  archive.push(new Uint8Array(), true);
  return parts;
}

function tidy(xml: Buffer): Buffer {
  const text = xml
    .toString('latin1')
    // Formatting a whole column leaves empty rows far below the table.
    .replace(/<row r="\d+"[^<>]*(\/>|>(<c [^<>]*\/>){0,1000}<\/row>)/g, '')
    // The reader would take an ISO date for a time in this computer's zone. As text, it keeps the day that it shows.
    .replace(/(<(?:\w+:)?c\s[^<>]{0,200}\bt=["'])d(?=["'])/g, '$1str')
    // The reader knows only one of the ways to say this.
    .replace(/\sdate1904=["'](1|true)["']/, ' date1904="1"');
  return Buffer.from(text, 'latin1');
}

/** How many cells the reader would make: it fills every gap, so one far-off cell in a tiny file can cost gigabytes. */
function extent(xml: Buffer): number {
  let rows = 0;
  let columns = 0;
  for (const [, tag, attributes = ''] of xml.toString().matchAll(/<(?:[^\s<>:]+:)?(row|c)(\s[^<>]*)>/g)) {
    for (const [, place = ''] of attributes.matchAll(/[\s:]r\s*=\s*["']([^"']*)/g)) {
      const [, letters = '', digits] = /^([A-Z]{0,3})(\d{1,7})$/.exec(place) ?? [];
      if (digits === undefined) throw new Error(`${tag} at ${place}`);
      rows = Math.max(rows, Number(digits));
      if (rows > mostRows) throw tooLarge('goes below row 100,000');
      if (!attributes.endsWith('/')) columns = Math.max(columns, columnNumber(letters));
    }
  }
  // An empty row takes about as much room as ten cells.
  return rows * Math.max(columns, 10);
}

function columnNumber(letters: string): number {
  return letters.split('').reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

function formatValue(value: unknown): string {
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '#DATE!' : value.toISOString().slice(0, 10);
  if (typeof value === 'string') return parseText(value);
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';
}

function tooLarge(fault: string): ScorebookError {
  return new ScorebookError('sheet.too-large', `The workbook ${fault}. Save its score sheet as CSV.`);
}
