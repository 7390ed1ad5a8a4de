import type { Recipe, Services } from '../../operations/services.js';
import { giveWay } from '../../concurrency/busyness.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import { Thread } from '../../concurrency/thread.js';
import { lend, type StoreCalls } from './lent-store.js';

/** A module of functions that take services first. Their other arguments, and their results, are copied. */
export type Jobs = Record<string, (services: Services, ...args: never[]) => Promise<unknown>>;
export type Args<Job> = Job extends (services: Services, ...args: infer Given) => unknown ? Given : never;
export type Result<Job extends Jobs[string]> = Promise<Awaited<ReturnType<Job>>>;

export interface JobModule<J extends Jobs> {
  readonly url: URL;
  readonly jobs: J;
}

export interface Assignment {
  readonly module: string;
  readonly recipe: Recipe;
  /** A `peer` works beside the main thread. The others give way to it, and only `tables` opens the read models. */
  readonly role: 'peer' | 'background' | 'tables';
}

export type WorkerCalls = {
  open(): Promise<void>;
  run(name: string, args: unknown[]): Promise<unknown>;
  close(): Promise<void>;
};
export type OwnerCalls = StoreCalls & { askTables(method: string, args: unknown[]): Promise<unknown> };

const script = new URL('./worker.js', import.meta.url);
const serverLimits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

/**
 * Runs jobs in a thread that has services of its own, over this thread's store. Where no thread can have the same
 * services, because a game's definition or the clock was given as an object, the jobs run in place.
 */
export class JobThread<J extends Jobs> {
  readonly #thread: Thread<WorkerCalls>;
  readonly #store: StoreCalls;
  #recipe: Recipe | undefined;
  #opening: Promise<void> | undefined;

  constructor(
    private readonly services: Services,
    private readonly module: JobModule<J>,
    role: Assignment['role'],
  ) {
    this.#recipe = Thread.canRun(script) ? services.recipe : undefined;
    this.#store = lend(services.store, role === 'background' ? giveWay : undefined);
    const lent: OwnerCalls = { ...this.#store, askTables: (method, args) => services.tables.ask(method, args) };
    const workerData = { module: module.url.href, recipe: services.recipe, role };
    const resourceLimits = role === 'peer' ? {} : serverLimits;
    this.#thread = new Thread(script, { lent, died, workerData, resourceLimits });
  }

  get runsInPlace(): boolean {
    return this.#recipe === undefined;
  }

  /** Resolves once a job would begin at once. */
  async start(): Promise<void> {
    if (!this.#recipe) return;
    if (!this.#thread.isRunning) {
      this.#store.stopListening();
      this.#opening = this.#thread.call('open');
    }
    await this.#opening?.catch(async (error: unknown) => {
      // As with a plug-in that only a loader of this thread can read.
      if (!hasCode(error, 'definition.invalid')) throw error;
      this.#recipe = undefined;
      await this.stop();
    });
  }

  async run<Name extends keyof J & string>(name: Name, args: Args<J[Name]>, signal?: AbortSignal): Result<J[Name]> {
    await this.start();
    signal?.throwIfAborted();
    const job = this.module.jobs[name] as (services: Services, ...given: unknown[]) => unknown;
    const result = this.#recipe ? this.#thread.call('run', name, args) : job(this.services, ...args);
    return result as Result<J[Name]>;
  }

  /** Ends the thread wherever it is. The next job starts another. */
  async stop(reason?: Error): Promise<void> {
    this.#store.stopListening();
    await this.#thread.stop(reason);
  }

  async close(): Promise<void> {
    if (this.#thread.isRunning) await this.#thread.call('close').catch(() => {});
    await this.stop();
  }
}

function died(cause: unknown): ScorebookError {
  if (hasCode(cause, 'ERR_WORKER_OUT_OF_MEMORY')) {
    const message = 'This takes more memory than the server gives one request. The command line has no such limit.';
    return new ScorebookError('request.too-large', message);
  }
  return new ScorebookError('server.worker-died', `The thread that did this work stopped (${messageOf(cause)}).`);
}
