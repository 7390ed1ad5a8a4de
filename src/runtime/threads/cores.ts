import { availableParallelism } from 'node:os';
import { closed } from '../../store/failures.js';
import type { Input } from '../input.js';
import { localCall, type Job } from '../job.js';
import type { MainThread } from './job-thread.js';
import { Pool } from './pool.js';

/** Starting a thread costs about as much as this many batches, so a small store never starts one. */
const batchesInPlace = 8;
const threads = Math.min(4, availableParallelism());

/** Spreads a long run of one job over the machine's cores, while this thread reads and writes. */
export class Cores {
  constructor(private readonly main: MainThread) {}

  /** Each batch with its result, in order. Only a few batches are read ahead. */
  async *map<Batch, Given extends Input, Result>(
    job: Job<Given, Result>,
    batches: AsyncIterable<Batch>,
    inputOf: (batch: Batch) => Given,
  ): AsyncIterable<readonly [Batch, Result]> {
    const underWay: [Batch, Promise<Result>][] = [];
    let pool: Pool | undefined;
    let count = 0;
    try {
      for await (const batch of batches) {
        if (++count > batchesInPlace && threads > 1) pool ??= new Pool(this.main, threads, { role: 'peer' });
        const work = { job, form: 'value', input: inputOf(batch), call: localCall } as const;
        const result = (pool ? pool.run(work) : this.main.forms.value(job, work)) as Promise<Result>;
        // A failure is thrown when its turn comes.
        result.catch(() => {});
        underWay.push([batch, result]);
        const due = underWay.splice(0, underWay.length - (pool ? 2 * threads : 0));
        for (const [each, pending] of due) yield [each, await pending];
      }
      for (const [each, pending] of underWay) yield [each, await pending];
    } finally {
      await pool?.close(closed());
    }
  }
}
