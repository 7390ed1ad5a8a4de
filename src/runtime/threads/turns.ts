import pLimit, { type LimitFunction } from 'p-limit';
import type { Input } from '../input.js';
import { isCostly, type Operation } from '../operation.js';

const atOnce = { equalQueries: 4, costlyQueries: 2 };
/** So that a long write, or one that the store holds up, does not stop the tables. */
const mostWaitMs = 1000;

/**
 * Who goes next in the tables' thread. That thread shares its time among all that it has been given, and cannot be
 * stopped for one caller. So writes go straight in, and readers' queries wait here.
 */
export class Turns {
  readonly #queues = new Map<Operation | string, LimitFunction>([['costly', pLimit(atOnce.costlyQueries)]]);
  readonly #writes = new Set<Promise<unknown>>();

  write<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = work().finally(() => this.#writes.delete(result));
    this.#writes.add(result);
    return result;
  }

  /** Each projection has a queue of its own, since the readers of one that is being built may wait for minutes. */
  async read<Result>(query: Operation, input: Input, work: () => Promise<Result>): Promise<Result> {
    const projection = query.thread === 'plugins' ? `projection ${String(input.name)}` : undefined;
    const key = projection ?? (isCostly(query) ? 'costly' : query);
    const queue = this.#queues.get(key) ?? pLimit(atOnce.equalQueries);
    this.#queues.set(key, queue);
    try {
      return await queue(async () => {
        if (this.#writes.size > 0) await this.#writesUnderWay();
        return work();
      });
    } finally {
      // A caller may give any name, so a queue is kept only while someone waits in it.
      if (projection !== undefined && queue.pendingCount === 0 && queue.activeCount <= 1) this.#queues.delete(key);
    }
  }

  #writesUnderWay(): Promise<void> {
    return new Promise(resolve => {
      const impatience = setTimeout(resolve, mostWaitMs);
      void Promise.allSettled(this.#writes).then(() => {
        clearTimeout(impatience);
        resolve();
      });
    });
  }
}
