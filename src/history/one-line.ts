// One line of a stream, for a caller that needs no fold.
import type { Recorded } from '../domain/history.js';
import { gameIdPattern, parseEvent } from './line.js';
import type { StreamSource } from './loader.js';

export async function lineAt(source: StreamSource, stream: string, revision: number): Promise<string | undefined> {
  if (!gameIdPattern.test(stream) || !Number.isSafeInteger(revision)) return undefined;
  for await (const [line] of source.read(stream, revision)) return line;
  return undefined;
}

/** Undefined for an event that is missing or unreadable. Its hash is not checked. */
export async function eventAt(source: StreamSource, stream: string, revision: number): Promise<Recorded | undefined> {
  const line = await lineAt(source, stream, revision);
  try {
    return line === undefined ? undefined : parseEvent(line, stream, revision);
  } catch {
    return undefined;
  }
}
