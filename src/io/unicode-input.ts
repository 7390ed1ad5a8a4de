import { readLines, type Chunks } from './lines.js';
import type { Input } from './source.js';
import type { Text } from './text.js';

/** A file whose encoding needs no detector, and so no Node: it is UTF-16 if it begins so, and otherwise UTF-8. */
export function unicodeInput(name: string, size: number, chunks: Chunks): Input {
  async function text(): Promise<Text> {
    let first: Uint8Array = new Uint8Array();
    for await (first of chunks()) break;
    const encoding = encodingOf(first);
    return {
      encoding,
      mediaType: null,
      start: new TextDecoder(encoding).decode(first),
      lines(tooLong, longest) {
        const decoder = new TextDecoder(encoding);
        const write = (bytes: Uint8Array): string => decoder.decode(bytes, { stream: true });
        return readLines(chunks, { write, end: () => decoder.decode() }, tooLong, longest);
      },
    };
  }
  return { name, size, chunks, text };
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return 'utf-8';
}
