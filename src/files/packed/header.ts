import type { Input } from '../../io/source.js';

/** As in PNG, the first byte is no text in any encoding that a history or a sheet could have. */
export const signature = Uint8Array.of(0x89, 0x53, 0x42, 0x4b);

export async function isPacked(input: Input): Promise<boolean> {
  for await (const start of input.chunks()) return signature.every((byte, index) => start[index] === byte);
  return false;
}
