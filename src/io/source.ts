import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { openText, type Text } from './text.js';

/** A file's path, or its bytes. */
export type FileSource = string | Uint8Array;

/** A file that can be streamed more than once, so that it can be checked before any of it is stored. */
export interface Input {
  /** What to call it in a message. */
  readonly name: string;
  readonly size: number;
  chunks(): AsyncIterable<Uint8Array>;
  /** In this encoding, or else the one that is detected. */
  text(encoding?: string): Promise<Text>;
}

const chunkSize = 64 * 1024;

export async function openInput(
  source: FileSource,
  name = typeof source === 'string' ? source : 'The file',
): Promise<Input> {
  if (typeof source !== 'string') return inputOf(name, source.length, () => slices(source));
  try {
    const file = await stat(source);
    // A pipe can be read only once.
    if (!file.isFile()) return await openInput(await readFile(source), name);
    return inputOf(name, file.size, () => stream(source, name));
  } catch (cause) {
    throw unreadable(name, cause);
  }
}

export function inputOf(name: string, size: number, chunks: Input['chunks']): Input {
  let detected: Promise<Text> | undefined;
  return {
    name,
    size,
    chunks,
    text: encoding => (encoding ? openText(chunks, encoding) : (detected ??= openText(chunks))),
  };
}

async function* slices(bytes: Uint8Array): AsyncIterable<Uint8Array> {
  for (let start = 0; start < bytes.length; start += chunkSize) yield bytes.subarray(start, start + chunkSize);
}

async function* stream(path: string, name: string): AsyncIterable<Uint8Array> {
  try {
    yield* createReadStream(path, { highWaterMark: chunkSize });
  } catch (cause) {
    throw unreadable(name, cause);
  }
}

const reasons: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
};

function unreadable(name: string, cause: unknown): ScorebookError {
  const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
  return new ScorebookError('file.unreadable', `Cannot read ${name}: ${reason}.`, { cause });
}
