type Listener = (game?: string) => void;

/** Those who want to hear of commits. The store is watched only while there are any, so an idle one holds no handle. */
export class Listeners {
  readonly #entries = new Set<{ readonly listener: Listener }>();
  #stopWatching: (() => void) | undefined;

  constructor(private readonly startWatching: (tell: Listener) => () => void) {}

  add(listener: Listener): () => void {
    const entry = { listener };
    this.#entries.add(entry);
    this.#stopWatching ??= this.startWatching(game => this.#tell(game));
    return () => {
      this.#entries.delete(entry);
      if (this.#entries.size === 0) this.clear();
    };
  }

  clear(): void {
    this.#entries.clear();
    this.#stopWatching?.();
    this.#stopWatching = undefined;
  }

  #tell(game?: string): void {
    for (const { listener } of this.#entries) listener(game);
  }
}
