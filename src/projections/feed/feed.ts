import type { EventStore, FeedPage } from '../../store/event-store.js';
import { invalidCursor } from '../../store/failures.js';
import type { Subscriptions } from '../../store/subscriptions.js';
import type { HiddenSource } from '../hidden.js';
import { invalidQuery, parseFeedFilter, type FeedFilter } from '../filters.js';
import type { GameReader } from '../reader.js';
import { EventSelector } from './events.js';
import { subjectOf, type ItemPage, type Items, type Topic } from './items.js';
import { KindCache } from './kinds.js';
import { Results, type SummarisingProjection } from './results.js';
import { SeriesSelector, type SeriesSource } from './series.js';

type Select<Name extends Topic> = (page: FeedPage) => Promise<Items[Name][]>;

/** The cursor before the first event. A store has none for that place. */
export const start = 'start';

/** The events, the results and the series of all games, a page at a time. Nothing is read until it is asked for. */
export class GameFeed {
  readonly #kinds: KindCache;
  readonly #results: Results;

  constructor(
    private readonly store: EventStore,
    private readonly subscriptions: Subscriptions,
    private readonly reader: GameReader,
    private readonly games: readonly SummarisingProjection[],
    private readonly hidden: HiddenSource,
    private readonly series: SeriesSource,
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
  async *history<Name extends Topic>(
    name: Name,
    filter: FeedFilter,
    after: string,
  ): AsyncIterable<ItemPage<Items[Name]>> {
    const select = this.#selector(name, filter);
    for await (const page of this.store.feed(inStore(after))) yield { items: await select(page), cursor: page.cursor };
  }

  /** One game's items from one revision to another, found without a cursor. A series is given once, as it stands. */
  async *again(name: Topic, filter: FeedFilter, game: string, from: number, to: number): AsyncIterable<Items[Topic]> {
    if (name === 'series') {
      yield { series: structuredClone(await this.series.resultOf(game)), cursor: '' };
      return;
    }
    const select = this.#selector(name, filter);
    let left = to - from + 1;
    for await (const page of this.store.read(game, from)) {
      yield* await select({ events: page.slice(0, left).map(line => ({ game, line, cursor: '' })), cursor: '' });
      if ((left -= page.length) <= 0) return;
    }
  }

  /** History and then live, until the signal aborts or the book closes. It waits out an outage of the store. */
  follow<Name extends Topic>(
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
  followAs<Name extends Topic, Made>(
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
      return make({ items: items.filter(item => !games.has(subjectOf(item).game)), cursor });
    });
  }

  #follow<Name extends Topic, Made>(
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

  #selector<Name extends Topic>(name: Name, filter: FeedFilter): Select<Name> {
    const events = new EventSelector(this.reader, this.#kinds, this.games, filter);
    const series = new SeriesSelector(this.#results, this.series, filter);
    const selectors: { [Each in Topic]: Select<Each> } = {
      events: page => events.select(page),
      results: page => this.#results.select(page, filter),
      series: page => series.select(page),
    };
    return selectors[name];
  }
}

function inStore(cursor: string): string | undefined {
  return cursor === start ? undefined : cursor;
}
