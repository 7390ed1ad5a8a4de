import { ScorebookError } from '../errors.js';
import type { EventStore, FeedPage, Page } from './event-store.js';
import { closed } from './failures.js';

const gameId = /^[a-z0-9-]{1,64}$/;

/** The part of the contract that is the same on every engine: only well-formed ids get in, and nothing after `close`. */
export class GuardedStore implements EventStore {
  readonly #writes = new Set<Promise<unknown>>();
  #closing: Promise<void> | undefined;

  constructor(private readonly engine: EventStore) {}

  append(game: string, revision: number, lines: Page): Promise<'appended' | 'conflict'> {
    if (gameId.test(game) && Number.isSafeInteger(revision) && revision >= 0 && lines.length > 0) {
      return this.#write(() => this.engine.append(game, revision, lines));
    }
    const message = `An append needs a game's id, a revision and some lines; it got ${JSON.stringify(game)}, ${revision} and ${lines.length}.`;
    return Promise.reject(new ScorebookError('store.invalid-append', message));
  }

  read(game: string, from: number): AsyncIterable<Page> {
    return this.#whileOpen(gameId.test(game) ? this.engine.read(game, from) : []);
  }

  feed(cursor?: string): AsyncIterable<FeedPage> {
    return this.#whileOpen(this.engine.feed(cursor));
  }

  games(prefix = ''): AsyncIterable<readonly string[]> {
    return this.#whileOpen(prefix === '' || gameId.test(prefix) ? this.engine.games(prefix) : []);
  }

  onCommit(listener: (game?: string) => void): () => void {
    return this.#closing ? () => {} : this.engine.onCommit(listener);
  }

  pin(name: string, value: string, options?: { readonly replace?: boolean }): Promise<string> {
    return this.#write(() => this.engine.pin(name, value, options));
  }

  pinned(name: string): Promise<string | undefined> {
    return this.#closing ? Promise.reject(closed()) : this.engine.pinned(name);
  }

  close(): Promise<void> {
    this.#closing ??= Promise.allSettled(this.#writes).then(() => this.engine.close());
    return this.#closing;
  }

  #write<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#closing) return Promise.reject(closed());
    const write = start();
    const forget = (): boolean => this.#writes.delete(write);
    this.#writes.add(write);
    write.then(forget, forget);
    return write;
  }

  async *#whileOpen<Item>(pages: AsyncIterable<Item> | Iterable<Item>): AsyncIterable<Item> {
    if (this.#closing) throw closed();
    for await (const page of pages) {
      yield page;
      if (this.#closing) throw closed();
    }
  }
}
