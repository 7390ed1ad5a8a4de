import { CsvError, parse } from 'csv-parse/sync';
import { parseText, type Row } from './cells.js';

/** Items come in batches, which costs far less than a promise each. */
export type Batches<Item> = AsyncIterable<readonly Item[]> | Iterable<readonly Item[]>;

/** How many lines a quoted cell may span before its opening quote counts as a slip. */
const longestRecord = 50;

/** The rows of delimited text. Each is parsed apart from the rest, so that a stray quote cannot swallow later rows. */
export async function* readRows(batches: Batches<string>, separator: string): AsyncGenerator<readonly Row[]> {
  let waiting: string[] = [];
  let line = 1;
  function* take(lookahead: number): Iterable<Row> {
    let next = 0;
    while (next < waiting.length - lookahead) {
      const { cells, length } = parseRecord(waiting, next, separator);
      yield { line: line + next, cells };
      next += length;
    }
    waiting = waiting.slice(next);
    line += next;
  }
  for await (const batch of batches) {
    waiting = waiting.concat(batch);
    yield [...take(longestRecord)];
  }
  yield [...take(0)];
}

/** The record that starts at a line, and the number of lines that it takes. */
export function parseRecord(
  lines: readonly string[],
  start: number,
  delimiter: string,
): { cells: string[]; length: number } {
  const first = lines[start] ?? '';
  if (first.includes('"')) {
    const length = linesUntilQuotesClose(lines.slice(start, start + longestRecord));
    const options = { delimiter, trim: true, relax_quotes: length === 1, relax_column_count: true };
    try {
      const [cells, another] = parse(lines.slice(start, start + length).join('\n'), options);
      if (cells && !another) return { cells: cells.map(parseText), length };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
    }
  }
  return { cells: first.split(delimiter).map(parseText), length: 1 };
}

/** A quote that is never closed is a slip, and its record is one line. */
function linesUntilQuotesClose(lines: readonly string[]): number {
  let quotes = 0;
  for (const [index, line] of lines.entries()) {
    quotes += line.split('"').length - 1;
    if (quotes % 2 === 0) return index + 1;
  }
  return 1;
}
