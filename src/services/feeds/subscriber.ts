import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { sameJson } from '../../io/json.js';
import type { GameFeed } from '../../projections/feed/feed.js';
import { subjectOf, type Items, type Topic } from '../../projections/feed/items.js';
import type { FeedFilter } from '../../projections/filters.js';
import type { EventStore } from '../../store/event-store.js';
import { changeCheckpoint, type Checkpoint } from './checkpoint.js';
import { mostParked, Parking } from './parking.js';

export interface Assignment {
  readonly name: string;
  readonly to: Topic;
  readonly filter: FeedFilter;
  readonly after: unknown;
  /** The failed tries after which an item is parked. */
  readonly parkAfter: number;
  readonly handler: (item: never) => unknown;
  readonly onError: (error: ScorebookError) => void;
}

type Subject = ReturnType<typeof subjectOf>;
type Failure = { readonly cause: unknown };

/** The most items that are handled and not yet saved, and so the most that a crash repeats. */
const mostUnsaved = 100;
/** How often it saves what little there is, and looks whether it has been reset or replaced. */
const syncEveryMs = 500;
/** A handler may hang, or may itself be waiting for the stop. */
const stopPatienceMs = 5000;
const backOff = { retries: Infinity, minTimeout: 100, maxTimeout: 30_000 };
const longestProblem = 300;

/** One running subscription. */
export class Subscriber {
  readonly done: Promise<void>;
  readonly #owner = randomUUID();
  readonly #stopping = new AbortController();
  readonly #oneAtATime = pLimit(1);
  /** New items and parked ones take turns at the handler. */
  readonly #handlersTurn = pLimit(1);
  /** Aborts at a stop, and when a reset has moved the cursor. */
  #pass = new AbortController();
  #cursor = '';
  #resets = 0;
  #unsaved = 0;
  #problem: string | undefined;
  #failure: unknown;
  #parking = new Parking();
  /** The requests to try parked games again that are yet to be served, and the ids of those that have been. */
  #retries: NonNullable<Checkpoint['retries']> = [];
  readonly #served = new Set<string>();
  readonly #syncs = new EventEmitter();

  constructor(
    private readonly store: EventStore,
    private readonly feed: GameFeed,
    private readonly assignment: Assignment,
  ) {
    this.done = this.#run();
  }

  /** Lets the handler finish its item, and saves the checkpoint. It never rejects. */
  stop(): Promise<void> {
    this.#stopping.abort();
    this.#pass.abort();
    return this.done.catch(() => {});
  }

