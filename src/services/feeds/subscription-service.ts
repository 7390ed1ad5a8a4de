import { randomUUID } from 'node:crypto';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { GameFeed } from '../../projections/feed/feed.js';
import type { FeedOptions, Topic } from '../../projections/feed/items.js';
import type { FeedFilter } from '../../projections/filters.js';
import type { EventStore } from '../../store/event-store.js';
import { closed } from '../../store/failures.js';
import { changeCheckpoint, parseCheckpoint, prefix, topics, type Parked } from './checkpoint.js';
import { Subscriber, type Assignment } from './subscriber.js';

export interface SubscribeOptions<Kind extends string = string> extends FeedOptions<Kind> {
  /** Where a name that is new to the store begins: a cursor, `start`, which is the default, or `now`. */
  readonly after?: string | undefined;
  /** After this many failed tries an item is parked, with its game's later items, and other games go on. Never unless given. */
  readonly parkAfter?: number | undefined;
  /** Hears of each failed try, of an outage, and of whatever ends the subscription. A process warning unless given. */
  readonly onError?: ((error: ScorebookError) => void) | undefined;
}

export interface Subscription {
  /** Lets the handler finish its event, for up to five seconds, and saves the checkpoint. */
  stop(this: void): Promise<void>;
  /** Resolves once it has stopped, and rejects if it cannot go on. */
  readonly done: Promise<void>;
}

export interface SubscriptionStatus {
  readonly name: string;
  readonly to: Topic;
  readonly filter: FeedFilter;
  /** The items that come after its checkpoint. Null if they cannot be read. */
  readonly behind: number | null;
  /** When the checkpoint last changed. */
  readonly savedAt: string | null;
  /** Why it does not move on. */
  readonly problem: string | null;
  /** The games whose items it has set aside. `retrying` says that one is waiting to be tried again. */
  readonly parked: readonly (Parked & { readonly retrying: boolean })[];
}

/** Subscriptions that have a name, and keep their checkpoints in the store. */
export class SubscriptionService {
  readonly #running = new Set<Subscriber>();
  #closed = false;

  constructor(
    private readonly store: EventStore,
    private readonly feed: GameFeed,
    private readonly onError: (error: unknown) => void,
  ) {}

  subscribe(
    name: string,
    handler: Assignment['handler'],
    options: SubscribeOptions & { readonly to?: Topic | undefined },
  ): Subscription {
    const { to = 'events', after, parkAfter = Infinity, signal, onError = this.onError, ...filter } = options;
    if (this.#closed) throw closed();
    requireName(name);
    if (typeof handler !== 'function') throw invalid('A subscription needs a function as its handler.');
    if (!topics.includes(to)) throw invalid('A subscription is to "events", to "results" or to "series".');
    if (parkAfter !== Infinity && !(Number.isInteger(parkAfter) && parkAfter >= 1))
      throw invalid(`"parkAfter" is a number of tries, from 1, and not ${String(parkAfter)}.`);

    const assignment = { name, to, filter: this.feed.parseFilter(filter), after, parkAfter, handler, onError };
    const subscriber = new Subscriber(this.store, this.feed, assignment);
    const stop = (): Promise<void> => subscriber.stop();
    const abort = (): void => void stop();
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort);
    this.#running.add(subscriber);
    void subscriber.done.catch(onError).finally(() => {
      signal?.removeEventListener('abort', abort);
      this.#running.delete(subscriber);
    });
    return { stop, done: subscriber.done };
  }

  /** By name. Counting reads all that each has yet to handle. */
  async list(): Promise<SubscriptionStatus[]> {
    const statuses: SubscriptionStatus[] = [];
    for (const [key, text] of await this.store.listMetadata(prefix)) {
      statuses.push(await this.#statusOf(key.slice(prefix.length), text));
    }
    return statuses.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** Moves a checkpoint, and forgets what is parked. A subscriber that is running goes on from there. */
  async reset(name: string, after?: string): Promise<void> {
    requireName(name);
    const cursor = await this.feed.locate(after);
    await changeCheckpoint(this.store, name, standing => {
      if (!standing) throw unknown(name);
      return {
        ...standing,
        cursor,
        resets: standing.resets + 1,
        problem: undefined,
        parked: undefined,
        retries: undefined,
      };
    });
  }

  /** Asks the subscriber, now or when it next runs, to try a parked game again, or all of them. It gives their ids. */
  async retry(name: string, game?: string): Promise<string[]> {
    requireName(name);
    let games: string[] = [];
    await changeCheckpoint(this.store, name, standing => {
      if (!standing) throw unknown(name);
      const { parked = [], retries = [] } = standing;
      games = parked.map(each => each.game).filter(each => game === undefined || each === game);
      if (games.length > 0) {
        const others = retries.filter(each => !games.includes(each.game));
        return { ...standing, retries: [...others, ...games.map(each => ({ game: each, id: randomUUID() }))] };
      }
      if (game === undefined) return standing;
      const message = `The subscription ${JSON.stringify(name)} has parked nothing of game ${game}.`;
      throw new ScorebookError('subscription.not-parked', message);
    });
    return games;
  }

  /** Forgets a checkpoint, readable or not. A subscriber that is running ends. */
  async remove(name: string): Promise<void> {
    requireName(name);
    let standing = await this.store.getMetadata(prefix + name);
    if (standing === undefined) throw unknown(name);
    while (standing !== undefined) standing = await this.store.swapMetadata(prefix + name, standing, undefined);
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([...this.#running].map(subscriber => subscriber.stop()));
  }

  async #statusOf(name: string, text: string): Promise<SubscriptionStatus> {
    let status: SubscriptionStatus = {
      name,
      to: 'events',
      filter: {},
      behind: null,
      savedAt: null,
      problem: null,
      parked: [],
    };
    try {
      const { to, filter, cursor, savedAt, problem = null, parked = [], retries = [] } = parseCheckpoint(name, text);
      const shown = parked.map(entry => ({ ...entry, retrying: retries.some(({ game }) => game === entry.game) }));
      status = { ...status, to, filter, savedAt, problem, parked: shown };
      let behind = 0;
      for await (const { items } of this.feed.history(to, filter, cursor)) behind += items.length;
      return { ...status, behind };
    } catch (error) {
      const isItsOwn = ['subscription.damaged', 'store.invalid-cursor', 'history.damaged', 'history.too-new'];
      if (!hasCode(error, ...isItsOwn)) throw error;
      return { ...status, problem: messageOf(error) };
    }
  }
}

function requireName(name: string): void {
  if (typeof name === 'string' && /^(?!\s)\P{C}{1,100}(?<!\s)$/u.test(name)) return;
  const rule = 'has 1 to 100 visible characters, with no space at either end';
  throw invalid(`A subscription's name ${rule}, which ${JSON.stringify(name)} has not.`);
}

function invalid(message: string): ScorebookError {
  return new ScorebookError('subscription.invalid', message);
}

function unknown(name: string): ScorebookError {
  return new ScorebookError('subscription.unknown', `There is no subscription ${JSON.stringify(name)}.`);
}
