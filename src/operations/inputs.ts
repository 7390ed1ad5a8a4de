import { z } from 'zod';
import { dateOrders } from '../files/sheets/options.js';
import type { FileContent } from '../services/files/uploads.js';

// The arguments and options that several operations take.

export const game = ['game', z.string().describe("A game's id.")] as const;
export const league = ['name', z.string().describe("A league's name, in any letter case.")] as const;

const isFile = (given: unknown): boolean =>
  typeof given === 'string' || given instanceof Uint8Array || given instanceof Blob;
export const file = ['file', z.custom<FileContent>(isFile, 'must be a path, bytes or a Blob')] as const;

export const commandId = z
  .string()
  .optional()
  .describe('Makes a retry safe: the same command with the same id gives the first result, and stores nothing more.');
export const dryRun = z.boolean().optional().describe('Tells what would change, and stores nothing.');
export const answers = z
  .record(z.string(), z.string())
  .optional()
  .describe("The answers to a refusal's questions, by their ids.");
export { asOf } from '../projections/filters.js';
export const afterRevision = z.int().min(-1).default(-1).describe('The last revision that you have.');
export const members = z
  .boolean()
  .default(true)
  .describe('For a game that is made of games, whether to give those too.');

/** An object that the operation's own function checks, because that can say more exactly what is wrong. */
export function checkedLater<Value>(description: z.ZodType | { readonly $ref: string }): z.ZodType<Value, Value> {
  const isObject = (given: unknown): boolean => Object.prototype.toString.call(given) === '[object Object]';
  // Writing out a description is slow, and most processes need none.
  return z.lazy(() => {
    const { $schema: _, ...meta } =
      '$ref' in description
        ? { $schema: undefined, ...description }
        : z.toJSONSchema(description, { io: 'input', unrepresentable: 'any' });
    return z.custom<Value>(isObject, 'must be an object').meta(meta);
  });
}

/** How to read a score sheet. */
export const sheetOptions = {
  columns: z
    .record(z.string(), z.string())
    .optional()
    .describe("The header of each field's column. An empty one says that there is none."),
  dateOrder: z.enum(dateOrders).optional().describe('How a sheet writes 2/6/2026.'),
  encoding: z.string().optional().describe("A sheet's encoding, such as windows-1250."),
  answers,
};

export const importOptions = {
  update: z.boolean().optional().describe("Records a sheet's changed rows as corrections."),
  dryRun,
  ...sheetOptions,
  onProgress: z
    .custom<(done: number) => void>(given => typeof given === 'function', 'must be a function')
    .optional()
    .describe('Hears how many games and rows are done. A client hears it once, at the end.'),
};
