import { busyShare, levelOf, notePlay } from '../concurrency/busyness.js';

const sampleMs = 250;
/** Inputs a second, from which anything waits, and from which it waits longest. */
const rates = { calm: 200, full: 800 };
/** The same for the share of the time that the thread is busy. A fast machine gains nothing by a long wait. */
const shares = { calm: 0.1, full: 0.4 };
const crowdWaitMs = { least: 2, most: 12 };
const longestNewsWaitMs = 100;

/**
 * Lets the inputs of a crowd go on together. Waking the thread, the writer and the disk for each costs several times
 * what deciding it does. With few players nothing waits.
 */
export class InputBatches {
  #sample = { at: 0, inputs: 0 };
  #crowding = 0;
  #waiting: (() => void)[] = [];

  constructor(private readonly busy: () => number = busyShare) {}

  /** How long other players' moves may wait, to share a packet with the answer to a player's own next input. */
  get newsWaitMs(): number {
    return Math.round(this.#measured() * longestNewsWaitMs);
  }

  /** Submits an input now or with the next batch, and never ahead of an earlier one. */
  add(submit: () => void): void {
    this.#sample.inputs++;
    if (this.#waiting.length > 0) return void this.#waiting.push(submit);
    const { least, most } = crowdWaitMs;
    const waitMs = Math.round(this.#measured() * (least + levelOf(this.busy(), shares) * (most - least)));
    if (waitMs === 0) return submit();
    this.#waiting.push(submit);
    setTimeout(() => this.#waiting.splice(0).forEach(each => each()), waitMs);
  }

  #measured(): number {
    const now = performance.now();
    const { at, inputs } = this.#sample;
    if (now - at > sampleMs) {
      this.#crowding = levelOf((1000 * inputs) / (now - at), rates);
      this.#sample = { at: now, inputs: 0 };
      if (inputs > 0) notePlay();
    }
    return this.#crowding;
  }
}
