import type { Input } from '../../io/source.js';
import { unicodeInput } from '../../io/unicode-input.js';

const chunkSize = 256 * 1024;

/** A file or an answer of the server's, as the readers of histories take it. */
export function blobInput(blob: Blob, name = blob instanceof File ? blob.name : 'The file'): Input {
  return unicodeInput(name, blob.size, async function* () {
    for (let start = 0; start < blob.size; start += chunkSize)
      yield new Uint8Array(await blob.slice(start, start + chunkSize).arrayBuffer());
  });
}
