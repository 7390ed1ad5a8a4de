import type { EventStore, FeedPage } from '../../store/event-store.js';
import { invalidCursor } from '../../store/failures.js';
import type { Subscriptions } from '../../store/subscriptions.js';
import type { HiddenSource } from '../hidden.js';
import { invalidQuery, parseFeedFilter, type FeedFilter } from '../read-models/filters.js';
import type { GameReader } from '../reader.js';
import { EventSelector } from './events.js';
import type { FeedName, ItemPage, Items } from './items.js';
import { KindCache } from './kinds.js';
import { Results, type SummarisingProjection } from './results.js';

type Select<Name extends FeedName> = (page: FeedPage) => Promise<Items[Name][]>;

/** The cursor before the first event. A store has none for that place. */
export const start = 'start';

/** The events and the results of all games, a page at a time. Nothing is read until it is asked for. */
export class GameFeed {
  readonly #kinds: KindCache;
  readonly #results: Results;

  constructor(
    private readonly store: EventStore,
    private readonly subscriptions: Subscriptions,
    private readonly reader: GameReader,
    private readonly games: readonly SummarisingProjection[],
    private readonly hidden: HiddenSource,
  ) {
    this.#kinds = new KindCache(store, games);
    this.#results = new Results(store, this.#kinds, games);
  }

  /** What is no kind of game is refused, `league` too, because its reader would wait for ever. */
  parseFilter(given: unknown): FeedFilter {
    const filter = parseFeedFilter(given);
    const kinds = new Set(this.games.map(({ kind }) => kind));
    if (filter.kind === undefined || kinds.has(filter.kind)) return filter;
    throw invalidQuery(`The filter "kind" must be one of ${[...kinds].join(', ')}.`);
  }

  /** The cursor that `after` means. It rejects unless the store answers, and takes that cursor. */
  async locate(after: unknown): Promise<string> {
    if (after === 'now') return (await this.store.endCursor()) ?? start;
    const cursor = after ?? start;
    if (typeof cursor !== 'string') throw invalidCursor();
    if (cursor === start) await this.store.getMetadata('id');
    else for await (const _ of this.store.feed(cursor)) break;
    return cursor;
  }

  /** From a located cursor to the present end. */
  async *history<Name extends FeedName>(
    name: Name,
    filter: FeedFilter,
    after: string,
  ): AsyncIterable<ItemPage<Items[Name]>> {
    const select = this.#selector(name, filter);
    for await (const page of this.store.feed(inStore(after))) yield { items: await select(page), cursor: page.cursor };
  }

  /** History and then live, until the signal aborts or the book closes. It waits out an outage of the store. */
  follow<Name extends FeedName>(
    name: Name,
    filter: FeedFilter,
    after: string,
    signal: AbortSignal,
  ): AsyncIterable<ItemPage<Items[Name]>> {
    return this.#follow(name, filter, after, signal, page => page);
  }

  /**
   * The same for the public, who are given nothing of a hidden game. They may stall, so only what `make` gives is held,
   * and not the events or their lines.
   */
  followAs<Name extends FeedName, Made>(
    name: Name,
    filter: FeedFilter,
    after: string,
    signal: AbortSignal,
    make: (page: ItemPage<Items[Name]>) => Made,
  ): AsyncIterable<Made> {
    let isFirst = true;
    return this.#follow(name, filter, after, signal, async ({ items, cursor }) => {
      const { games } = await (isFirst ? this.hidden.read() : this.hidden.recent());
      isFirst = false;
      return make({ items: items.filter(item => !games.has(gameOf(item))), cursor });
    });
  }

  #follow<Name extends FeedName, Made>(
    name: Name,
    filter: FeedFilter,
    after: string,
    signal: AbortSignal,
    make: (page: ItemPage<Items[Name]>) => Made | Promise<Made>,
  ): AsyncIterable<Made> {
    let select = this.#selector(name, filter);
    return this.subscriptions.allAs(inStore(after), signal, async page => {
      try {
        return await make({ items: await select(page), cursor: page.cursor });
      } catch (error) {
        // After an outage the page comes again, and this selector has seen part of it.
        select = this.#selector(name, filter);
        throw error;
      }
    });
  }

  #selector<Name extends FeedName>(name: Name, filter: FeedFilter): Select<Name> {
    const events = new EventSelector(this.reader, this.#kinds, this.games, filter);
    const selectors: { [Each in FeedName]: Select<Each> } = {
      events: page => events.select(page),
      results: page => this.#results.select(page, filter),
    };
    return selectors[name];
  }
}

function gameOf(item: Items[FeedName]): string {
  return 'event' in item ? item.event.game : item.summary.game;
}

function inStore(cursor: string): string | undefined {
  return cursor === start ? undefined : cursor;
}
