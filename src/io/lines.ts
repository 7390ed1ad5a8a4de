export type Chunks = () => AsyncIterable<Uint8Array>;

export interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string | undefined;
}

const longestLine = 100_000;

/** Lines with any line ends, a batch for each chunk. */
export async function* readLines(
  chunks: Chunks,
  decoder: Decoder,
  tooLong: (line: number) => Error,
  longest = longestLine,
): AsyncGenerator<readonly string[]> {
  let [rest, held] = ['', ''];
  let count = 0;
  for await (const chunk of chunks()) {
    // A carriage return at the very end may be half of a pair, so it waits for the next chunk.
    const text = held + decoder.write(chunk);
    held = text.endsWith('\r') ? '\r' : '';
    // Only what is new is searched, since one line may span hundreds of chunks.
    const lines = text.slice(0, text.length - held.length).split(/\r\n?|\n/);
    lines[0] = rest + lines[0];
    const long = lines.findIndex(line => line.length > longest);
    if (long >= 0) throw tooLong(count + long + 1);
    rest = lines.pop() ?? '';
    count += lines.length;
    yield lines;
  }
  rest += held + (decoder.end() ?? '');
  if (rest !== '') yield [rest];
}
