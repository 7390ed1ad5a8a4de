import { catchError, defer, EMPTY, exhaustMap, interval, share, Subject, type Observable } from 'rxjs';
import type { EventStore } from './event-store.js';

/** Together these let no server act on a value for more than a second after it has changed. */
const [keptMs, lookMs] = [500, 500];

/** One value of a store's metadata, which any process may change. The same text always gives the same object. */
export class WatchedValue<Value> {
  readonly #changed = new Subject<void>();
  #last: { readonly text: string | undefined; readonly value: Value; readonly at: number };

  /** Fires when this process finds the value changed. */
  protected readonly changed: Observable<void> = this.#changed.asObservable();
  /** The value twice a second, for as long as anyone listens. While the store is away there is nothing to learn. */
  protected readonly looks: Observable<Value> = interval(lookMs).pipe(
    exhaustMap(() => defer(() => this.read()).pipe(catchError(() => EMPTY))),
    share(),
  );

  constructor(
    private readonly store: EventStore,
    private readonly name: string,
    private readonly parse: (text: string | undefined) => Value,
  ) {
    this.#last = { text: undefined, value: parse(undefined), at: -Infinity };
  }

  /** The value as it stood a moment ago. */
  async recent(): Promise<Value> {
    return performance.now() - this.#last.at < keptMs ? this.#last.value : this.read();
  }

  async read(): Promise<Value> {
    const at = performance.now();
    return this.#keep(await this.store.getMetadata(this.name), at);
  }

  /** Stores the text that `rewrite` gives, if any. If another process came first, it is asked again about what stands. */
  protected async replace(rewrite: (value: Value) => string | undefined): Promise<Value> {
    let text = await this.store.getMetadata(this.name);
    for (;;) {
      const standing = this.#keep(text, performance.now());
      const wanted = rewrite(standing);
      if (wanted === undefined) return standing;
      text = await this.store.swapMetadata(this.name, text, wanted);
      if (text === wanted) return this.#keep(text, performance.now());
    }
  }

  #keep(text: string | undefined, at: number): Value {
    const last = this.#last;
    const value = text === last.text ? last.value : this.parse(text);
    // A read that began before a change must not undo it.
    if (at < last.at) return value;
    this.#last = { text, value, at };
    if (value !== last.value) this.#changed.next();
    return value;
  }
}
