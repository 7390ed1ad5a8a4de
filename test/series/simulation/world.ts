import { expect } from 'vitest';
import { ScorebookError } from '../../../src/errors/scorebook-error.js';
import { auditFile, openScorebook, type EventStore, type Scorebook } from '../../../src/index.js';
import { containerOf } from '../../../src/library/scorebook.js';
import { access, create, next, send } from '../../../src/operations/index.js';
import { Dispatcher } from '../../../src/runtime/dispatcher.js';
import { openStore } from '../../../src/store/open.js';

/** The store fails at the act's append number `at`, from 0, before or after it has stored the lines. */
export interface Fault {
  readonly at: number;
  readonly isStored: boolean;
  readonly restarts: boolean;
}

/** Someone on the network with this token or with none, or the program that has opened the store. */
export type Caller = { readonly token: string | undefined } | 'local';

const operations = { access, create, next, send };
const secret = 'the secret of every simulated store';
const data = '/nonexistent/scorebook';

/** A book on a store that outlives it and can be made to fail. Its time moves only when it is told to. */
export class World {
  book!: Scorebook;
  now = Date.parse('2026-10-01T23:59:59.990Z');
  /** The first game of the series under test. */
  first = '';
  operator = '';
  /** A game of another series with the same people, which no act may change, and its host's token. */
  bystander = { game: '', token: '', history: '' };
  /** What has happened, a sentence for each act. */
  readonly story: string[] = [];
  #store!: EventStore;
  #fault: { at: number; isStored: boolean } | undefined;
  #live: unknown;
  #commands = 0;

  static async open(opener: object, bystander: object): Promise<{ world: World; host: string }> {
    const world = new World();
    world.#store = await openStore({ store: ':memory:', data });
    world.book = await world.#openBook();
    const other = await world.call('create', { command: bystander }, { token: undefined });
    world.bystander = { ...other, history: await world.book.export(other.game) };
    world.operator = (await world.book.grants.create({ role: 'operator', label: 'Desk' })).token;
    const { game, token } = await world.call('create', { command: opener }, { token: undefined });
    world.first = game;
    world.#watch();
    return { world, host: token };
  }

  call(name: keyof typeof operations, input: object, caller: Caller) {
    const credentials = caller === 'local' ? { isRemote: false } : { isRemote: true, ...caller };
    const dispatcher = containerOf(this.book).get(Dispatcher);
    return dispatcher.call(operations[name] as never, { ...input }, { mode: 'open', ...credentials }) as Promise<{
      game: string;
      token: string;
    }>;
  }

  /** Gives the result, or the code of the refusal. A step that the fault cuts off is done again, as its sender would. */
  async step(name: 'send' | 'next', input: object, caller: Caller, fault?: Fault) {
    this.now++;
    const commandId = `a command id that nobody could guess ${this.#commands++}`;
    const attempt = () =>
      this.call(name, name === 'send' ? { ...input, commandId } : input, caller).then(
        result => ({ ...result, refusal: undefined }),
        (error: unknown) => {
          if (!(error instanceof ScorebookError)) throw error;
          return { game: '', token: '', refusal: error.code };
        },
      );
    this.#fault = fault && { ...fault };
    const outcome = await attempt();
    this.#fault = undefined;
    if (outcome.refusal !== 'store.unreachable') return outcome;
    this.story.push(`The store fails ${fault?.isStored ? 'after' : 'before'} a write, and the step is done again`);
    if (fault?.restarts) await this.restart();
    return attempt();
  }

  async restart(): Promise<void> {
    await this.#closeBook();
    this.book = await this.#openBook();
    this.#watch();
  }

  /** What holds of any series at the end of a story. */
  async finish(): Promise<void> {
    const { book, first, bystander } = this;
    expect(await book.export(bystander.game, { series: true }), 'another series is untouched').toBe(bystander.history);
    const history = Buffer.from(await book.export(first, { series: true }));
    const receipt = await book.seriesReceipt(first);
    const audit = await auditFile(history, { receipt, key: receipt.key });
    expect(
      audit.games.flatMap(({ findings }) => findings),
      'an honest history passes its audit',
    ).toEqual([]);

    const fresh = await openScorebook({ store: ':memory:', clock: this.#clock });
    try {
      await fresh.import(Buffer.concat([Buffer.from(bystander.history), history]));
      const figures = async (of: Scorebook) => [await of.series(first), await of.list(), await of.standings()];
      expect(await figures(fresh), 'a fresh store that imported the export agrees').toEqual(await figures(book));
    } finally {
      await fresh.close();
    }
    await this.#closeBook();
  }

  async close(): Promise<void> {
    await this.book.close();
    await this.#store.close();
  }

  readonly #clock = { now: () => this.now, setTimeout: () => 0, clearTimeout() {} };

  #openBook(): Promise<Scorebook> {
    const append: EventStore['append'] = async (...given) => {
      const fault = this.#fault;
      if (!fault || fault.at-- !== 0) return this.#store.append(...given);
      if (fault.isStored) await this.#store.append(...given);
      throw new ScorebookError('store.unreachable', 'The simulated store is away.');
    };
    const own = { append, close: async () => {} };
    const store = new Proxy(this.#store, { get: (real, name) => own[name] ?? real[name]?.bind?.(real) });
    return openScorebook({ store, data, secret, clock: this.#clock });
  }

  #watch(): void {
    this.#live = undefined;
    this.book.watchSeries(this.first).subscribe(series => (this.#live = series));
  }

  /** A book that closes first brings its watchers up to date. */
  async #closeBook(): Promise<void> {
    const series = await this.book.series(this.first);
    await this.book.close();
    expect(this.#live, 'the live series agrees').toEqual(series);
  }
}
