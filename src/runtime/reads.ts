import { categoryOf } from '../history/streams.js';
import { fromJson, type Json } from '../io/json.js';

/** The streams that an answer was worked out from. Only a commit to one of them can change it. */
export interface Reads {
  readonly streams: string[];
  /** All whose ids start with one of these were read, and so were those that do not exist yet. */
  readonly prefixes: string[];
  /** If a table across games was read: every game but these, which are of a kind that it does not count. */
  allGamesBut?: readonly string[];
}

export function noteAllGames(reads: Reads, except: readonly string[] = []): void {
  reads.allGamesBut = reads.allGamesBut?.filter(game => except.includes(game)) ?? except;
}

/** A service that can tell what is read through it. A query that needs any other is woken by every commit. */
export interface Traceable<Service> {
  /** The same service, with the same caches, which notes in `reads` each stream that it is asked about. */
  traced(reads: Reads): Service;
}

export function trace(service: object, reads: Reads): object {
  if ('traced' in service) return (service as Traceable<object>).traced(reads);
  // A list of definitions reads nothing.
  if (!Array.isArray(service)) reads.prefixes.push('');
  return service;
}

/** Tells which commits bear on an answer. It is made from JSON, which is quick to pass between threads and to compare. */
export function bearsOn(json: Json<Reads>): (stream: string) => boolean {
  const { streams, prefixes, allGamesBut } = fromJson(json);
  const read = new Set(streams);
  const uncounted = allGamesBut && new Set(allGamesBut);
  const isCounted = (stream: string): boolean => uncounted?.has(stream) === false && categoryOf(stream) === 'game';
  return stream => read.has(stream) || isCounted(stream) || prefixes.some(prefix => stream.startsWith(prefix));
}
