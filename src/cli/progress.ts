import type { RebuildProgress } from '../projections/engine/follower.js';
import type { Output } from './output.js';
import { printableText } from './printable.js';

const quietMs = 1000;
const eraseLine = '\r\x1b[K';

/**
 * A count on standard error for work that takes long: one line rewritten on a terminal, and a line now and then
 * elsewhere.
 */
export class Progress {
  #due = Date.now() + quietMs;
  #showing = false;

  constructor(
    private readonly err: Output,
    private readonly doing: string,
  ) {}

  report(done: number): void {
    if (Date.now() < this.#due) return;
    const text = `${printableText(this.doing)}: ${done} so far`;
    this.#showing = this.err.stream.isTTY === true;
    this.#due = Date.now() + (this.#showing ? 100 : 2000);
    this.err.put(this.#showing ? eraseLine + text : `${text}\n`);
  }

  /** Makes way for other output. */
  clear(): void {
    if (this.#showing) this.err.put(eraseLine);
    this.#showing = false;
  }
}

/** Projections that are built together have come equally far, so the first stands for all. */
export function showRebuilds(err: Output): (progress: RebuildProgress) => void {
  let shown: { readonly name: string; readonly count: Progress } | undefined;
  return ({ name, games, done }) => {
    shown ??= { name, count: new Progress(err, `Counting games for "${name}"`) };
    if (!done) return shown.count.report(games);
    shown.count.clear();
    shown = undefined;
  };
}
