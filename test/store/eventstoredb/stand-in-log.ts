import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Proposed {
  readonly id: string;
  readonly type: string;
  readonly contentType: string;
  readonly data: Uint8Array;
  readonly metadata: Uint8Array;
}

export interface Logged extends Proposed {
  readonly stream: string;
  readonly revision: number;
  readonly position: number;
}

/** A soft delete truncates a stream before the highest revision there can be. */
const deleted = '9223372036854775807';

/** The log of the stand-in, with EventStoreDB's rules for expectations, repeated appends, deleting and scavenging. */
export class StandInLog {
  /** How long a commit waits to be indexed. Conflicts are found at once; reads, subscribers and replies wait. */
  lagMs = 0;
  #indexedPosition = 0;
  #indexing = Promise.resolve();
  readonly all: Logged[] = [];
  readonly subscribers = new Set<(event: Logged) => void>();
  /** Scavenged events keep their positions, from which a read can still start. */
  readonly #scavenged = new Set<Logged>();
  readonly #streams = new Map<string, Logged[]>();

  stream(name: string): readonly Logged[] {
    return this.#streams.get(name) ?? [];
  }

  readonly isIndexed = (event: Logged) => event.position <= this.#indexedPosition;

  /** What a read of the whole log shows: deleted and truncated events too, until they are scavenged. */
  readable() {
    return this.all.filter(event => this.isIndexed(event) && !this.#scavenged.has(event));
  }

  /** What a read of one stream shows. */
  kept(name: string) {
    const events = this.stream(name).filter(this.isIndexed);
    const { $tb = 0, $maxCount = Infinity } = this.#limits(name);
    return events.slice(Math.max($tb, events.length - $maxCount));
  }

  isDeleted(name: string) {
    return this.#limits(name).$tb === Number(deleted);
  }

  softDelete(name: string) {
    this.#setLimits(name, `{"$tb":${deleted}}`);
  }

  truncate(name: string, before: number) {
    this.#setLimits(name, JSON.stringify({ ...this.#limits(name), $tb: before }));
  }

  /** Drops what reads of streams no longer show, but never a stream's last event. */
  scavenge() {
    for (const [name, events] of this.#streams) {
      const kept = new Set(this.kept(name));
      for (const event of events.slice(0, -1)) if (!kept.has(event)) this.#scavenged.add(event);
    }
  }

  /** Resolves when all that is committed by now can be read. */
  indexed() {
    return this.#indexing;
  }

  /** `expected` is the last revision, with -1 for no stream. Gives the append's last event, or undefined for a conflict. */
  append(stream: string, expected: number | 'any', proposed: readonly Proposed[]) {
    const events = this.stream(stream);
    const subject = stream.replace(/^\$\$/, '');
    const [wasDeleted, length] = [this.isDeleted(subject), this.stream(subject).length];
    if (expected !== 'any' && expected !== events.length - 1) {
      // Only ids are compared, and only when the expectation is behind the head.
      const isRepeat = proposed.every(({ id }, index) => events[expected + 1 + index]?.id === id);
      if (isRepeat) return events[expected + proposed.length];
      if (expected !== -1 || !wasDeleted) return undefined;
    }
    const last = this.#write(stream, proposed);
    // A write to a deleted stream, or to its metadata, brings it back without its old events. Their revisions stay used.
    if (wasDeleted) this.truncate(subject, length);
    return last;
  }

  #limits(name: string): { $tb?: number; $maxCount?: number } {
    const last = this.stream(`$$${name}`).at(-1);
    return last ? JSON.parse(Buffer.from(last.data).toString()) : {};
  }

  #setLimits(name: string, json: string) {
    const event = { id: randomUUID(), type: '$metadata', contentType: 'application/json', metadata: Buffer.alloc(0) };
    this.#write(`$$${name}`, [{ ...event, data: Buffer.from(json) }]);
  }

  #write(stream: string, proposed: readonly Proposed[]) {
    const events = this.#streams.get(stream) ?? [];
    this.#streams.set(stream, events);
    for (const event of proposed) {
      // Positions are offsets into a file, so they are far from consecutive.
      const position = (this.all.at(-1)?.position ?? 0) + 97 + event.data.length;
      const logged = { ...event, stream, revision: events.length, position };
      events.push(logged);
      this.all.push(logged);
    }
    const added = events.slice(-proposed.length);
    if (this.lagMs === 0) this.#index(added);
    else this.#indexing = Promise.all([this.#indexing, sleep(this.lagMs)]).then(() => this.#index(added));
    return events.at(-1);
  }

  #index(events: readonly Logged[]) {
    for (const event of events) {
      this.#indexedPosition = event.position;
      for (const subscriber of this.subscribers) subscriber(event);
    }
  }
}
