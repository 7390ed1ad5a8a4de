import { setTimeout as sleep } from 'node:timers/promises';
import { type AppendExpectedRevision, BACKWARDS, END, type EventData, type RecordedEvent } from '@eventstore/db-client';
import { z } from 'zod';
import type { AppendResult } from '../event-store.js';
import { damagedStore, unreachable } from '../failures.js';
import { patienceMs, retrying } from '../reconnecting.js';
import { Connection, type Reading } from './connection.js';
import type { Settings } from './settings.js';

export const pageSize = 500;

/** Reads leave out a stream's events before this revision. A soft delete sets it to the highest there can be. */
const truncation = z.object({ $tb: z.number() });

/** The database's streams, through a connection that is replaced when it breaks. */
export class Streams {
  #connection: Connection;

  constructor(private readonly settings: Settings) {
    this.#connection = new Connection(settings);
  }

  /** The events keep their ids through every retry, by which the server knows an append that it already has. */
  async append(stream: string, events: EventData[], expected: AppendExpectedRevision): Promise<AppendResult> {
    const head = await this.#request(connection => connection.append(stream, events, expected));
    if (head === 'appended') return head;
    // The server finds conflicts with writes that reads do not show yet, and whoever meets one reads next.
    const deadline = performance.now() + patienceMs;
    while (((await this.last(stream))?.revision ?? -1n) < head) {
      await this.requireKept(stream, head);
      if (performance.now() > deadline) throw unreachable(this.settings.place, 'its reads are far behind its writes');
      await sleep(10);
    }
    return 'conflict';
  }

  /** Throws if the stream has been deleted, or truncated past a revision. */
  async requireKept(stream: string, revision: bigint): Promise<void> {
    const firstKept = truncation.safeParse((await this.last(`$$${stream}`))?.data).data?.$tb ?? 0;
    if (firstKept > revision) throw this.lostEvents(stream);
  }

  lostEvents(stream: string): Error {
    return damagedStore(this.settings.place, `the stream ${stream} has been deleted or truncated`);
  }

  async *pages(stream: string, from: number): AsyncIterable<readonly RecordedEvent[]> {
    for (let fromRevision = BigInt(from); ;) {
      const events = await this.read((client, options) =>
        client.readStream(stream, { ...options, fromRevision, maxCount: pageSize }),
      );
      const last = events.at(-1);
      if (last) yield events;
      if (!last || events.length < pageSize) return;
      fromRevision = last.revision + 1n;
    }
  }

  async last(stream: string): Promise<RecordedEvent | undefined> {
    const [last] = await this.read((client, options) =>
      client.readStream(stream, { ...options, direction: BACKWARDS, fromRevision: END, maxCount: 1 }),
    );
    return last;
  }

  read(reading: Reading): Promise<RecordedEvent[]> {
    return this.#request(connection => connection.read(reading));
  }

  close(): void {
    this.#connection.close();
  }

  #request<Result>(request: (connection: Connection) => Promise<Result>): Promise<Result> {
    return retrying(() => {
      this.#connection = this.#connection.orReplacement();
      return request(this.#connection);
    });
  }
}
