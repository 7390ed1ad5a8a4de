import { giveWay } from '../../concurrency/busyness.js';
import { Thread } from '../../concurrency/thread.js';
import { hasCode, messageOf, ScorebookError } from '../../errors/scorebook-error.js';
import type { RebuildProgress } from '../../projections/engine/follower.js';
import type { EventStore } from '../../store/event-store.js';
import { closed } from '../../store/failures.js';
import type { FormName, Forms, Request } from '../forms.js';
import type { Input } from '../input.js';
import type { Call, Catalogue, Job } from '../job.js';
import type { Operation } from '../operation.js';
import { lend, type StoreCalls } from './lent-store.js';

/** What another thread needs, beside the store, to put the same services together. */
export interface WorkerConfig {
  readonly plugins: readonly string[];
  /** Whether the plug-ins hold all of the program's projections. */
  readonly canLoadProjections: boolean;
  readonly data: string;
  readonly inMemory: boolean;
}

export interface Assignment {
  /** A `peer` works beside the main thread. The others give way to it, and only `tables` opens the read models. */
  readonly role: 'peer' | 'background' | 'tables';
  readonly secret?: string;
}

export interface Work extends Request {
  readonly job: Job;
  readonly form: FormName;
}

export type WorkerCalls = {
  open(): Promise<void>;
  run(name: string, form: FormName, input: Input, call: Call): Promise<unknown>;
  close(): Promise<void>;
};
export type OwnerCalls = StoreCalls & {
  askOwner: (name: string, input: Input) => Promise<unknown>;
  onRebuild: (progress: RebuildProgress) => void;
};

// Under a limit V8 also collects sooner, which takes about 100 MB off the building of a large table.
const heapLimits = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

const closingMs = 5000;

/** What other threads get from the main one. */
export class MainThread {
  constructor(
    /** The module with which another thread starts. */
    readonly script: URL,
    /** There is none when a game's definition or the clock was given as an object. */
    readonly config: WorkerConfig | undefined,
    readonly store: EventStore,
    readonly catalogue: Catalogue,
    readonly forms: Forms,
    readonly lends: {
      readonly isKeepingPace: () => boolean;
      /** Runs a query for a thread that does not keep what it needs. */
      readonly ask: OwnerCalls['askOwner'];
      readonly onRebuild: OwnerCalls['onRebuild'];
    },
  ) {}
}

/**
 * Runs jobs in a thread that has services of its own, over this thread's store. Where no thread can have the same
 * services, the jobs run in place.
 */
export class JobThread {
  readonly #thread: Thread<WorkerCalls>;
  readonly #store: StoreCalls;
  #runsInPlace: boolean;
  #opening: Promise<void> | undefined;

  constructor(
    private readonly owner: MainThread,
    assignment: Assignment,
  ) {
    const [{ role }, { script }] = [assignment, owner];
    this.#runsInPlace = !owner.config || !Thread.canRun(script);
    this.#store = lend(owner.store, role === 'background' ? giveWay : undefined);
    this.#thread = new Thread(script, {
      lent: { ...this.#store, askOwner: owner.lends.ask, onRebuild: owner.lends.onRebuild } satisfies OwnerCalls,
      died,
      workerData: { ...owner.config, ...assignment },
      resourceLimits: heapLimits,
    });
  }

  async run({ job, form, input, call }: Work, signal?: AbortSignal): Promise<unknown> {
    await this.#start();
    signal?.throwIfAborted();
    if (this.#runsInPlace) return this.owner.forms[form](job as Operation, { input, call: { ...call, signal } });
    return this.#thread.call('run', this.owner.catalogue.nameOf(job), form, input, call);
  }

  /** Ends the thread wherever it is. The next job starts another. */
  async stop(reason?: Error): Promise<void> {
    this.#store.stopListening();
    await this.#thread.stop(reason);
  }

  async close(): Promise<void> {
    // A thread that is caught in a plug-in's endless loop would never answer.
    const impatience = setTimeout(() => void this.stop(closed()), closingMs);
    if (this.#thread.isRunning) await this.#thread.call('close').catch(() => {});
    clearTimeout(impatience);
    await this.stop();
  }

  async #start(): Promise<void> {
    if (this.#runsInPlace) return;
    if (!this.#thread.isRunning) {
      this.#store.stopListening();
      this.#opening = this.#thread.call('open');
    }
    await this.#opening?.catch(async (error: unknown) => {
      // As with a plug-in that only a loader of this thread can read.
      if (!hasCode(error, 'definition.invalid')) throw error;
      this.#runsInPlace = true;
      await this.stop();
    });
  }
}

function died(cause: unknown): ScorebookError {
  if (hasCode(cause, 'ERR_WORKER_OUT_OF_MEMORY')) {
    const message = 'This takes more memory than the server gives one request. The command line has no such limit.';
    return new ScorebookError('request.too-large', message);
  }
  return new ScorebookError('server.worker-died', `The thread that did this work stopped (${messageOf(cause)}).`);
}
