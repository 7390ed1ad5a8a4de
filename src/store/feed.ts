import { crc32 } from 'node:zlib';
import type { FeedLine, FeedPage } from './event-store.js';
import { invalidCursor } from './failures.js';

export interface LoggedEvent {
  readonly position: number | string;
  readonly game: string;
  readonly line: string;
}

/** An engine's events of all games, in the order of their commits. */
export interface Log {
  /** Pages that are never empty, with the event at the position. A position that it lacks is an invalid cursor. */
  from(position?: string): AsyncIterable<readonly LoggedEvent[]>;
  last(): Promise<LoggedEvent | undefined>;
  identity(): Promise<string | undefined>;
}

/**
 * Gives a log its cursors: an event's position, a checksum of the store's identity, and the start of the event's hash,
 * with dots between. A position alone would also pass in another store, or in a restored backup that has since grown
 * differently. The first release gave out bare positions, which are still taken.
 */
export class Feed {
  #mark: string | undefined;

  constructor(private readonly log: Log) {}

  async *after(cursor?: string): AsyncIterable<FeedPage> {
    const position = cursor?.split('.')[0];
    let isUnproved = cursor !== position;
    if (isUnproved && !cursor?.startsWith(position + (await this.#storeMark()))) throw invalidCursor();
    for await (const logged of this.log.from(position)) {
      const events = await this.#withCursors(logged);
      if (isUnproved && events[0]?.cursor !== cursor) break;
      isUnproved = false;
      if (String(logged[0]?.position) === position) events.shift();
      const last = events.at(-1);
      if (last) yield { events, cursor: last.cursor };
    }
    if (isUnproved) throw invalidCursor();
  }

  async end(): Promise<string | undefined> {
    const last = await this.log.last();
    return last && (await this.#withCursors([last]))[0]?.cursor;
  }

  async #withCursors(logged: readonly LoggedEvent[]): Promise<FeedLine[]> {
    const mark = await this.#storeMark();
    return logged.map(({ position, game, line }) => ({ game, line, cursor: position + mark + startOfHash(line) }));
  }

  async #storeMark(): Promise<string> {
    if (this.#mark !== undefined) return this.#mark;
    // A store has no identity until it is created, and then never changes it.
    const identity = await this.log.identity();
    return identity === undefined ? '..' : (this.#mark = `.${crc32(identity).toString(16)}.`);
  }
}

const hashStart = /"hash":"[0-9a-f]{8}/g;
/** Only the revision, the type and the format come after a line's own hash. */
const tailLength = 200;

// A checksum of the whole line would slow catching up by a fifth.
function startOfHash(line: string): string {
  hashStart.lastIndex = line.length - tailLength;
  return hashStart.test(line) ? line.slice(hashStart.lastIndex - 8, hashStart.lastIndex) : '';
}
