import { address } from '../browser/navigation.js';

/** The page's own address at another time, or with none at the present. */
export function pathAsOf(asOf: string | undefined): string {
  const url = new URL(address.value);
  // An entry of the record belongs to the time that it came with.
  if (asOf !== url.searchParams.get('asOf')) for (const side of ['before', 'after']) url.searchParams.delete(side);
  if (asOf === undefined) url.searchParams.delete('asOf');
  else url.searchParams.set('asOf', asOf);
  return url.pathname + url.search;
}

/** The last time at which something had not begun. Events are timed to the millisecond. */
export function justBefore({ startedAt }: { readonly startedAt: string }): string {
  return new Date(Date.parse(startedAt) - 1).toISOString();
}
