import { ScorebookError } from '../errors/scorebook-error.js';
import { readLines, type Chunks } from './lines.js';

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

/** The text of a file in any encoding. */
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
    lines(tooLong, longest) {
      const decoder = iconv.getDecoder(encoding);
      const write = (bytes: Uint8Array): string => decoder.write(Buffer.from(bytes));
      return readLines(chunks, { write, end: () => decoder.end() }, tooLong, longest);
    },
  };
}

/** For a file that is small by its nature, such as a receipt. */
export async function wholeOf(text: Text): Promise<string> {
  const batches: (readonly string[])[] = [];
  for await (const batch of text.lines(() => new RangeError(), Infinity)) batches.push(batch);
  return batches.flat().join('\n');
}
