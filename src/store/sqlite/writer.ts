import { messageOf } from '../../errors/scorebook-error.js';
import { Thread } from '../../concurrency/thread.js';
import { unreachable } from '../failures.js';
import { inMemory } from './database.js';
import type { WriterCalls } from './writer-thread.js';
import type { Writes } from './writes.js';

const script = new URL('./writer-thread.js', import.meta.url);

/** A thread that waits for the disk, so that live games do not. */
export class Writer {
  readonly #thread: Thread<WriterCalls>;
  #state: 'stopped' | 'starting' | 'ready' | 'unusable';

  constructor(path: string) {
    this.#state = path !== inMemory && Thread.canRun(script) ? 'stopped' : 'unusable';
    this.#thread = new Thread(script, {
      workerData: path,
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
      died: cause => unreachable(path, `the thread that writes to it stopped (${messageOf(cause)})`),
    });
  }

  /** Undefined while the thread starts, at first and after it has died: nobody waits for that. */
  get writes(): Writes | undefined {
    if (this.#state === 'ready' && this.#thread.isRunning) return this.#writes;
    if (this.#state === 'ready' || this.#state === 'stopped') {
      this.#state = 'starting';
      this.#thread.call('ready').then(
        () => (this.#state = 'ready'),
        () => (this.#state = 'unusable'),
      );
    }
    return undefined;
  }

  async close(): Promise<void> {
    if (this.#thread.isRunning) await this.#thread.call('close').catch(() => {});
    await this.#thread.stop();
  }

  readonly #writes: Writes = {
    commit: appends =>
      this.#thread.call(
        'commit',
        appends.map(({ game, revision, lines }) => ({ game, revision, lines })),
      ),
    swapMetadata: (...args) => this.#thread.call('swapMetadata', ...args),
  };
}
