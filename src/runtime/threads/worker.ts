import { constants, setPriority } from 'node:os';
import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { workerData } from 'node:worker_threads';
import { Lazy } from '../../concurrency/lazy.js';
import { offer } from '../../concurrency/thread.js';
import type { EventStore } from '../../store/event-store.js';
import { Forms, type Reply } from '../forms.js';
import { Catalogue, type OpenContainer } from '../job.js';
import type { Operation } from '../operation.js';
import { loadPlugins, type Definitions } from '../plugins.js';
import type { Assignment, OwnerCalls, WorkerCalls, WorkerConfig } from './job-thread.js';
import { borrow } from './lent-store.js';

/** What a thread's services are put together from, beside its `WorkerConfig`. */
type Open = (settings: WorkerConfig & Borrowed) => Promise<OpenContainer>;

interface Borrowed extends Definitions, Pick<OwnerCalls, 'onRebuild'> {
  readonly store: EventStore;
  readonly askOwner: OwnerCalls['askOwner'] | undefined;
}

/** Answers the main thread's calls, with services of its own over that thread's store. */
export function work(open: Open): void {
  const { role, ...config } = workerData as WorkerConfig & Assignment;

  const opened = new Lazy(async () => {
    const definitions = await loadPlugins(config.plugins);
    const askOwner = role === 'tables' ? undefined : owner.askOwner;
    const services = await open({
      ...config,
      ...definitions,
      store: borrow(owner),
      askOwner,
      onRebuild: owner.onRebuild,
    });
    // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole process.
    if (role !== 'peer' && process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
    return services;
  });

  const owner: OwnerCalls = offer<OwnerCalls>({
    async open() {
      await opened.get();
    },
    async run(name, form, input, call) {
      const { get } = await opened.get();
      const result = await get(Forms)[form](get(Catalogue).get(name) as Operation, { input, call });
      return form === 'reply' || form === 'csv' ? inBytes(result as Reply) : result;
    },
    close: async () => (await opened.ifOpened())?.close(),
  } satisfies WorkerCalls);
}

/** Bytes move to the main thread without being copied, and it has nothing left to encode. */
async function inBytes(reply: Reply): Promise<Reply> {
  if ('json' in reply) return { ...reply, json: new TextEncoder().encode(reply.json as string) };
  return { ...reply, pieces: [await buffer(Readable.from(reply.pieces))] };
}
