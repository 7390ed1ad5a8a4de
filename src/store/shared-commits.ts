import { setImmediate as nextTurn } from 'node:timers/promises';
import { hasCode } from '../errors/scorebook-error.js';
import type { AppendResult, Page } from './event-store.js';

export interface Append {
  readonly game: string;
  readonly revision: number;
  readonly lines: Page;
}

interface Waiting extends Append {
  readonly resolve: (outcome: AppendResult) => void;
  readonly reject: (error: unknown) => void;
}

const charactersPerCommit = 4_000_000;

/** Gathers the appends that wait at one moment into one commit, because a commit costs far more than a row. */
export class SharedCommits {
  #waiting: Waiting[] = [];
  #draining = false;

  /** `commit` gets at most one append for each game, stores them atomically, and returns the games that grew. */
  constructor(private readonly commit: (appends: readonly Append[]) => Promise<ReadonlySet<string>>) {}

  append(game: string, revision: number, lines: Page): Promise<AppendResult> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ game, revision, lines, resolve, reject });
      if (!this.#draining) void this.#drain();
    });
  }

  async #drain(): Promise<void> {
    this.#draining = true;
    while (this.#waiting.length > 0) {
      await nextTurn();
      await this.#settle(this.#takeBatch());
    }
    this.#draining = false;
  }

  #takeBatch(): Waiting[] {
    const batch = new Map<string, Waiting>();
    const later: Waiting[] = [];
    let characters = 0;
    for (const append of this.#waiting) {
      if (batch.has(append.game) || characters > charactersPerCommit) {
        later.push(append);
      } else {
        batch.set(append.game, append);
        for (const line of append.lines) characters += line.length;
      }
    }
    this.#waiting = later;
    return [...batch.values()];
  }

  async #settle(batch: readonly Waiting[]): Promise<void> {
    try {
      const grown = await this.commit(batch);
      for (const { game, resolve } of batch) resolve(grown.has(game) ? 'appended' : 'conflict');
    } catch (error) {
      if (hasCode(error, 'store.unreachable')) {
        // Those behind have waited through the same outage, and must not each sit through another.
        for (const { reject } of [...batch, ...this.#waiting.splice(0)]) reject(error);
      } else if (batch.length > 1) {
        // One append may have spoiled the commit for the rest.
        for (const append of batch) await this.#settle([append]);
      } else {
        batch[0]?.reject(error);
      }
    }
  }
}
