import { constants, setPriority } from 'node:os';
import { workerData } from 'node:worker_threads';
import { loadPlugins } from '../plugins.js';
import { openServices } from '../../container.js';
import { Lazy } from '../../concurrency/lazy.js';
import { offer } from '../../concurrency/thread.js';
import type { Assignment, Jobs, OwnerCalls, WorkerCalls } from './job-thread.js';
import { borrow } from './lent-store.js';

const { module, recipe, role } = workerData as Assignment;

const opened = new Lazy(async () => {
  const games = await loadPlugins(recipe.plugins);
  const services = await openServices({ ...recipe, store: borrow(owner), games, clock: false });
  if (role !== 'tables') services.tables.moveTo((...question) => owner.askTables(...question));
  const jobs = (await import(module)) as Jobs;
  // Only Linux gives each thread a priority of its own. Elsewhere this would slow the whole process.
  if (role !== 'peer' && process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  return { services, jobs };
});

const owner: OwnerCalls = offer<OwnerCalls>({
  async open() {
    await opened.get();
  },
  async run(name, args) {
    const { services, jobs } = await opened.get();
    return jobs[name]?.(services, ...(args as never[]));
  },
  close: async () => (await opened.ifOpened())?.services.close(),
} satisfies WorkerCalls);
