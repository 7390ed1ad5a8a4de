import { LRUCache } from 'lru-cache';
import { canonical, sha256 } from '../../history/chain.js';
import type { FeedPage } from '../../store/event-store.js';
import type { FeedFilter } from '../filters.js';
import { statusOf, type Series, type SeriesResult } from '../series/series.js';
import type { SeriesItem } from './items.js';
import type { Mark, Results } from './results.js';

export interface SeriesSource {
  of(game: string, isShown: (game: string) => boolean): Promise<Series>;
  resultOf(game: string): Promise<SeriesResult>;
}

const cachedSeries = 10_000;

/**
 * Picks one reader's series from the store's pages. A series spans several streams, which have no common order that
 * every store keeps. So a change to one of its rounds only prompts a look at the series as it stands now, and the last
 * item of a series is always its present state.
 */
export class SeriesSelector {
  /** By a series' first game, a digest of what this reader was last given. It only spares the reader repeats. */
  readonly #given = new LRUCache<string, string>({ maxSize: cachedSeries, sizeCalculation: () => 1 });

  constructor(
    private readonly results: Results,
    private readonly source: SeriesSource,
    private readonly filter: FeedFilter,
  ) {}

  async select(page: FeedPage): Promise<SeriesItem[]> {
    const items: SeriesItem[] = [];
    for (const mark of await this.results.marks(page, this.filter)) {
      const series = await this.source.resultOf(mark.summary.game);
      const digest = series.status === 'playing' ? 'playing' : sha256(canonical({ ...series, revision: 0 }));
      if (this.#given.get(series.game) === digest) continue;
      if (series.status === 'playing' && !(await this.#mayHaveReopened(series, mark))) continue;
      this.#given.set(series.game, digest);
      items.push({ series: structuredClone(series), cursor: mark.cursor });
    }
    return items;
  }

  async #mayHaveReopened({ games }: SeriesResult, { cause, summary: { game } }: Mark): Promise<boolean> {
    if (cause !== 'opened') return cause === 'amended';
    const earlier = games.slice(0, games.indexOf(game));
    return earlier.length > 0 && statusOf(await this.source.of(game, each => earlier.includes(each))) !== 'playing';
  }
}
