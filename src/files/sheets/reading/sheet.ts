import { isSkipped, type Skipped } from '../../../audit/report.js';
import { ScorebookError } from '../../../errors/scorebook-error.js';
import { isBinary, mistakenFor } from '../../../io/file-kinds.js';
import type { Input } from '../../../io/source.js';
import type { Text } from '../../../io/text.js';
import { dateOrders, type SheetOptions, type SheetReading } from '../options.js';
import { quote } from './cells.js';
import type { Entry } from './entries.js';
import { Mapping } from './fields.js';
import { readGame, type Impossible, type SheetGame } from './game.js';
import { survey } from './survey.js';
import { textTable, worksheetTable, type ParsedTable } from './table.js';

export type SheetRow = SheetGame | Impossible | Skipped;

export interface Sheet {
  readonly reading: SheetReading;
  rows(): AsyncIterable<SheetRow>;
}

interface Opening extends SheetOptions {
  /** A recap's `A` or `V` with no number is a game too, since a league will work out its score. */
  readonly bareMarks?: boolean;
}

/** Whatever is wrong with the file as a whole is thrown here, before any row is given. */
export async function openSheet(input: Input, options: Opening = {}, league?: string): Promise<Sheet> {
  const { problem, ...sheet } = await examine(input, options, league);
  if (problem) throw problem;
  return sheet;
}

/** A table that cannot be read is still described, so that a person can name its columns. */
export async function describeSheet(input: Input, options: SheetOptions = {}): Promise<SheetReading> {
  const { reading, problem } = await examine(input, options);
  return { ...reading, ...(problem && { problem: problem.message }) };
}

async function examine(input: Input, options: Opening, league?: string): Promise<Sheet & { problem?: ScorebookError }> {
  const { columns, dateOrder, encoding } = options;
  const named = (cause: ScorebookError): ScorebookError =>
    new ScorebookError(cause.code, `${input.name} cannot be read as a score sheet. ${cause.message}`, { cause });
  try {
    if (dateOrder && !dateOrders.includes(dateOrder))
      throw new ScorebookError('sheet.invalid-date-order', 'The date order must be dmy or mdy.');
    if (input.size > 256 * 2 ** 20) throw tooLarge('It is larger than 256 MB. Split it into several files.');
    const mapping = new Mapping(columns);
    const text = await input.text(encoding);
    const isWorkbook = text.start.startsWith('PK\x03\x04');
    const table = isWorkbook ? await workbookTable(input, mapping, options) : await textTable(linesOf(text), mapping);
    const { conventions, notes = [], doubt } = table.problem ? {} : await survey(table, options);
    const problem = doubt ? new ScorebookError('sheet.unknown-layout', doubt) : table.problem;
    return {
      problem: problem && named(problem),
      reading: {
        layout: table.layout ?? null,
        encoding: isWorkbook ? null : text.encoding,
        dateOrder: conventions?.order ?? dateOrder ?? null,
        columns: table.columns,
        notes,
      },
      async *rows() {
        for await (const entry of table.entries(options.bareMarks))
          yield isSkipped(entry) ? entry : readGame(entry, conventions, league);
      },
    };
  } catch (cause) {
    throw cause instanceof ScorebookError && cause.code.startsWith('sheet.') ? named(cause) : cause;
  }
}

function linesOf(text: Text): () => AsyncGenerator<readonly string[]> {
  const mistake = mistakenFor(text);
  const code = isBinary(text) ? 'sheet.unreadable' : 'sheet.unknown-layout';
  if (mistake) throw new ScorebookError(code, `${mistake} A score sheet is CSV, text or .xlsx.`);
  return async function* () {
    let count = 0;
    for await (const batch of text.lines(line => tooLarge(`Line ${line} has more than 100,000 characters.`))) {
      count += batch.length;
      if (count > 2_000_000) throw tooLarge('It has more than 2,000,000 lines. Split it into several files.');
      yield batch;
    }
  };
}

async function workbookTable(input: Input, mapping: Mapping, { columns }: SheetOptions): Promise<ParsedTable> {
  const { readWorkbook } = await import('./workbook.js');
  const worksheets = (await readWorkbook(input))
    .filter(({ rows }) => rows.length > 0)
    .map(({ name, rows }) => ({ ...worksheetTable(rows, mapping), name: quote(name) }));
  // A worksheet of standings or notes must not cost the scores beside it, nor slip in with them.
  const doubts = await Promise.all(
    worksheets.map(async table => table.problem?.message ?? (await survey(table, { columns })).doubt),
  );
  const readable = worksheets.filter((_, index) => !doubts[index]);
  if (!readable[0]) return worksheets[0] ?? worksheetTable([], mapping);

  async function* entries(bareMarks?: boolean): AsyncIterable<Entry | Skipped> {
    for (const [index, table] of worksheets.entries()) {
      if (doubts[index]) yield { line: 1, reason: `The worksheet ${table.name} was not read. ${doubts[index]}` };
      else
        for await (const entry of table.entries(bareMarks))
          yield readable.length > 1 ? located(entry, table.name) : entry;
    }
  }
  return { ...readable[0], entries };
}

function located(entry: Entry | Skipped, worksheet: string): Entry | Skipped {
  const note = `This line is in the worksheet ${worksheet}.`;
  if (isSkipped(entry)) return { ...entry, reason: `${entry.reason} ${note}` };
  return { ...entry, warnings: [note, ...entry.warnings] };
}

function tooLarge(message: string): ScorebookError {
  return new ScorebookError('sheet.too-large', message);
}
