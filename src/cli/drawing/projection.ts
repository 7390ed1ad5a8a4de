import type { ProjectionEntry } from '../../projections/engine/definition.js';
import { shorten, table, type Column } from './layout.js';
import type { Style } from './style.js';

interface Line {
  readonly key: string;
  readonly fields: ReadonlyMap<string, unknown>;
}

const widestCell = 60;

/** A value that is an object gets a column for each field, and a list of objects a line for each. */
export function drawProjection(rows: readonly ProjectionEntry[], style: Style): string[] {
  if (rows.length === 0) return ['No rows.'];
  const lines = rows.flatMap(linesOf);
  const headings = new Set(lines.flatMap(({ fields }) => [...fields.keys()]));
  const columns = [...headings].map((heading): Column<Line> => {
    const isNumeric = lines.every(({ fields }) => typeof (fields.get(heading) ?? 0) === 'number');
    return { heading, cell: ({ fields }) => cellOf(fields.get(heading)), ...(isNumeric && { align: 'right' }) };
  });
  return table(lines, [{ heading: 'key', cell: ({ key }) => key }, ...columns], style);
}

function linesOf({ key, value }: ProjectionEntry): Line[] {
  const items: unknown[] = Array.isArray(value) ? value : [value];
  if (items.length === 0 || !items.every(isRecord)) return [{ key, fields: new Map([['value', value]]) }];
  return items.map((item, index) => ({ key: index === 0 ? key : '', fields: new Map(Object.entries(item)) }));
}

function isRecord(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function cellOf(value: unknown): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return shorten(typeof value === 'string' ? value : JSON.stringify(value), widestCell);
}
