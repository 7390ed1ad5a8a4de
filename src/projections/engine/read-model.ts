import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { FileFailure, ReadModelFile } from './file.js';
import { Past } from './past.js';
import type { Plan } from './definition.js';

/** A plan's file while it is open. */
export interface Opened {
  readonly file: ReadModelFile;
  readonly past: Past;
  /** Whether this process has tried its doubtful games again. */
  isRetried: boolean;
}

const inMemory = ':memory:';
const suffixes = ['-wal', '-shm', ''];
const unusedForMs = 7 * 24 * 3_600_000;

/** Keeps one plan's file sound, and lends it to one piece of work at a time. */
export class ReadModel {
  readonly #oneAtATime = pLimit(1);
  #users = 0;
  #opened: Opened | undefined;

  constructor(
    readonly plan: Plan,
    /** Reading never creates a folder: without one, or until it is there, the tables stay in memory. */
    private folder: string | undefined,
    private readonly signal: AbortSignal,
  ) {}

  get isIdle(): boolean {
    return this.#users === 0;
  }

  /** A file that fails is thrown away, and the work starts again on a new one. If that fails too, it does in memory. */
  use<Answer>(work: (opened: Opened) => Promise<Answer>): Promise<Answer> {
    this.#users++;
    return this.#oneAtATime(() => this.#use(work)).finally(() => this.#users--);
  }

  close(): Promise<void> {
    return this.#oneAtATime(() => this.#release());
  }

  async #use<Answer>(work: (opened: Opened) => Promise<Answer>): Promise<Answer> {
    for (let failures = 0; ; failures++) {
      this.signal.throwIfAborted();
      const path = this.folder !== undefined && existsSync(this.folder) ? join(this.folder, this.plan.file) : inMemory;
      if (this.#opened?.file.path !== path) this.#release();
      try {
        if (!this.#opened) {
          const file = await ReadModelFile.open(path, this.plan);
          this.#opened = { file, past: new Past(file), isRetried: false };
        }
        return await work(this.#opened);
      } catch (error) {
        if (!(error instanceof FileFailure) || error.plan !== this.plan) throw error;
        this.#release();
        if (path === inMemory) throw error.cause;
        if (failures > 0 || !discard(path)) this.folder = undefined;
      }
    }
  }

  #release(): void {
    this.#opened?.file.close();
    this.#opened = undefined;
  }
}

/** Removes the files of other versions and other projections, once no program has written to them for a week. */
export function discardUnused(folder: string, plans: readonly Plan[]): void {
  try {
    for (const name of readdirSync(folder)) {
      if (!/^read-models\b.*\.db$/.test(name) || plans.some(({ file }) => file === name)) continue;
      const path = join(folder, name);
      const written = suffixes.map(suffix => statSync(path + suffix, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (Date.now() - Math.max(...written) > unusedForMs) discard(path);
    }
  } catch {
    // A folder that cannot be listed has nothing that could be removed.
  }
}

function discard(path: string): boolean {
  try {
    for (const suffix of suffixes) rmSync(path + suffix, { force: true });
    return true;
  } catch {
    return false;
  }
}
