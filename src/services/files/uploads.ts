import { unpacked } from '../../files/packed/unpack.js';
import type { StreamType } from '../../games/stream-types.js';
import { inputOf, openInput, type Input } from '../../io/source.js';
import type { Call } from '../../runtime/job.js';
import { yielding } from '../../runtime/yielding.js';

/** A path, bytes or a Blob. */
export type FileContent = string | Uint8Array | Blob;

const mebibyte = 1024 * 1024;

/** What a server takes in one file. */
export const uploadLimits = {
  bytes: 16 * mebibyte,
  bytesFromOperator: 64 * mebibyte,
  /** A row's report is a hundred times the size of the row, so a file's size is no bound on the answer's. */
  auditedGames: 10_000,
  /** Twice what a browser keeps, if all that it keeps are leagues. */
  receipts: 2000,
};

/** The part of a route's declaration for a file that anyone may send. */
export const uploads = { body: 'file', limit: 'uploads', mostBytes: uploadLimits.bytes } as const;

/** A packed history comes unpacked. */
export async function openFile(
  types: readonly StreamType[],
  file: FileContent,
  { isRemote, signal }: Call,
): Promise<Input> {
  const input = await openInput(file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file);
  if (!isRemote) return unpacked(types, input);
  const plain = await unpacked(types, input, uploadLimits.bytesFromOperator, signal);
  // For a server whose jobs run in the main thread, it gives way between chunks, and stops when the caller leaves.
  return inputOf(plain.name, plain.size, async function* () {
    for await (const chunk of yielding(plain.chunks())) {
      signal?.throwIfAborted();
      yield chunk;
    }
  });
}
