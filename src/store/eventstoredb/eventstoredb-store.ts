import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { BACKWARDS, END, NO_STREAM, type Position, type RecordedEvent, START } from '@eventstore/db-client';
import { slicesOf } from '../../concurrency/slices.js';
import { Lazy } from '../../concurrency/lazy.js';
import type { AppendResult, EventStore, FeedPage, Page } from '../event-store.js';
import { damagedStore, invalidCursor, newerFormat } from '../failures.js';
import { Feed, type LoggedEvent } from '../feed.js';
import { Listeners } from '../listeners.js';
import { keepWatching } from '../reconnecting.js';
import { Connection } from './connection.js';
import { MetadataStreams } from './metadata-streams.js';
import { parseSettings, type Settings } from './settings.js';
import { eventOf, eventOfMetadata, format, lineOf, metadataOf } from './stream-events.js';
import { pageSize, Streams } from './streams.js';

export class EventStoreDbStore implements EventStore {
  readonly #settings: Settings;
  readonly #gamePrefix: string;
  readonly #formatStream: string;
  readonly #streams: Streams;
  readonly #metadata: MetadataStreams;
  readonly #listeners = new Listeners(tell => this.#watch(tell));
  readonly #created = new Lazy(() => this.#create());
  readonly #feed = new Feed({
    from: position => this.#logFrom(position),
    last: () => this.#lastLogged(),
    identity: () => this.getMetadata('id'),
  });
  readonly #knownGames = new Set<string>();
  #knownGamesCursor: string | undefined;
  #isCreated = false;

  constructor(url: string) {
    this.#settings = parseSettings(url);
    this.#gamePrefix = `${this.#settings.streamPrefix}-`;
    this.#formatStream = `${this.#settings.streamPrefix}.format`;
    this.#streams = new Streams(this.#settings);
    this.#metadata = new MetadataStreams(this.#streams, this.#settings.streamPrefix);
  }

  async append(game: string, revision: number, lines: Page): Promise<AppendResult> {
    const events = lines.map(eventOf);
    await this.#created.get();
    const stream = this.#gamePrefix + game;
    // A soft-deleted stream passes for no stream, but would number these events on from its old ones.
    if (revision === 0) await this.#streams.requireKept(stream, 0n);
    return this.#streams.append(stream, events, revision === 0 ? NO_STREAM : BigInt(revision - 1));
  }

  async *read(game: string, from: number): AsyncIterable<Page> {
    await this.#checkFormat();
    const stream = this.#gamePrefix + game;
    let next = BigInt(from);
    for await (const events of this.#streams.pages(stream, from)) {
      // A read of a truncated stream starts at the first event that is left.
      if (events[0]?.revision !== next) throw this.#streams.lostEvents(stream);
      next += BigInt(events.length);
      yield events.map(event => lineOf(event) ?? this.#refuseIntruder(event));
    }
  }

  feed(cursor?: string): AsyncIterable<FeedPage> {
    return this.#feed.after(cursor);
  }

  endCursor(): Promise<string | undefined> {
    return this.#feed.end();
  }

  // The database lists streams only through projections, which may be off. So the log is read once, then only its end.
  async *games(prefix = ''): AsyncIterable<readonly string[]> {
    for await (const { events, cursor } of this.feed(this.#knownGamesCursor)) {
      for (const { game } of events) this.#knownGames.add(game);
      this.#knownGamesCursor = cursor;
    }
    const ids = [...this.#knownGames].filter(game => game.startsWith(prefix)).sort();
    yield* slicesOf(ids, pageSize);
  }

  onCommit(listener: (game?: string) => void): () => void {
    return this.#listeners.add(listener);
  }

  async swapMetadata(name: string, expected?: string, value?: string): Promise<string | undefined> {
    await this.#created.get();
    return this.#metadata.swap(name, expected, value);
  }

  async listMetadata(prefix: string): Promise<ReadonlyMap<string, string>> {
    await this.#checkFormat();
    return this.#metadata.list(prefix);
  }

  async getMetadata(name: string): Promise<string | undefined> {
    await this.#checkFormat();
    return this.#metadata.get(name);
  }

  async close(): Promise<void> {
    this.#listeners.clear();
    this.#streams.close();
  }

  async #create(): Promise<void> {
    await this.#checkFormat();
    if (this.#isCreated) return;
    await this.#metadata.swap('id', undefined, randomUUID());
    await this.#streams.append(this.#formatStream, [eventOfMetadata(String(format))], NO_STREAM);
    await this.#checkFormat();
  }

  async #checkFormat(): Promise<void> {
    if (this.#isCreated) return;
    const last = await this.#streams.last(this.#formatStream);
    const found = metadataOf(last);
    if (last && found === undefined) this.#refuseIntruder(last);
    if (Number(found) > format) throw newerFormat(this.#settings.place, Number(found), format);
    this.#isCreated ||= found !== undefined;
  }

  async *#logFrom(position?: string): AsyncIterable<readonly LoggedEvent[]> {
    let from: Position | typeof START = position === undefined ? START : parsePosition(position);
    await this.#checkFormat();
    for (let isFirst = true; ; isFirst = false) {
      const fromPosition = from;
      const page: RecordedEvent[] = await this.#streams.read((client, options) =>
        client.readAll({ ...options, fromPosition, maxCount: pageSize }),
      );
      if (isFirst && position !== undefined && page.length === 0) throw invalidCursor();
      // A later page starts with the last event of the page before, unless that has been scavenged since.
      const repeats = !isFirst && isDeepStrictEqual(page[0]?.position, fromPosition);
      const events = page.slice(repeats ? 1 : 0).flatMap(event => this.#gameEvent(event) ?? []);
      if (events.length > 0) yield events;
      const next = page[pageSize - 1]?.position;
      if (!next) return;
      from = next;
    }
  }

  async #lastLogged(): Promise<LoggedEvent | undefined> {
    await this.#checkFormat();
    let from: Position | typeof END | undefined = this.#isCreated ? END : undefined;
    // The last event is nearly always among the last few.
    for (let maxCount = 16; from; maxCount = pageSize) {
      const fromPosition = from;
      const page: RecordedEvent[] = await this.#streams.read((client, options) =>
        client.readAll({ ...options, direction: BACKWARDS, fromPosition, maxCount }),
      );
      for (const event of page) {
        const logged = this.#gameEvent(event);
        // No game is older than the format's first event.
        if (logged || (event.streamId === this.#formatStream && event.revision === 0n)) return logged;
      }
      from = page[maxCount - 1]?.position;
    }
    return undefined;
  }

  #watch(tell: (game?: string) => void): () => void {
    const heard = (event?: RecordedEvent): void => tell(event?.streamId.slice(this.#gamePrefix.length));
    let connection = new Connection(this.#settings);
    const stop = keepWatching(lost => {
      connection = connection.orReplacement();
      return connection.watch(this.#gamePrefix, heard, lost);
    }, tell);
    return () => {
      stop();
      connection.close();
    };
  }

  #gameEvent(event: RecordedEvent): LoggedEvent | undefined {
    const line = event.streamId.startsWith(this.#gamePrefix) ? lineOf(event) : undefined;
    if (line === undefined || !event.position) return undefined;
    const position = `${event.position.commit}/${event.position.prepare}`;
    return { position, game: event.streamId.slice(this.#gamePrefix.length), line };
  }

  // It cannot be skipped, because it has taken a revision that belongs to the game.
  #refuseIntruder({ streamId, revision }: RecordedEvent): never {
    throw damagedStore(this.#settings.place, `event ${revision} of the stream ${streamId} is another application's`);
  }
}

function parsePosition(text: string): Position {
  const [, commit, prepare] = /^(\d{1,18})\/(\d{1,18})$/.exec(text) ?? [];
  if (commit === undefined || prepare === undefined || BigInt(commit) < BigInt(prepare)) throw invalidCursor();
  return { commit: BigInt(commit), prepare: BigInt(prepare) };
}
