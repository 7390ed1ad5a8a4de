import { ScorebookError } from '../errors/scorebook-error.js';

type Chunks = () => AsyncIterable<Uint8Array>;
type Decoder = { write(bytes: Buffer): string; end(): string | undefined };

/** A file as text, which can be read more than once. */
export interface Text {
  readonly encoding: string;
  /** Such as `image/png`. It is only a guess: a sheet that begins with the initials BM passes for a bitmap. */
  readonly mediaType: string | null;
  /** Its first part, in which its kind shows. */
  readonly start: string;
  /** Lines with any line ends. They come in batches, which costs far less than a promise a line. */
  lines(tooLong: (line: number) => Error, longest?: number): AsyncGenerator<readonly string[]>;
}

// Given more to choose from, the detector misreads ordinary names. A file's first accent may be far down.
const detection = {
  includeEncodings: ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'],
  maxBytes: 8 * 2 ** 20,
};
const longestLine = 100_000;

/** The one place where bytes become text. */
export async function openText(chunks: Chunks, named?: string): Promise<Text> {
  const [{ chardet }, { default: iconv }] = await Promise.all([import('jschardet'), import('iconv-lite')]);
  const detector = new chardet.UniversalDetector(detection);
  let first: Uint8Array | undefined;
  for await (const chunk of chunks()) {
    first ??= chunk;
    detector.feed(chunk);
    if (detector.done) break;
  }
  const { encoding: detected, mimeType } = detector.close();
  // ASCII is UTF-8 too. A binary file has no encoding, but its start must still be looked at to say what it is.
  const encoding = (named ?? detected?.replace('ascii', 'utf-8') ?? 'utf-8').toLowerCase();
  if (!iconv.encodingExists(encoding)) {
    const message = `There is no encoding called ${JSON.stringify(named)}. Try utf-8, windows-1252 or shift_jis.`;
    throw new ScorebookError('file.unknown-encoding', message);
  }
  return {
    encoding,
    mediaType: mimeType,
    start: iconv.decode(first ?? new Uint8Array(), encoding),
    lines: (tooLong, longest = longestLine) => readLines(chunks, iconv.getDecoder(encoding), tooLong, longest),
  };
}

/** For a file that is small by its nature, such as a receipt. */
export async function wholeOf(text: Text): Promise<string> {
  const batches: (readonly string[])[] = [];
  for await (const batch of text.lines(() => new RangeError(), Infinity)) batches.push(batch);
  return batches.flat().join('\n');
}

async function* readLines(
  chunks: Chunks,
  decoder: Decoder,
  tooLong: (line: number) => Error,
  longest: number,
): AsyncGenerator<readonly string[]> {
  let [rest, held] = ['', ''];
  let count = 0;
  for await (const chunk of chunks()) {
    // A carriage return at the very end may be half of a pair, so it waits for the next chunk.
    const text = held + decoder.write(Buffer.from(chunk));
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
