// The one way from stored lines to a state, for commands and queries alike: read, check, fold.
import type { Recorded } from '../domain/history.js';
import { rehash } from './chain.js';
import { foldEvents, type Fold } from './fold.js';
import { damagedHistory, isUnreadable, parseEvent, parsePage, type EventSchema, type Page } from './line.js';
import { categoryOf } from './streams.js';

/** The part of a store that the loader reads. */
export interface StreamSource {
  read(stream: string, from: number): AsyncIterable<Page>;
}

/** The last event that a state has taken in. The next line's hash covers this one's. */
export type Head = Pick<Recorded, 'revision' | 'hash'>;

const beforeStart: Head = { revision: -1, hash: '' };

/** Spares a fold the start of a long stream. `snapshots.ts` has the one that does. */
export interface Shortcuts<State> {
  /** A game with fewer characters than this to fold is not worth a look at the disk. */
  readonly worthALook: number;
  /** The latest saved state after one revision and up to another, if the stream still has its hash there. */
  restore(source: StreamSource, stream: string, fold: Fold<State>, span: Span): Promise<State | undefined>;
  /** Hears that stored lines of so many characters have led to a state, and saves it if enough have. */
  grew(stream: string, type: EventSchema, state: State, size: number): void;
}

export type Span = Readonly<Record<'after' | 'until', number>>;

/**
 * Folds what a stream holds after the state `from`, or all of it, as far as the revision `until` or the end. A stream
 * that does not exist has no state. With `snapshots`, the lines before the latest snapshot are not read.
 */
export async function load<State extends Head>(
  source: StreamSource,
  stream: string,
  fold: Fold<State>,
  from?: State,
  until = Infinity,
  snapshots?: Shortcuts<State>,
): Promise<State | undefined> {
  let [state, size] = [from, 0];
  async function readOn(mostSize: number): Promise<'ended' | 'long'> {
    for await (const whole of source.read(stream, (state?.revision ?? -1) + 1)) {
      const { revision, hash } = state ?? beforeStart;
      const page = whole.slice(0, until - revision);
      const grown = page.reduce((sum, line) => sum + line.length, size);
      if (grown > mostSize) return 'long';
      [state, size] = [foldEvents(fold, parseSealed(page, stream, revision + 1, hash), state), grown];
      if (revision + whole.length >= until) break;
    }
    return 'ended';
  }

  // A league's lines are so long that its first page may be all of it.
  const looksFirst = snapshots && !from && categoryOf(stream) === 'league';
  if (looksFirst || (await readOn(snapshots?.worthALook ?? Infinity)) === 'long') {
    const restored = await snapshots?.restore(source, stream, fold, { after: state?.revision ?? -1, until });
    if (restored) [state, size] = [restored, 0];
    await readOn(Infinity);
  }
  if (state && size > 0 && until === Infinity) snapshots?.grew(stream, fold.typeOf(state), state, size);
  return state;
}

/** One event, checked against the hash before it. Undefined if it is missing or damaged, which a replay will report. */
export async function sealedEventAt(
  source: StreamSource,
  stream: string,
  revision: number,
): Promise<Recorded | undefined> {
  const lines: string[] = [];
  for await (const page of source.read(stream, Math.max(0, revision - 1))) if (lines.push(...page) > 1) break;
  const [before, line] = revision === 0 ? [undefined, lines[0]] : lines;
  if (line === undefined) return undefined;
  try {
    return parseSealed([line], stream, revision, before && parseEvent(before, stream).hash)[0];
  } catch (error) {
    if (isUnreadable(error)) return undefined;
    throw error;
  }
}

/** A stream's events after a head, or all, as far as `until` or the end. Each line must match its hash. */
export async function* readPages(
  source: StreamSource,
  stream: string,
  after = beforeStart,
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