  async #run(): Promise<void> {
    const { signal } = this.#stopping;
    const fail = (error: unknown): void => {
      if (error !== signal.reason) this.#failure ??= error;
      void this.stop();
    };
    await this.#patiently(() => this.#claim(), signal).catch(fail);
    if (!signal.aborted) {
      const delivering = Promise.all([this.#deliver().catch(fail), this.#serveRetries().catch(fail)]);
      await this.#keepInSync().catch(fail);
      const waited = new AbortController();
      await Promise.race([delivering, sleep(stopPatienceMs, undefined, { signal: waited.signal })]);
      waited.abort();
      await this.#sync().catch(fail);
    }
    if (this.#failure) throw this.#failure;
  }

  async #claim(): Promise<void> {
    const { name, to, filter, after } = this.assignment;
    const first = await this.feed.locate(after);
    const claimed = await changeCheckpoint(this.store, name, standing => {
      const { cursor = first, resets = 0, savedAt = '', parked, retries } = standing ?? {};
      return { to, filter, cursor, owner: this.#owner, resets, savedAt, parked, retries };
    });
    [this.#cursor, this.#resets] = [claimed.cursor, claimed.resets];
    [this.#parking, this.#retries] = [new Parking(claimed.parked), claimed.retries ?? []];
  }

  async #deliver(): Promise<void> {
    const { to, filter } = this.assignment;
    while (!this.#stopping.signal.aborted) {
      const { signal } = (this.#pass = new AbortController());
      try {
        for await (const { items, cursor } of this.feed.follow(to, filter, this.#cursor, signal)) {
          // A process that has been replaced finds out here, before it handles anything new.
          if (items.length > 0) await this.#patiently(() => this.#sync({ save: false }), signal);
          for (const item of items) {
            await this.#handle(item, signal);
            if (this.#unsaved >= mostUnsaved) await this.#patiently(() => this.#sync(), signal);
          }
          signal.throwIfAborted();
          this.#cursor = cursor;
        }
        if (!signal.aborted) return void this.stop();
      } catch (error) {
        if (error !== signal.reason) throw error;
      }
    }
  }

  /** Resolves once the item is handled or parked. */
  async #handle(item: Items[Topic], signal: AbortSignal): Promise<void> {
    const [subject, resets, parking] = [subjectOf(item), this.#resets, this.#parking];
    // The handler is free to change what it is given.
    const place = { game: subject.game, revision: subject.revision };
    const attempt = async (tries: number): Promise<Failure | undefined> => {
      signal.throwIfAborted();
      const failure = parking.hold(place) ? undefined : await this.#call(subject);
      if (failure) {
        const isDue = tries >= this.assignment.parkAfter;
        if (!isDue || parking.isFull) {
          this.#problem = `Failed on ${placeOf(place)}: ${problemOf(failure)}`;
          const full = isDue ? `, since ${mostParked} games are parked already` : '';
          throw this.#report(
            'subscription.handler-failed',
            place,
            failure,
            `at try ${tries}, and will try again${full}`,
          );
        }
        parking.park(place, tries, problemOf(failure));
      }
      this.#problem = undefined;
      if (resets === this.#resets) [this.#cursor, this.#unsaved] = [item.cursor, this.#unsaved + 1];
      return failure;
    };
    const failure = await pRetry(tries => this.#handlersTurn(attempt, tries), { ...backOff, signal });
    if (!failure) return;
    await this.#patiently(() => this.#sync(), signal);
    this.#report('subscription.parked', place, failure, 'and has parked it');
  }

  async #call(subject: Subject): Promise<Failure | undefined> {
    try {
      await this.assignment.handler(subject as never);
      return undefined;
    } catch (cause) {
      return { cause };
    }
  }

  #report(code: string, place: Subject, { cause }: Failure, outcome: string): ScorebookError {
    const { name, onError } = this.assignment;
    const message = `The subscription ${JSON.stringify(name)} failed on ${placeOf(place)}, ${outcome}: ${messageOf(cause)}`;
    const error = new ScorebookError(code, message, { cause });
    onError(error);
    return error;
  }

  async #serveRetries(): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      const request = this.#retries.find(({ id }) => !this.#served.has(id));
      if (request) await this.#patiently(() => this.#retry(request.game, request.id), signal);
      else await once(this.#syncs, 'sync', { signal }).catch(() => {});
    }
  }

  /** Gives each of a parked game's items one try, in order, until one fails or none is left. */
  async #retry(game: string, request: string): Promise<void> {
    const [{ to, filter }, { signal }, parking] = [this.assignment, this.#stopping, this.#parking];
    for (let entry = parking.get(game); entry; entry = parking.get(game)) {
      for await (const item of this.feed.again(to, filter, game, entry.revision, entry.lastRevision)) {
        const subject = subjectOf(item);
        const place = { game, revision: subject.revision };
        const failure = await this.#handlersTurn(() => {
          signal.throwIfAborted();
          // A reset has put another in its place.
          return parking === this.#parking ? this.#call(subject) : undefined;
        });
        if (failure) {
          parking.failedAgain(place, problemOf(failure));
          this.#served.add(request);
          await this.#sync();
          return void this.#report('subscription.parked', place, failure, 'and keeps it parked');
        }
        parking.handled(place);
        if (++this.#unsaved >= mostUnsaved) await this.#sync();
        if (!parking.get(game)) break;
      }
      parking.passed({ game, revision: entry.lastRevision });
    }
    this.#served.add(request);
  }

  async #keepInSync(): Promise<void> {
    const { signal } = this.#stopping;
    while (await sleep(syncEveryMs, true, { signal }).catch(() => false)) {
      await this.#patiently(() => this.#sync(), signal);
    }
  }

  /** Saves how far it has come, unless the checkpoint is no longer the one that it started from. */
  #sync({ save = true } = {}): Promise<void> {
    return this.#oneAtATime(async () => {
      const [unsaved, served] = [this.#unsaved, new Set(this.#served)];
      // They are saved together, so that whatever the cursor has passed is either handled or parked.
      const progress = { cursor: this.#cursor, problem: this.#problem, parked: this.#parking.entries };
      const stands = await changeCheckpoint(this.store, this.assignment.name, standing => {
        if (!save || standing?.owner !== this.#owner || standing.resets !== this.#resets) return standing;
        const retries = standing.retries?.filter(({ id }) => !served.has(id));
        const next = { ...standing, ...progress, retries: retries?.length ? retries : undefined };
        return sameJson(next, standing) ? standing : next;
      });
      if (stands?.owner !== this.#owner) throw lost(this.assignment.name, stands);
      if (save) this.#unsaved -= unsaved;
      this.#retries = stands.retries ?? [];
      for (const id of served) if (!this.#retries.some(each => each.id === id)) this.#served.delete(id);
      this.#syncs.emit('sync');
      if (stands.resets === this.#resets) return;
      [this.#cursor, this.#resets, this.#unsaved, this.#problem] = [stands.cursor, stands.resets, 0, undefined];
      this.#parking = new Parking();
      this.#pass.abort();
    });
  }

  /** Reports a store that is out or full, and waits for it. */
  async #patiently(request: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const passes = (error: unknown): error is ScorebookError => hasCode(error, 'store.unreachable', 'store.full');
    await pRetry(request, {
      ...backOff,
      maxTimeout: 2000,
      signal,
      shouldRetry: ({ error }) => passes(error),
      onFailedAttempt: ({ error, attemptNumber }) => {
        if (attemptNumber === 1 && passes(error)) this.assignment.onError(error);
      },
    });
  }
}

function placeOf({ game, revision }: Subject): string {
  return `revision ${revision} of game ${game}`;
}

function problemOf({ cause }: Failure): string {
  return messageOf(cause).slice(0, longestProblem);
}

function lost(name: string, standing: Checkpoint | undefined): ScorebookError {
  const subscription = `The subscription ${JSON.stringify(name)}`;
  return standing
    ? new ScorebookError('subscription.replaced', `${subscription} has been taken over by a later one of that name.`)
    : new ScorebookError('subscription.removed', `${subscription} has been removed.`);
}
