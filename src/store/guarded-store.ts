import { randomBytes } from 'node:crypto';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore, FeedPage, AppendResult, Page } from './event-store.js';
import { closed, isMirror, mirrorIsReadOnly, requireWhole } from './failures.js';
import { gameIdPattern } from '../history/line.js';

/** More than an engine has spare in the pages that it already holds. */
const probeBytes = 32_768;

/**
 * The part of the contract that is the same on every engine: only well-formed ids get in, and `close` waits for what
 * is under way and refuses the rest. Engines hold no resource between pages, so a reader may stop at any of them.
 */
export class GuardedStore implements EventStore {
  #underWay = 0;
  #whenIdle: (() => void) | undefined;
  #closing: Promise<void> | undefined;
  #probing: Promise<void> | undefined;
  #checking: Promise<void> | undefined;
  #wasFull = false;
  /** Only an empty store becomes a mirror or is restored into, so one that has taken an append need not be asked again. */
  #takesAppends = false;

  /** For a mirror and a restore, which store what nobody else may. */
  readonly forCopying: Pick<EventStore, 'read' | 'append'> = {
    read: (game, from) => this.read(game, from),
    append: (game, revision, lines) => this.#append(game, revision, lines, true),
  };

  constructor(private readonly engine: EventStore) {}

  append(game: string, revision: number, lines: Page): Promise<AppendResult> {
    return this.#append(game, revision, lines, this.#takesAppends);
  }

  read(game: string, from: number): AsyncIterable<Page> {
    return this.#whileOpen(gameIdPattern.test(game) ? this.engine.read(game, from) : nothing());
  }

  feed(cursor?: string): AsyncIterable<FeedPage> {
    return this.#whileOpen(this.engine.feed(cursor));
  }

  endCursor(): Promise<string | undefined> {
    return this.#track(() => this.engine.endCursor());
  }

  games(prefix = ''): AsyncIterable<readonly string[]> {
    return this.#whileOpen(prefix === '' || gameIdPattern.test(prefix) ? this.engine.games(prefix) : nothing());
  }

  onCommit(listener: (game?: string) => void): () => void {
    return this.#closing ? () => {} : this.engine.onCommit(listener);
  }

  swapMetadata(name: string, expected: string | undefined, value: string | undefined): Promise<string | undefined> {
    return this.#track(() => this.engine.swapMetadata(name, expected, value));
  }

  listMetadata(prefix: string): Promise<ReadonlyMap<string, string>> {
    return this.#track(() => this.engine.listMetadata(prefix));
  }

  getMetadata(name: string): Promise<string | undefined> {
    return this.#track(() => this.engine.getMetadata(name));
  }

  /** Rejects while the store does not answer, or has no room. It writes only after a write has found no room. */
  async checkHealth(): Promise<void> {
    await this.getMetadata('key');
    // A server that is marked unhealthy gets no commands, so it has to find out by itself that there is room again.
    if (this.#wasFull) await (this.#probing ??= this.#probe().finally(() => (this.#probing = undefined)));
  }

  close(): Promise<void> {
    this.#closing ??= this.#idle().then(() => this.engine.close());
    return this.#closing;
  }

  #append(game: string, revision: number, lines: Page, isAllowed: boolean): Promise<AppendResult> {
    if (gameIdPattern.test(game) && Number.isSafeInteger(revision) && revision >= 0 && lines.length > 0) {
      const append = (): Promise<AppendResult> => this.engine.append(game, revision, lines);
      return this.#track(isAllowed ? append : () => this.#appendIfAllowed(append));
    }
    const message = `An append needs a game's id, a revision and some lines; it got ${JSON.stringify(game)}, ${revision} and ${lines.length}.`;
    return Promise.reject(new ScorebookError('store.invalid-append', message));
  }

  async #appendIfAllowed(append: () => Promise<AppendResult>): Promise<AppendResult> {
    // Appends that come together wait for one check, and so keep their order and share a commit.
    await (this.#checking ??= this.#requireWritable().finally(() => (this.#checking = undefined)));
    const result = await append();
    this.#takesAppends = true;
    return result;
  }

  async #requireWritable(): Promise<void> {
    await requireWhole(this.engine);
    if (await isMirror(this.engine)) throw mirrorIsReadOnly();
  }

  async #probe(): Promise<void> {
    const filler = randomBytes(probeBytes).toString('base64');
    const standing = await this.swapMetadata('probe', await this.getMetadata('probe'), filler);
    await this.swapMetadata('probe', standing, undefined);
    this.#wasFull = false;
  }

  #track<Result>(start: () => Promise<Result>): Promise<Result> {
    if (this.#closing) return Promise.reject(closed());
    const request = start();
    this.#underWay++;
    request.then(this.#settled, this.#failed);
    return request;
  }

  readonly #settled = (): void => {
    if (--this.#underWay === 0) this.#whenIdle?.();
  };

  readonly #failed = (error: unknown): void => {
    this.#wasFull ||= hasCode(error, 'store.full');
    this.#settled();
  };

  async #idle(): Promise<void> {
    if (this.#underWay > 0) await new Promise<void>(resolve => (this.#whenIdle = resolve));
  }

  async *#whileOpen<Item>(pages: AsyncIterable<Item>): AsyncIterable<Item> {
    const iterator = pages[Symbol.asyncIterator]();
    for (;;) {
      const next = await this.#track(() => iterator.next());
      if (next.done) return;
      yield next.value;
    }
  }
}

async function* nothing(): AsyncIterable<never> {}
