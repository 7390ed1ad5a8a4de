import type { EventStore } from '../../../src/store/event-store.js';
import { unreachable } from '../../../src/store/failures.js';

/** What all the servers of a club share. It is in plain arrays, so that it can be copied in no time. */
export class Disk {
  readonly listeners = new Set<(game: string) => void>();
  constructor(
    readonly log: { game: string; line: string }[] = [],
    readonly streams = new Map<string, readonly string[]>(),
    readonly metadata = new Map([['id', 'simulated']]),
  ) {}

  copy() {
    return new Disk([...this.log], new Map(this.streams), new Map(this.metadata));
  }
}

export interface Failure {
  /** How many writes still succeed. */
  after: number;
  /** The write that fails is stored all the same. */
  losesReply: boolean;
  /** No later write succeeds either, as when the process is killed. */
  kills: boolean;
}

/** One server's way to the disk. It can fail, and be slow by so many turns, which decides races. */
export class Connection implements EventStore {
  failure: Failure | undefined;
  delays: readonly number[] = [0];
  #calls = 0;

  constructor(private readonly disk: Disk) {}

  append(game: string, revision: number, lines: readonly string[]) {
    return this.#write(() => {
      const stored = this.disk.streams.get(game) ?? [];
      if (stored.length !== revision) return 'conflict' as const;
      this.disk.streams.set(game, [...stored, ...lines]);
      this.disk.log.push(...lines.map(line => ({ game, line })));
      for (const listener of this.disk.listeners) listener(game);
      return 'appended' as const;
    });
  }

  swapMetadata(name: string, expected: string | undefined, value: string | undefined) {
    const { metadata } = this.disk;
    return this.#write(() => {
      if (metadata.get(name) !== expected) return metadata.get(name);
      if (value === undefined) metadata.delete(name);
      else metadata.set(name, value);
      return value;
    });
  }

  async *read(game: string, from: number) {
    await this.#wait();
    const lines = this.disk.streams.get(game)?.slice(from) ?? [];
    if (lines.length > 0) yield lines;
  }

  async *feed(cursor = '0') {
    const start = Number(cursor);
    const events = this.disk.log.slice(start).map((event, index) => ({ ...event, cursor: `${start + index + 1}` }));
    if (events.length > 0) yield { events, cursor: `${start + events.length}` };
  }

  async endCursor() {
    return this.disk.log.length > 0 ? `${this.disk.log.length}` : undefined;
  }

  async *games(prefix = '') {
    const games = [...this.disk.streams.keys()].filter(game => game.startsWith(prefix)).sort();
    if (games.length > 0) yield games;
  }

  onCommit(listener: (game: string) => void) {
    this.disk.listeners.add(listener);
    return () => void this.disk.listeners.delete(listener);
  }

  async getMetadata(name: string) {
    await this.#wait();
    return this.disk.metadata.get(name);
  }

  async listMetadata(prefix: string) {
    return new Map([...this.disk.metadata].filter(([name]) => name.startsWith(prefix)));
  }

  async close() {}

  async #wait() {
    for (let turns = this.delays[this.#calls++ % this.delays.length]; turns > 0; turns--)
      await new Promise(setImmediate);
  }

  async #write<Result>(write: () => Result) {
    await this.#wait();
    const { failure } = this;
    if (!failure || failure.after-- > 0) return write();
    if (failure.losesReply) write();
    this.failure = failure.kills ? { ...failure, losesReply: false } : undefined;
    throw unreachable('the simulated disk', 'the line is down');
  }
}
