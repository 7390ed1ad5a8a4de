import { availableParallelism } from 'node:os';
import type { Services } from '../../operations/services.js';
import { closed } from '../../store/failures.js';
import type { Args, JobModule, Jobs, Result } from './job-thread.js';
import { Pool } from './pool.js';

/** Starting a thread costs about as much as this many batches, so a small store never starts one. */
const batchesInPlace = 8;
const threads = Math.min(4, availableParallelism());

/** Spreads a long run of one job over the machine's cores, while this thread reads and writes. */
export class Cores<J extends Jobs> {
  constructor(
    private readonly services: () => Services,
    private readonly module: JobModule<J>,
  ) {}

  /** Each batch with its result, in order. Only a few batches are read ahead. */
  async *map<Name extends keyof J & string, Batch>(
    name: Name,
    batches: AsyncIterable<Batch>,
    argsOf: (batch: Batch) => Args<J[Name]>,
  ): AsyncIterable<readonly [Batch, Awaited<ReturnType<J[Name]>>]> {
    const services = this.services();
    const job = this.module.jobs[name] as (services: Services, ...args: unknown[]) => Result<J[Name]>;
    const underWay: [Batch, Result<J[Name]>][] = [];
    let pool: Pool<J> | undefined;
    let count = 0;
    try {
      for await (const batch of batches) {
        if (++count > batchesInPlace && threads > 1) pool ??= new Pool(services, this.module, threads, 'peer');
        const result = pool ? pool.run(undefined, name, ...argsOf(batch)) : job(services, ...argsOf(batch));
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
