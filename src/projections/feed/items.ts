import type { Recorded } from '../../domain/history.js';
import { caseless, type GameSummary } from '../game-summary.js';
import type { FeedFilter } from '../filters.js';
import type { SeriesResult } from '../series/series.js';

/**
 * A stored event and the kind of its game, which is `unknown` if the game's first line is damaged. `kind` is not
 * stored, and the hash does not cover it.
 */
export type EventWithKind = Recorded & { readonly kind: string };

export interface EventItem<Event = EventWithKind> {
  readonly event: Event;
  /** Given as `after`, it resumes with the next item. */
  readonly cursor: string;
}

export interface ResultItem<Summary = GameSummary> {
  readonly summary: Summary;
  /** Given as `after`, it resumes with the next item. */
  readonly cursor: string;
}

export interface SeriesItem {
  readonly series: SeriesResult;
  readonly cursor: string;
}

/** What a subscription can be to, and what each gives. */
export interface Items {
  events: EventItem;
  results: ResultItem;
  series: SeriesItem;
}

export type Topic = keyof Items;

/** The topics that can also be read as feeds. */
export type FeedName = Exclude<Topic, 'series'>;

/** What a handler is given of an item. */
export function subjectOf(item: Items[Topic]): { readonly game: string; readonly revision: number } {
  if ('event' in item) return item.event;
  return 'summary' in item ? item.summary : item.series;
}

export interface ItemPage<Item> {
  /** Empty when the filter took nothing. */
  readonly items: readonly Item[];
  /** How far the store has been read, which may be past the last item. */
  readonly cursor: string;
}

export interface FeedOptions<Kind extends string = string> extends Omit<FeedFilter, 'kind'> {
  readonly kind?: Kind | undefined;
  /** An item's cursor, `start` for all history, which is the default, or `now` for none. */
  readonly after?: string | undefined;
  /** Ends the iteration, without an error. */
  readonly signal?: AbortSignal | undefined;
}

export function isInScope(filter: FeedFilter, game: { league: string | null; place?: string | null }): boolean {
  return (['league', 'place'] as const).every(
    field => filter[field] === undefined || caseless(filter[field]) === caseless(game[field]),
  );
}
