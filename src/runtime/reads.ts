/** The streams that an answer was worked out from. Only a commit to one of them can change it. */
export interface Reads {
  readonly streams: Set<string>;
  /** All whose ids start with one of these were read, and so were those that do not exist yet. */
  readonly prefixes: Set<string>;
}

/** A service that can tell what is read through it. A query that needs any other is woken by every commit. */
export interface Traceable<Service> {
  /** The same service, with the same caches, which notes in `reads` each stream that it is asked about. */
  traced(reads: Reads): Service;
}

export function noReads(): Reads {
  return { streams: new Set(), prefixes: new Set() };
}

export function trace(service: object, reads: Reads): object {
  if ('traced' in service) return (service as Traceable<object>).traced(reads);
  reads.prefixes.add('');
  return service;
}

export function covers({ streams, prefixes }: Reads, stream: string): boolean {
  if (streams.has(stream)) return true;
  for (const prefix of prefixes) if (stream.startsWith(prefix)) return true;
  return false;
}

export function coversAll(reads: Reads, { streams, prefixes }: Reads): boolean {
  return [...streams].every(each => covers(reads, each)) && [...prefixes].every(each => reads.prefixes.has(each));
}
