import type { Output } from './output.js';
import { printableJson } from './printable.js';

/** How many rows a person is shown unless they ask for more. */
export const screenful = 50;
const pageSize = 1000;

/** Writes a whole result as one JSON array, a page at a time, so that one of any length takes little memory. */
export async function writeAllPages<Row>(
  out: Output,
  pageAfter: (last: Row | undefined, limit: number) => Promise<readonly Row[]>,
): Promise<void> {
  let page = await pageAfter(undefined, pageSize);
  await out.write(`[${page.map(printableJson).join()}`);
  while (page.length === pageSize) {
    page = await pageAfter(page.at(-1), pageSize);
    await out.write(page.map(row => `,${printableJson(row)}`).join(''));
  }
  await out.write(']\n');
}
