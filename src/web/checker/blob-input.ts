import type { Input } from '../../io/source.js';
import { unicodeInput } from '../../io/unicode-input.js';

const chunkSize = 256 * 1024;

/** A file or an answer of the server's, as the readers of histories take it. `onRead` is told the share that was read. */
export function blobInput(
  blob: Blob,
  name = blob instanceof File ? blob.name : 'The file',
  onRead?: (share: number) => void,
): Input {
  return unicodeInput(name, blob.size, async function* () {
    for (let start = 0; start < blob.size; start += chunkSize) {
      onRead?.(start / blob.size);
      yield new Uint8Array(await blob.slice(start, start + chunkSize).arrayBuffer());
    }
  });
}
