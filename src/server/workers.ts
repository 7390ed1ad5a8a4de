import { availableParallelism } from 'node:os';
import type { FastifyReply, FastifyRequest } from 'fastify';
import pLimit from 'p-limit';
import type { Services } from '../operations/services.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import { JobThread, type Args, type Result } from '../runtime/threads/job-thread.js';
import { Pool } from '../runtime/threads/pool.js';
import * as jobs from './jobs.js';
import { stopping } from './problems.js';

type Jobs = typeof jobs;
type Giving<Value> = { [Name in keyof Jobs]: ReturnType<Jobs[Name]> extends Promise<Value> ? Name : never }[keyof Jobs];

const module = { url: new URL('./jobs.js', import.meta.url), jobs };
/** Two at least, so that one long import leaves a thread for audits. */
const poolSize = Math.min(4, Math.max(2, availableParallelism() - 1));
const questionsAtOnce = 4;

/** A server's other threads: a pool for files and audits, and one that stays, with the tables and their caches. */
export class Workers {
  readonly #pool: Pool<Jobs>;
  readonly #tables: JobThread<Jobs>;
  readonly #queues = { games: pLimit(questionsAtOnce), leagues: pLimit(questionsAtOnce) };

  constructor(private readonly services: Services) {
    this.#pool = new Pool(services, module, poolSize);
    this.#tables = new JobThread(services, module, 'tables');
    services.tables.moveTo(async (method, args) => {
      await this.#tables.start();
      if (this.#tables.runsInPlace) services.tables.moveTo(undefined);
      return this.table('askTables', method, args);
    });
  }

  /** Runs a job for as long as its caller waits. */
  run<Name extends keyof Jobs>(reply: FastifyReply, name: Name, ...args: Args<Jobs[Name]>): Result<Jobs[Name]> {
    const caller = new AbortController();
    const leave = (): void => caller.abort(abandoned());
    if (reply.raw.destroyed) leave();
    reply.raw.once('close', leave);
    return this.#pool.run(caller.signal, name, ...args);
  }

  /** Replies with the JSON that a job gives. */
  async answer<Name extends Giving<Uint8Array>>(
    reply: FastifyReply,
    name: Name,
    ...args: Args<Jobs[Name]>
  ): Promise<never> {
    const bytes = (await this.run(reply, name, ...args)) as Uint8Array;
    return reply.type(jsonType).send(bytes) as never;
  }

  table<Name extends keyof Jobs>(name: Name, ...args: Args<Jobs[Name]>): Result<Jobs[Name]> {
    return this.#tables.run(name, args);
  }

  /** The tables' thread cannot be stopped for one caller. So questions wait here, and are dropped if the caller leaves. */
  inTurn<Answer>(reply: FastifyReply, about: 'games' | 'leagues', ask: () => Promise<Answer>): Promise<Answer> {
    return this.#queues[about](() => (reply.raw.destroyed ? Promise.reject(abandoned()) : ask()));
  }

  async close(): Promise<void> {
    this.services.tables.moveTo(undefined);
    await Promise.all([this.#pool.close(stopping()), this.#tables.close()]);
  }
}

function abandoned(): ScorebookError {
  return new ScorebookError('request.abandoned', 'The caller has gone.');
}

export const jsonType = 'application/json; charset=utf-8';

export function uploadOf({ body }: FastifyRequest): Uint8Array {
  return body instanceof Uint8Array ? body : new Uint8Array();
}
