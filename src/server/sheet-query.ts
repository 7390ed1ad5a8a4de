import { z } from 'zod';
import { dateOrders, parseColumns, type SheetOptions } from '../files/sheets/options.js';

/** How to read a score sheet, for every route that takes one. */
export const sheetQuery = z.strictObject({
  column: z.array(z.string()).default([]).describe("FIELD=HEADER, once for each of a sheet's columns that is named."),
  dateOrder: z.enum(dateOrders).optional().describe('How a sheet writes 2/6/2026.'),
  encoding: z.string().optional().describe("A sheet's encoding, such as windows-1250."),
});

export function sheetOptionsOf({ column, dateOrder, encoding }: z.output<typeof sheetQuery>): SheetOptions {
  return { columns: parseColumns(column), dateOrder, encoding };
}
