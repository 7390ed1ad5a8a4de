import { availableParallelism } from 'node:os';
import type { FormName, Request } from '../forms.js';
import type { Operation } from '../operation.js';
import { JobThread, type MainThread } from './job-thread.js';
import { Pool } from './pool.js';
import { Turns } from './turns.js';

/** Two at least, so that one long job leaves a thread for short ones. */
const poolSize = Math.min(4, Math.max(2, availableParallelism() - 1));

/** The threads beside play, which run while a server does: two pools for long work, and one that keeps the tables. */
export class Threads {
  readonly #turns = new Turns();
  #started: { readonly readers: Pool; readonly writers: Pool; readonly tables: JobThread } | undefined;
  #servers = 0;

  constructor(private readonly main: MainThread) {}

  get areStarted(): boolean {
    return this.#started !== undefined;
  }

  get canLoadProjections(): boolean {
    return this.main.config?.canLoadProjections === true;
  }

  /** Gives the function that ends them again, once no other server of the book needs them. */
  start(secret: string): (reason: Error) => Promise<void> {
    const { main } = this;
    const { readers, writers, tables } = (this.#started ??= {
      readers: new Pool(main, poolSize, { role: 'background', secret }),
      writers: new Pool(main, 2, { role: 'background', secret }),
      tables: new JobThread(main, { role: 'tables', secret }),
    });
    this.#servers++;
    return async reason => {
      if (--this.#servers > 0) return;
      this.#started = undefined;
      await Promise.all([readers.close(reason), writers.close(reason), tables.close()]);
    };
  }

  async run(
    thread: 'tables' | 'pool',
    form: FormName,
    { operation, input, call: { leaving, ...call } }: Request & { readonly operation: Operation },
  ): Promise<unknown> {
    if (!this.#started) throw new Error('The threads have not been started.');
    const { readers, writers, tables } = this.#started;
    const work = { job: operation, form, input, call: { ...call, send: undefined } };
    if (thread === 'pool') return (call.isWrite ? writers : readers).run(work, leaving?.());
    const isWrite = call.isRemote ? call.isWrite : operation.kind === 'action';
    if (isWrite) return this.#turns.write(() => tables.run(work));
    // The program's own queries, and those that an import asks, wait for no reader.
    if (!leaving) return tables.run(work);
    const signal = leaving();
    return this.#turns.read(operation, input, () => tables.run(work, signal));
  }
}
