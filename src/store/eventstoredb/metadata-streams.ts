import { ANY, jsonEvent, NO_STREAM } from '@eventstore/db-client';
import { eventOfMetadata, metadataOf } from './stream-events.js';
import type { Streams } from './streams.js';

/** Stores of the first release hold these with no entry in the index. */
const unindexedNames = ['id', 'key'];

/** Each name has a stream whose last event is its value. An index stream has the names, since streams cannot be listed. */
export class MetadataStreams {
  readonly #index: string;

  constructor(
    private readonly streams: Streams,
    private readonly streamPrefix: string,
  ) {
    this.#index = `${streamPrefix}.pins`;
  }

  async get(name: string): Promise<string | undefined> {
    return metadataOf(await this.streams.last(this.#streamOf(name)));
  }

  async swap(name: string, expected: string | undefined, value: string | undefined): Promise<string | undefined> {
    const stream = this.#streamOf(name);
    for (;;) {
      const last = await this.streams.last(stream);
      const standing = metadataOf(last);
      if (standing !== expected || standing === value) return standing;
      const isNew = !last && !unindexedNames.includes(name);
      if (isNew) await this.streams.append(this.#index, [eventOfMetadata(name)], ANY);
      const outcome = await this.streams.append(stream, [eventOfMetadata(value)], last?.revision ?? NO_STREAM);
      if (outcome === 'conflict') continue;
      // Only now: a soft-deleted stream whose limits are written first no longer passes for no stream.
      if (isNew) await this.#keepOnlyLast(stream);
      return value;
    }
  }

  async list(prefix: string): Promise<ReadonlyMap<string, string>> {
    const names = new Set<string | undefined>(unindexedNames);
    for await (const page of this.streams.pages(this.#index, 0)) for (const event of page) names.add(metadataOf(event));
    const values = new Map<string, string>();
    for (const name of names) {
      if (!name?.startsWith(prefix)) continue;
      const value = await this.get(name);
      if (value !== undefined) values.set(name, value);
    }
    return values;
  }

  /** A checkpoint is rewritten without end. This lets the server's scavenger drop all but its last value. */
  async #keepOnlyLast(stream: string): Promise<void> {
    const limit = jsonEvent({ type: '$metadata', data: { $maxCount: 1 } });
    await this.streams.append(`$$${stream}`, [limit], ANY);
  }

  #streamOf(name: string): string {
    return `${this.streamPrefix}.pin-${name}`;
  }
}
