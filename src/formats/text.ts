import type { Input } from './source.js';

const longestLine = 100_000;

/** The file's first bytes, in which its kind and its byte-order mark show. */
export async function startOf(input: Input): Promise<Uint8Array> {
  for await (const chunk of input.chunks()) return chunk;
  return new Uint8Array();
}

/** The encoding that a byte-order mark names. Excel and Windows PowerShell both save UTF-16. */
export function markedEncoding(start: Uint8Array): string | undefined {
  const mark = Array.from(start.subarray(0, 3), byte => byte.toString(16).padStart(2, '0')).join('');
  if (mark.startsWith('fffe')) return 'utf-16le';
  if (mark.startsWith('feff')) return 'utf-16be';
  return mark === 'efbbbf' ? 'utf-8' : undefined;
}

/** Lines with any line ends. They come in batches, which costs far less than a promise a line. */
export async function* readLines(
  input: Input,
  decoder: TextDecoder,
  tooLong: (line: number) => Error,
): AsyncGenerator<readonly string[]> {
  let rest = '';
  let count = 0;
  for await (const chunk of input.chunks()) {
    // A carriage return at the very end may be half of a pair, so it waits for the next chunk.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    const long = lines.findIndex(line => line.length > longestLine);
    if (long >= 0) throw tooLong(count + long + 1);
    rest = lines.pop() ?? '';
    count += lines.length;
    yield lines;
  }
  rest += decoder.decode();
  if (rest !== '') yield [rest];
}
