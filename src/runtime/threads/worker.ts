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
import { loadPlugins } from '../plugins.js';
import type { Assignment, OwnerCalls, WorkerCalls, WorkerConfig } from './job-thread.js';
import { borrow } from './lent-store.js';

interface ContainerModule {
  openContainer(settings: { store: EventStore }): Promise<OpenContainer>;
}

const { container, role, ...config } = workerData as WorkerConfig & Assignment;

const opened = new Lazy(async () => {
  const module = (await import(container)) as ContainerModule;
  const games = await loadPlugins(config.plugins);
  const askOwner = role === 'tables' ? undefined : owner.askOwner;
  const settings = { ...config, store: borrow(owner), games, clock: false, askOwner };
  const services = await module.openContainer(settings);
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

/** Bytes move to the main thread without being copied, and it has nothing left to encode. */
async function inBytes(reply: Reply): Promise<Reply> {
  if ('json' in reply) return { ...reply, json: new TextEncoder().encode(reply.json as string) };
  return { ...reply, pieces: [await buffer(Readable.from(reply.pieces))] };
}
