import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';

/** As in PNG, the first byte is no text in any encoding that a history or a sheet could have. */
export const signature = Uint8Array.of(0x89, 0x53, 0x42, 0x4b);
export const version = 1;
/** The signature, the version, and four bytes for the size of the history. */
export const headerLength = signature.length + 5;

export const mebibyte = 2 ** 20;
export const largestHistory = 512 * mebibyte;
export const largestColumns = 64 * mebibyte;

export async function isPacked(input: Input): Promise<boolean> {
  for await (const start of input.chunks()) return signature.every((byte, index) => start[index] === byte);
  return false;
}

export function tooLarge(what: string, limit: number): ScorebookError {
  return new ScorebookError(
    'history.too-large',
    `${what} is over the limit of ${limit / mebibyte} MiB for a packed file.`,
  );
}
