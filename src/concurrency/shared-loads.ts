/** Keeps callers who find the same cache entry cold from each filling it. */
export class SharedLoads {
  readonly #underWay = new Map<string, Promise<unknown>>();

  /** Whoever finds a load under way waits for it, and then runs their own, which has only what is newer to read. */
  run<Loaded>(key: string, load: () => Promise<Loaded>): Promise<Loaded> {
    const first = this.#underWay.get(key);
    // Its failure may be out of date too: the game that it did not find may have been created since.
    if (first) return first.then(load, load);
    const loading = load().finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, loading);
    return loading;
  }
}
