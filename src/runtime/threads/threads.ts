import { availableParallelism } from 'node:os';
import pLimit, { type LimitFunction } from 'p-limit';
import type { FormName, Request } from '../forms.js';
import type { Operation } from '../operation.js';
import { JobThread, type MainThread } from './job-thread.js';
import { Pool } from './pool.js';

type Leaving = { readonly leaving?: (() => AbortSignal) | undefined };

/** Two at least, so that one long import leaves a thread for audits. */
const poolSize = Math.min(4, Math.max(2, availableParallelism() - 1));
const equalQueriesAtOnce = 4;

/** The threads beside play, which run while a server does: a pool for long work, and one that keeps the tables. */
export class Threads {
  readonly #queues = new Map<Operation, LimitFunction>();
  #started: { readonly pool: Pool; readonly tables: JobThread } | undefined;
  #servers = 0;

  constructor(private readonly main: MainThread) {}

  get areStarted(): boolean {
    return this.#started !== undefined;
  }

  /** Gives the function that ends them again, once no other server of the book needs them. */
  start(secret: string): (reason: Error) => Promise<void> {
    const { main } = this;
    const { pool, tables } = (this.#started ??= {
      pool: new Pool(main, poolSize, { role: 'background', secret }),
      tables: new JobThread(main, { role: 'tables', secret }),
    });
    this.#servers++;
    return async reason => {
      if (--this.#servers > 0) return;
      this.#started = undefined;
      await Promise.all([pool.close(reason), tables.close()]);
    };
  }

  async run(
    thread: 'tables' | 'pool',
    form: FormName,
    { operation, input, call, leaving }: Request & Leaving & { readonly operation: Operation },
  ): Promise<unknown> {
    if (!this.#started) throw new Error('The threads have not been started.');
    const { pool, tables } = this.#started;
    const work = { job: operation, form, input, call: { ...call, send: undefined } };
    if (thread === 'pool') return pool.run(work, leaving?.());
    if (operation.kind !== 'query') return tables.run(work);
    // The tables' thread cannot be stopped for one caller. So queries wait here, and are dropped if the caller leaves.
    const queue = this.#queues.get(operation) ?? pLimit(equalQueriesAtOnce);
    this.#queues.set(operation, queue);
    const signal = leaving?.();
    return queue(() => tables.run(work, signal));
  }
}
