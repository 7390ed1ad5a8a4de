import { ScorebookError } from '../../errors.js';
import type { Input } from '../source.js';

const mostLines = 2_000_000;
const longestLine = 100_000;

/** Text that can be read more than once. It comes in batches of lines, which costs far less than a promise a line. */
export type Lines = () => AsyncGenerator<readonly string[]>;

/**
 * Reads the file through once, so that whatever refuses it does so before any row is used.
 * `start` is its first bytes in hexadecimal, which may be a byte-order mark.
 */
export async function openLines(input: Input, start: string): Promise<Lines> {
  const [encoding, fallback] = encodings(start);
  const lines =
    (decoder: () => TextDecoder): Lines =>
    (): ReturnType<Lines> =>
      readLines(input, decoder());
  try {
    return await checked(lines(() => new TextDecoder(encoding, { fatal: true })));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    return checked(lines(() => new TextDecoder(fallback)));
  }
}

function encodings(start: string): readonly [strict: string, lenient: string] {
  if (start.startsWith('fffe')) return ['utf-16le', 'utf-16le'];
  if (start.startsWith('feff')) return ['utf-16be', 'utf-16be'];
  return ['utf-8', start.startsWith('efbbbf') ? 'utf-8' : 'windows-1252'];
}

async function checked(lines: Lines): Promise<Lines> {
  let count = 0;
  for await (const batch of lines()) {
    count += batch.length;
    if (count > mostLines) {
      throw new ScorebookError('sheet.too-large', 'It has more than 2,000,000 lines. Split it into several files.');
    }
  }
  return lines;
}

async function* readLines(input: Input, decoder: TextDecoder): ReturnType<Lines> {
  let rest = '';
  let count = 0;
  for await (const chunk of input.chunks()) {
    // A carriage return at the very end may be half of a pair, so it waits for the next chunk.
    const lines = (rest + decoder.decode(chunk, { stream: true })).split(/\r\n|\n|\r(?!$)/);
    const long = lines.findIndex(line => line.length > longestLine);
    if (long >= 0) {
      throw new ScorebookError('sheet.too-large', `Line ${count + long + 1} has more than 100,000 characters.`);
    }
    rest = lines.pop() ?? '';
    count += lines.length;
    yield lines;
  }
  rest += decoder.decode();
  if (rest !== '') yield [rest];
}
