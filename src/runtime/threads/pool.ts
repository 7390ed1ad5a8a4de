import { availableParallelism } from 'node:os';
import { JobThread, type Assignment, type MainThread, type Work } from './job-thread.js';

const idleMs = 30_000;
const besidePlay = Math.max(1, availableParallelism() - 1);

/** A few threads, each with one job at a time. Other jobs wait their turn. Threads that have no work end. */
export class Pool {
  readonly #threads: readonly JobThread[];
  /** The last used is used first, so that light work keeps only one thread alive. */
  readonly #free: JobThread[];
  readonly #waiting = new Set<{ resolve(thread: JobThread): void; reject(reason: Error): void }>();
  readonly #idle = setTimeout(() => this.#free.forEach(thread => void thread.stop()), idleMs).unref();

  constructor(
    private readonly main: MainThread,
    size: number,
    assignment: Assignment,
  ) {
    this.#threads = Array.from({ length: size }, () => new JobThread(main, assignment));
    this.#free = [...this.#threads];
  }

  /** When the signal aborts, the job is stopped wherever it is, or never begins. */
  async run(work: Work, signal?: AbortSignal): Promise<unknown> {
    signal?.throwIfAborted();
    const thread = (this.#waiting.size === 0 && this.#take()) || (await this.#turn(signal));
    let stopping: Promise<void> | undefined;
    const stop = (): void => void (stopping = thread.stop(signal?.reason as Error));
    signal?.addEventListener('abort', stop);
    try {
      return await thread.run(work, signal);
    } finally {
      signal?.removeEventListener('abort', stop);
      await stopping;
      this.#release(thread);
    }
  }

  async close(reason: Error): Promise<void> {
    clearTimeout(this.#idle);
    for (const waiting of this.#waiting) waiting.reject(reason);
    this.#waiting.clear();
    await Promise.all(this.#threads.map(thread => thread.stop(reason)));
  }

  /** Whoever leaves the queue takes their file with them, which a queue of `p-limit` would hold on to. */
  #turn(signal: AbortSignal | undefined): Promise<JobThread> {
    return new Promise((resolve, reject) => {
      const waiting = { resolve, reject };
      this.#waiting.add(waiting);
      signal?.addEventListener('abort', () => this.#waiting.delete(waiting) && reject(signal.reason as Error));
    });
  }

  #release(thread: JobThread): void {
    this.#idle.refresh();
    this.#free.push(thread);
    for (const next of this.#waiting) {
      const free = this.#take();
      if (!free) return;
      this.#waiting.delete(next);
      next.resolve(free);
    }
  }

  /** A low priority is no help where the whole machine is throttled for using every core, so play keeps one to itself. */
  #take(): JobThread | undefined {
    const atWork = this.#threads.length - this.#free.length;
    return this.main.lends.isKeepingPace() && atWork >= besidePlay ? undefined : this.#free.pop();
  }
}
