import { workerData } from 'node:worker_threads';
import { offer } from '../../concurrency/thread.js';
import { CommitSignal } from './commit-signal.js';
import { EventsFile } from './events-file.js';
import { writesTo } from './writes.js';

const file = new EventsFile(workerData as string);
const signal = new CommitSignal(workerData as string);

const calls = {
  ...writesTo(file, signal),
  ready: (): void => {},
  async close(): Promise<void> {
    signal.close();
    await file.close();
  },
};
export type WriterCalls = typeof calls;

offer(calls);
