import { isSkipped, type Skipped } from '../../../audit/report.js';
import { ScorebookError } from '../../../errors/scorebook-error.js';
import { Blocks } from './blocks.js';
import { quote, type Row } from './cells.js';
import { hintFor, type Column } from './columns.js';
import { parseRecord, readRows, type Batches } from './delimited.js';
import { readEntry, type Entry } from './entries.js';
import { aliases, fieldOf, isColumnName, type Field, type Mapping } from './fields.js';
import { FrameRows } from './frame-rows.js';
import { parseHeader, unnamedFrames, type Header } from './header.js';
import { readLine } from './plain-text.js';
import { mergedFields, RecapRows } from './recap.js';

/** A text file or a worksheet. It has a layout, or else a problem. */
export interface ParsedTable {
  readonly layout?: Header['layout'] | 'plain text';
  readonly problem?: ScorebookError;
  readonly columns: readonly Column[];
  /** Its header and the titles above it. */
  readonly heading: string;
  /** The fields that are written once for several rows. */
  readonly merged?: readonly Field[];
  /** Its games and the rows that hold none. They can be read more than once. With `bareMarks`, a recap's `A` is a game. */
  entries(bareMarks?: boolean): AsyncIterable<Entry | Skipped>;
}

/** One way to divide a file into cells. */
interface Grid {
  readonly top: readonly (readonly string[])[];
  readonly worksheet?: string;
  rows(): Batches<Row>;
}

/** How far down a header or the first game may be. */
const topLines = 200;

const expected =
  'Expected a column per ball (f1_t1 or Frame1Ball1), a column per frame (1 to 10, F1 or Frame 1), one column of ' +
  'marks, a row per frame (frame, first_ball, second_ball), a column per game (Game 1, Game 2) or one of totals ' +
  '(score, total or scratch); with the name under bowler, player, name or team.';
const sideBySide = 'If they are two tables side by side, put one under the other. ';
const invitation =
  'If it is a score sheet, say which is which (--column FIELD=HEADER). Name any team, opponent, match, week, game, ' +
  'handicap or absent column too.';

export async function textTable(lines: () => Batches<string>, mapping: Mapping): Promise<ParsedTable> {
  const top: string[] = [];
  for await (const batch of lines()) {
    top.push(...batch.slice(0, topLines - top.length));
    if (top.length === topLines) break;
  }
  const declared = /^"?sep=(.)/i.exec(top[0] ?? '')?.[1]?.replace(/["\s]/, '\t');
  const grids = (declared ? [declared] : [',', ';', '\t']).map(separator => ({
    top: top.map((_, index) => parseRecord(top, index, separator).cells),
    rows: () => readRows(lines(), separator),
  }));
  return parseTable(grids, top, lines, mapping);
}

export function worksheetTable(rows: readonly Row[], mapping: Mapping, worksheet?: string): ParsedTable {
  const lines = rows.map(({ cells }) => cells.join('\t').trim());
  const grid = { top: rows.slice(0, topLines).map(({ cells }) => cells), worksheet, rows: () => [rows] };
  return parseTable([grid], lines.slice(0, topLines), () => [lines], mapping);
}

function parseTable(
  grids: readonly Grid[],
  top: readonly string[],
  lines: () => Batches<string>,
  mapping: Mapping,
): ParsedTable {
  const starts = top.flatMap((_, index) => grids.map(grid => ({ grid, index, cells: grid.top[index] ?? [] })));
  const columnsAt = (
    { grid, index, cells }: (typeof starts)[number],
    field: (column: number) => string | undefined,
  ): Column[] => {
    const below = grid.top.slice(index + 1);
    const rows = below.filter(row => row.filter(Boolean).length > 1 && row.join() !== cells.join());
    return cells
      .map((header, column) => ({
        header,
        field: field(column) ?? null,
        example: below.find(row => row[column])?.[column] ?? '',
        values: rows.map(row => row[column] ?? ''),
      }))
      .filter(({ header }) => header !== '');
  };
  for (const start of starts) {
    const header = mapping.missingFrom(start.cells).length === 0 && parseHeader(start.cells, mapping);
    if (!header) continue;
    const columns = columnsAt(start, column => [...header.columns].find(([, at]) => at === column)?.[0]);
    const merged = mergedFields(header, start.grid.top.slice(start.index + 1));
    const entries: ParsedTable['entries'] = bareMarks =>
      headedEntries(start.grid.rows(), mapping, new RecapRows(merged, bareMarks), new Blocks(start.grid.worksheet));
    const heading = top
      .slice(0, start.index + 1)
      .join(' ')
      .replaceAll('_', ' ');
    return { layout: header.layout, columns, heading, merged, entries };
  }

  const entries = (): AsyncIterable<Entry | Skipped> => plainEntries(lines());
  const filled = ({ cells }: { cells: readonly string[] }): number => cells.filter(cell => cell !== '').length;
  const widest = Math.max(0, ...starts.map(filled));
  const likeliest = starts.find(start => filled(start) > widest / 2);
  if (!likeliest)
    return { columns: [], heading: '', entries, problem: new ScorebookError('sheet.empty', 'There is nothing in it.') };
  const { index, cells } = likeliest;
  const [missing] = mapping.missingFrom(cells);
  const isHeader = missing || mapping.touches(cells) || (widest > 2 && cells.filter(isColumnName).length > 1);
  if (!isHeader && isPlain(top)) return { layout: 'plain text', columns: [], heading: '', entries };

  const names = mapping.rename(cells);
  const columns = widest > 1 ? columnsAt(likeliest, column => fieldOf(names[column] ?? '')) : [];
  const listed = columns
    .slice(0, 40)
    .map(({ header }) => quote(header))
    .join(', ');
  const isTwice = names.filter(name => aliases.name.includes(name)).length > 1;
  const unnamed = unnamedFrames(columns.map(({ field }) => field)).map(field => field.replace(/\d+/g, ' $& ').trim());
  const isUnfinished = unnamed.length > 0 && mapping.fields.some(field => field.startsWith('frame'));
  const message = missing
    ? `Line ${index + 1} has no column ${quote(missing)}.`
    : isUnfinished
      ? `There is no column yet for ${unnamed.join(', ')}.`
      : `Line ${index + 1}, ${quote(top[index] ?? '')}, is not a header or a game that Scorebook knows. ${expected}`;
  const hint = missing || isTwice || isUnfinished ? undefined : hintFor(columns);
  const advice = listed && ` Its columns are ${listed}.${hint ? '' : ` ${isTwice ? sideBySide : ''}${invitation}`}`;
  const problem = new ScorebookError('sheet.unknown-layout', message + advice, { questions: hint && [hint] });
  return { columns, heading: '', entries, problem };
}

