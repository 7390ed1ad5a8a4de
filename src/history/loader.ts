// The one way from stored lines to a state, for commands and queries alike: read, check, fold.
import type { Recorded } from '../domain/history.js';
import { rehash } from './chain.js';
import { foldEvents, type Fold } from './fold.js';
import { damagedHistory, parsePage, type Page } from './line.js';

/** The part of a store that the loader reads. */
export interface StreamSource {
  read(stream: string, from: number): AsyncIterable<Page>;
}

/** The last event that a state has taken in. The next line's hash covers this one's. */
export type Head = Pick<Recorded, 'revision' | 'hash'>;

/**
 * Folds what a stream holds after the state `from`, or all of it, as far as the revision `until` or the end. A stream
 * that does not exist has no state.
 */
export async function load<State extends Head>(
  source: StreamSource,
  stream: string,
  fold: Fold<State>,
  from?: State,
  until = Infinity,
): Promise<State | undefined> {
  let state = from;
  for await (const events of readPages(source, stream, from, until)) state = foldEvents(fold, events, state);
  return state;
}

/** A stream's events after a head, or all, as far as `until` or the end. Each line must match its hash. */
export async function* readPages(
  source: StreamSource,
  stream: string,
  after: Head = { revision: -1, hash: '' },
  until = Infinity,
): AsyncIterable<Recorded[]> {
  let { revision, hash } = after;
  for await (const page of source.read(stream, revision + 1)) {
    const events = parseSealed(page.slice(0, until - revision), stream, revision + 1, hash);
    if (events.length > 0) yield events;
    [revision, hash] = [revision + page.length, events.at(-1)?.hash ?? hash];
    if (revision >= until) return;
  }
}

/** Reads lines that begin at a revision, and refuses one that was changed after it was recorded. */
export function parseSealed(lines: Page, stream: string, first = 0, previousHash = ''): Recorded[] {
  const events = parsePage(lines, stream, first);
  for (const [index, { hash, revision }] of events.entries()) {
    const before = events[index - 1]?.hash ?? previousHash;
    if (rehash(before, lines[index] ?? '', hash) !== hash) throw damagedHistory(stream, revision);
  }
  return events;
}

/** The events of pages that begin at a revision, for a follower who gets each with its hash. */
export async function* parsePages(
  pages: AsyncIterable<Page>,
  stream: string,
  first: number,
): AsyncIterable<Recorded[]> {
  let next = first;
  for await (const page of pages) {
    yield parsePage(page, stream, next);
    next += page.length;
  }
}

/** The lines of these pages in one list, unchecked. */
export async function allLines(pages: AsyncIterable<Page>): Promise<string[]> {
  const lines: string[] = [];
  for await (const page of pages) lines.push(...page);
  return lines;
}

/** All of a stream's events, for a caller that needs more than their fold. */
export async function readEvents(source: StreamSource, stream: string): Promise<Recorded[]> {
  const events: Recorded[] = [];
  for await (const page of readPages(source, stream)) events.push(...page);
  return events;
}
