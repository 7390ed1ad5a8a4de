import { once } from 'node:events';
import type { Readable } from 'node:stream';
import {
  type AllStreamResolvedEvent,
  type AppendExpectedRevision,
  type BaseOptions,
  END,
  type EventData,
  type EventStoreDBClient,
  NotLeaderError,
  type RecordedEvent,
  type ResolvedEvent,
  StreamNotFoundError,
  streamNameFilter,
  WrongExpectedVersionError,
} from '@eventstore/db-client';
import pLimit from 'p-limit';
import { closed, unreachable } from '../failures.js';
import { patienceMs, type Watch } from '../reconnecting.js';
import { eventStoreDbFailure } from './eventstoredb-failures.js';
import type { Settings } from './settings.js';

export type Reading = (
  client: EventStoreDBClient,
  options: BaseOptions,
) => AsyncIterable<ResolvedEvent> & Pick<Readable, 'on'> & { cancel(): Promise<void> };

const callsAtOnce = 32;

/** One client, with what it lacks: every call ends in bounded time, with a result or a ScorebookError. */
export class Connection {
  readonly #client: EventStoreDBClient;
  readonly #options: BaseOptions;
  #channel: Promise<{ close(): void }> | undefined;
  #isBroken = false;
  #isClosed = false;
  readonly #limit = pLimit(callsAtOnce);

  constructor(private readonly settings: Settings) {
    const client = settings.newClient();
    // Without this the client asks for the server's features, with no deadline, and then uses the batched append, which
    // never times out and lets one broken connection fail the appends of another.
    client['supports'] = () => Promise.resolve(false);
    // The client has no way to close its channel, so it is noted as it is made.
    const getChannel = client['getChannel'];
    client['getChannel'] = () => {
      const channel = getChannel();
      this.#channel = channel;
      return channel;
    };
    this.#client = client;
    // A follower may be behind, and a read must see every append that was acknowledged.
    this.#options = { credentials: settings.credentials, requiresLeader: true, deadline: patienceMs };
  }

  /** The client would go on using a socket that has gone silent, so after an outage only a new one can be trusted. */
  orReplacement(): Connection {
    if (!this.#isBroken) return this;
    this.close();
    return new Connection(this.settings);
  }

  /** A conflict gives the stream's last revision, or -1 if it has none. */
  append(stream: string, events: EventData[], expectedRevision: AppendExpectedRevision): Promise<'appended' | bigint> {
    const append = async (): Promise<'appended' | bigint> => {
      try {
        await this.#client.appendToStream(stream, events, { ...this.#options, expectedRevision });
        return 'appended';
      } catch (error) {
        if (!(error instanceof WrongExpectedVersionError)) throw error;
        return typeof error.actualVersion === 'bigint' ? error.actualVersion : -1n;
      }
    };
    return this.#inTurn(() => this.#call(append));
  }

  /** Collects a bounded read. A stream that does not exist has no events. */
  read(reading: Reading): Promise<RecordedEvent[]> {
    return this.#inTurn(() => this.#read(reading));
  }

  async #read(reading: Reading): Promise<RecordedEvent[]> {
    const stream = reading(this.#client, this.#options);
    stream.on('error', () => {});
    try {
      return await this.#call(async heard => {
        const events: RecordedEvent[] = [];
        try {
          for await (const { event } of stream) {
            heard();
            if (event) events.push(event);
          }
        } catch (error) {
          if (!(error instanceof StreamNotFoundError)) throw error;
        }
        return events;
      });
    } finally {
      stream.cancel().catch(() => {});
    }
  }

  /** The subscription only wakes readers. It keeps no checkpoint, since the client's can overtake their events. */
  watch(prefix: string, heard: (event?: RecordedEvent) => void, lost: () => void): Watch {
    const filter = streamNameFilter({ prefixes: [prefix] });
    const subscription = this.#client.subscribeToAll({ ...this.#options, fromPosition: END, filter });
    subscription.on('data', ({ event }: AllStreamResolvedEvent) => heard(event));
    subscription.on('caughtUp', () => heard());
    subscription.on('end', lost).on('error', error => {
      this.#failure(error);
      lost();
    });
    return {
      start: () => this.#call(() => once(subscription, 'confirmation')),
      heartbeat: () => this.read((client, options) => client.readStream(prefix, { ...options, maxCount: 1 })),
      end: () => {
        subscription.unsubscribe().catch(() => {});
        // This ends the wait for a confirmation, and its timer.
        subscription.emit('confirmation');
      },
    };
  }

  close(): void {
    this.#isClosed = true;
    // Calls that were waiting for the channel go first: the client fails to catch what a closed one throws at them.
    this.#channel?.then(
      channel => setImmediate(() => channel.close()),
      () => {},
    );
  }

  // Calls queue here, before their time runs, so that a server with hundreds to answer is not taken for silent.
  #inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    return this.#limit(() => {
      if (this.#isBroken) throw unreachable(this.settings.place, 'it does not answer');
      if (this.#isClosed) throw closed();
      return call();
    });
  }

  // The client's own deadline covers neither reads nor the search for a cluster's leader.
  async #call<Result>(call: (heard: () => void) => Promise<Result>): Promise<Result> {
    let timer: NodeJS.Timeout | undefined;
    const silence = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('it does not answer')), patienceMs);
    });
    try {
      return await Promise.race([call(() => timer?.refresh()), silence]);
    } catch (error) {
      throw this.#failure(error);
    } finally {
      clearTimeout(timer);
    }
  }

  #failure(error: unknown): Error {
    const failure = eventStoreDbFailure(error, this.settings.place);
    // A client that was told of the leader goes there by itself.
    if (failure.code === 'store.unreachable' && !(error instanceof NotLeaderError)) this.#isBroken = true;
    return failure;
  }
}
