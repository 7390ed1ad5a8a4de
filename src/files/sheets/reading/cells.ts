/** A row of a table. `line` is where it starts in the file, from 1. */
export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

/** What spreadsheets and databases write where there is no value. */
const nothing = /^(|n\/a|#n\/a|na|nan|null|none)$/i;

export function isBlank(cell: string): boolean {
  return nothing.test(cell);
}

/** Also reads `12.0`, `12,0`, `1.2e1` and full-width digits. */
export function parseWhole(cell: string): number | undefined {
  if (/^\d{1,9}$/.test(cell)) return Number(cell);
  const text = cell.normalize('NFKC');
  if (!/^\+?\d{1,9}([.,]0{1,2}|(\.\d+)?e[+-]?\d+)?$/i.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  return Number.isSafeInteger(value) ? value : undefined;
}

// What a spreadsheet would turn into a formula, a number, a date or a truth value, and odd spaces that reading would
// tidy.
const misread = /^'{0,120}([^\p{L}']|.*[^\S ]|(true|false)$|\p{L}{3,9}\.?[ ,/-]*\d[\d ,/-]*$)/iu;

/** Marks text as text with a leading apostrophe, where a spreadsheet would take it for something else. */
export function formatText(text: string): string {
  return misread.test(text) ? `'${text}` : text;
}

/**
 * Without a byte-order mark, Excel reads UTF-8 as a legacy encoding. Some spreadsheets split on semicolons too, and
 * could find a formula after one that is not quoted.
 */
export const spreadsheetCsv = { bom: true, quoted_match: /;/ };

/** The cell as one trimmed line, without the apostrophe that {@link formatText} adds. */
export function parseText(cell: string): string {
  if (/^\w*$/.test(cell)) return cell;
  const text = cell.trim();
  return text.startsWith("'") && misread.test(text) ? text.slice(1) : text.replace(/[^\S ]+|\0+/g, ' ').trim();
}

/** The same for texts that differ only in letter case, spacing or the encoding of their letters. */
export function comparable(text: string): string {
  return text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ');
}

/** A cell as a message shows it: short, and with nothing that a terminal would act on. */
export function quote(cell: string): string {
  const shown = cell.length > 40 ? `${cell.slice(0, 40)}…` : cell;
  return `"${shown.replace(/\s/g, ' ').replace(/\p{C}/gu, '\ufffd')}"`;
}
