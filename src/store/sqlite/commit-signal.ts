import { closeSync, constants, type FSWatcher, openSync, watch, writeSync } from 'node:fs';
import { inMemory } from './database.js';

const pollMs = 250;

/**
 * Tells other processes of a commit by touching a small file. Watching SQLite's log would not do, since it is written
 * before the commit can be seen. The signal is only a hint: when it fails, a slow poll still finds every commit.
 */
export class CommitSignal {
  readonly #path: string | undefined;
  #descriptor: number | undefined;

  constructor(database: string) {
    this.#path = database === inMemory ? undefined : `${database}-signal`;
  }

  send(): void {
    if (this.#path === undefined) return;
    try {
      this.#descriptor ??= openSync(this.#path, constants.O_WRONLY | constants.O_CREAT);
      writeSync(this.#descriptor, '\n', 0);
    } catch {
      // The commit stands, and the poll will find it.
    }
  }

  /** Calls `look` whenever there may be a new commit, until the returned function is called. */
  watch(look: () => void): () => void {
    let watcher: FSWatcher | undefined;
    const detach = (): void => {
      watcher?.close();
      watcher = undefined;
    };
    const poll = (): void => {
      try {
        if (this.#path !== undefined) {
          watcher ??= watch(this.#path, change => (change === 'rename' ? detach() : look())).on('error', detach);
        }
      } catch {
        // Nobody has written yet, or this file system cannot be watched.
      }
      look();
    };
    const timer = setInterval(poll, pollMs);
    poll();
    return () => {
      clearInterval(timer);
      detach();
    };
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }
}