/** Each header holds until the next, so that tables pasted one under another may differ in their columns. */
async function* headedEntries(
  batches: Batches<Row>,
  mapping: Mapping,
  recapRows: RecapRows,
  blocks: Blocks,
): AsyncIterable<Entry | Skipped> {
  const frameRows = new FrameRows();
  let header: Header | undefined;
  /** The first header, until a row follows it. */
  let bareHeader: Row | undefined;
  /** No row has had a score yet, so what is said once of the whole table is still to be said. */
  let isFirst = true;
  for await (const rows of batches) {
    for (const row of rows) {
      if (row.cells.every(cell => /^`*$/.test(cell))) {
        blocks.end();
        continue;
      }
      if (!header || header.layout === 'recap') recapRows.noteTitle(row.cells);
      const another = parseHeader(row.cells, mapping);
      if (another) {
        if (!header) bareHeader = row;
        header = another;
        blocks.end();
      } else if (header) {
        const block = blocks.place(row.cells, header);
        const read = readEntry(row, header, isFirst);
        const entry = isSkipped(read) ? read : { ...read, block };
        if (isSkipped(entry)) blocks.end(row.cells);
        bareHeader = undefined;
        isFirst &&= isSkipped(entry) || !/\d/.test(row.cells.join());
        if (header.layout === 'row per frame') yield* frameRows.add(entry);
        else if (header.layout === 'recap' && !isSkipped(entry)) yield* recapRows.add(entry, row.cells, header);
        else yield entry;
      } else {
        blocks.end(row.cells);
        if (hasMarks(readLine(row.line, row.cells.join('\t'))))
          yield { line: row.line, reason: 'This row is above the header, so it was not read.' };
      }
    }
  }
  yield* frameRows.release(true);
  if (bareHeader) yield { line: bareHeader.line, reason: 'There are no rows under this header.' };
}

async function* plainEntries(batches: Batches<string>): AsyncIterable<Entry | Skipped> {
  let line = 0;
  for await (const lines of batches) {
    for (const text of lines) {
      line += 1;
      if (/[^\s,;`]/.test(text)) yield readLine(line, text);
    }
  }
}

function hasMarks(entry: Entry | Skipped): boolean {
  return !isSkipped(entry) && entry.fields.marks !== undefined;
}

/** Under a header that is not understood, numbers could be anything, so they must not be taken for balls. */
function isPlain(top: readonly string[]): boolean {
  const hasColumns = (text = ''): boolean => text.split(/[,;\t]/).filter(cell => cell.trim() !== '').length > 2;
  const firstGame = top.findIndex((text, index) => hasMarks(readLine(index + 1, text)));
  const header = top.findIndex(hasColumns);
  // Names such as F1 read as marks, so a header can pass for a game; but it has more words than a game has.
  const namesColumns = (text = ''): boolean =>
    (text.match(/(^|[,;\t])[\s"]*(\p{L}{3}|[a-z]\d+(?![^,;\t"]))/giu) ?? []).length > 4;
  const headed = header >= 0 && (header < firstGame ? hasColumns(top[firstGame]) : namesColumns(top[header]));
  return firstGame >= 0 && !headed;
}
