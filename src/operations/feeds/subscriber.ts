import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import pRetry from 'p-retry';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { GameFeed } from '../../projections/feed/feed.js';
import type { EventItem, FeedName, ResultItem } from '../../projections/feed/items.js';
import type { FeedFilter } from '../../projections/read-models/filters.js';
import type { EventStore } from '../../store/event-store.js';
import { changeCheckpoint, type Checkpoint } from './checkpoint.js';

export interface Assignment {
  readonly name: string;
  readonly to: FeedName;
  readonly filter: FeedFilter;
  readonly after: unknown;
  readonly handler: (item: never) => unknown;
  readonly onError: (error: ScorebookError) => void;
}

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
  /** Aborts at a stop, and when a reset has moved the cursor. */
  #pass = new AbortController();
  #cursor = '';
  #resets = 0;
  #unsaved = 0;
  #problem: string | undefined;
  #failure: unknown;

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
      const delivering = this.#deliver().catch(fail);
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
      const { cursor = first, resets = 0, savedAt = '' } = standing ?? {};
      return { to, filter, cursor, owner: this.#owner, resets, savedAt };
    });
    [this.#cursor, this.#resets] = [claimed.cursor, claimed.resets];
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

  #handle(item: EventItem | ResultItem, signal: AbortSignal): Promise<void> {
    const { name, handler, onError } = this.assignment;
    const subject = 'event' in item ? item.event : item.summary;
    const resets = this.#resets;
    const attempt = async (count: number): Promise<void> => {
      try {
        await handler(subject as never);
      } catch (cause) {
        const place = `revision ${subject.revision} of game ${subject.game}`;
        this.#problem = `Failed on ${place}: ${messageOf(cause).slice(0, longestProblem)}`;
        const message = `The subscription ${JSON.stringify(name)} failed on ${place}, at try ${count}, and will try again: ${messageOf(cause)}`;
        const error = new ScorebookError('subscription.handler-failed', message, { cause });
        onError(error);
        throw error;
      }
      this.#problem = undefined;
      if (resets !== this.#resets) return;
      this.#cursor = item.cursor;
      this.#unsaved++;
    };
    return pRetry(attempt, { ...backOff, signal });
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
      const [cursor, unsaved, problem] = [this.#cursor, this.#unsaved, this.#problem];
      const isDue = (standing: Checkpoint): boolean =>
        standing.owner === this.#owner &&
        standing.resets === this.#resets &&
        (standing.cursor !== cursor || standing.problem !== problem);
      const stands = await changeCheckpoint(this.store, this.assignment.name, standing =>
        save && standing && isDue(standing) ? { ...standing, cursor, problem } : standing,
      );
      if (stands?.owner !== this.#owner) throw lost(this.assignment.name, stands);
      if (save) this.#unsaved -= unsaved;
      if (stands.resets === this.#resets) return;
      [this.#cursor, this.#resets, this.#unsaved, this.#problem] = [stands.cursor, stands.resets, 0, undefined];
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

function lost(name: string, standing: Checkpoint | undefined): ScorebookError {
  const subscription = `The subscription ${JSON.stringify(name)}`;
  return standing
    ? new ScorebookError('subscription.replaced', `${subscription} has been taken over by a later one of that name.`)
    : new ScorebookError('subscription.removed', `${subscription} has been removed.`);
}
