import type { Style } from './style.js';
import { widthOf, wrap } from './width.js';

export function pad(text: string, width: number, align: 'left' | 'right' = 'left'): string {
  const gap = ' '.repeat(Math.max(0, width - widthOf(text)));
  return align === 'left' ? text + gap : gap + text;
}

// cli-truncate would do, but it gives a column too many when the cut falls within a wide character.
export function shorten(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  return `${wrap(text, width - 1, { wordWrap: false, trim: false })[0]}…`;
}

export { wrap };

export interface Column<Row> {
  readonly heading: string;
  readonly cell: (row: Row) => string | number | null | undefined;
  readonly align?: 'right';
}

/** A column with nothing in it is left out. */
export function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], { paint }: Style): string[] {
  const filled = columns.flatMap(({ heading, cell, align }) => {
    const cells = rows.map(row => String(cell(row) ?? ''));
    if (cells.every(each => each === '')) return [];
    const width = cells.reduce((widest, each) => Math.max(widest, widthOf(each)), widthOf(heading));
    return [[paint('dim', heading), ...cells].map(each => pad(each, width, align))];
  });
  return besideEachOther(filled, '  ');
}

/** Joins blocks of lines, left to right. All the lines of a block must be equally wide. */
export function besideEachOther(blocks: readonly (readonly string[])[], gap: string): string[] {
  return (blocks[0] ?? []).map((_, row) =>
    blocks
      .map(block => block[row] ?? '')
      .join(gap)
      .trimEnd(),
  );
}

/** Puts an empty line between the groups of lines that are not empty. */
export function paragraphs(...groups: readonly (readonly string[])[]): string[] {
  return groups.filter(group => group.length > 0).flatMap((group, index) => (index > 0 ? ['', ...group] : group));
}

/** `2026-12-25 19:04:11` from an ISO time. */
export function moment(at: string): string {
  return at.slice(0, 19).replace('T', ' ');
}
