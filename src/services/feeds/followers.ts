import { setImmediate as nextTurn } from 'node:timers/promises';
import { BehaviorSubject, defer, finalize, first, firstValueFrom, NEVER, type Observable } from 'rxjs';
import type { Recorded } from '../../domain/history.js';
import type { GameFeed } from '../../projections/feed/feed.js';
import type { FeedName, FeedOptions, Items } from '../../projections/feed/items.js';
import { oneByOne } from '../../projections/feed/one-by-one.js';
import type { Snapshot } from '../../projections/project.js';
import type { GameReader } from '../../projections/reader.js';
import type { Subscriptions } from '../../store/subscriptions.js';

type Reader = 'owner' | 'public';

/** The library's readers who miss nothing, as a live query may. Closing lets each of them reach the present end. */
export class Followers {
  readonly #count = new BehaviorSubject(0);

  constructor(
    private readonly subscriptions: Subscriptions,
    private readonly reader: GameReader,
    private readonly feed: GameFeed,
  ) {}

  replay(game: string): Observable<Snapshot> {
    return this.#counted(this.reader.replay(game));
  }

  watch(game: string): Observable<Snapshot> {
    return this.#counted(this.reader.watch(game));
  }

  events(game: string, after?: number): Observable<Recorded> {
    return this.#counted(this.reader.events(game, after));
  }

  /** A feed, one item at a time. The public is given nothing of a hidden game. */
  pull<Name extends FeedName>(name: Name, options: FeedOptions, reader: Reader): AsyncIterable<Items[Name]> {
    return oneByOne(this.#pages(name, options, reader), options.signal);
  }

  async close(): Promise<void> {
    this.subscriptions.close();
    await firstValueFrom(this.#count.pipe(first(count => count === 0)));
  }

  /** `close` waits for a reader only as long as that reader is waiting for the store. */
  async *#pages<Name extends FeedName>(
    name: Name,
    options: FeedOptions,
    reader: Reader,
  ): AsyncGenerator<readonly Items[Name][], void> {
    const { after, signal = new AbortController().signal, ...given } = options;
    const filter = this.feed.parseFilter(given);
    let release = this.#hold();
    try {
      const cursor = await this.feed.locate(after);
      const pages =
        reader === 'owner'
          ? this.feed.follow(name, filter, cursor, signal)
          : this.feed.followAs(name, filter, cursor, signal, page => page);
      for await (const { items } of pages) {
        release();
        yield items;
        release = this.#hold();
      }
    } finally {
      release();
    }
  }

  /** Keeps `close` waiting until a turn after it is released, which gives a quick reader time to hold again. */
  #hold(): () => void {
    const held = this.#counted(NEVER).subscribe();
    return () => void nextTurn().then(() => held.unsubscribe());
  }

  #counted<T>(source: Observable<T>): Observable<T> {
    const change = (by: number): void => this.#count.next(this.#count.value + by);
    return defer(() => {
      change(1);
      return source.pipe(finalize(() => change(-1)));
    });
  }
}
