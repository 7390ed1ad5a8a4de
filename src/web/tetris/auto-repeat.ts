import type { Control } from './bindings.js';

export interface Handling {
  /** How long a sideways key is held before it repeats. */
  readonly delayMs: number;
  /** The time between repeats. With 0 the stone goes straight to the wall. */
  readonly repeatMs: number;
}

export const defaultHandling: Handling = { delayMs: 160, repeatMs: 35 };

/** No field is wider or higher. */
const longestRun = 100;

/** Turns held keys into repeated moves. It has no clock: whoever draws the frames asks what is `due`. */
export class AutoRepeat {
  /** In the order of pressing. Of left and right, the later one repeats. */
  #sideways: Control[] = [];
  #sidewaysAt = 0;
  #downAt: number | undefined;

  constructor(public handling: Handling) {}

  press(control: Control, now: number): void {
    if (control === 'down') this.#downAt = now;
    if (control !== 'left' && control !== 'right') return;
    this.#sideways = [...this.#sideways.filter(held => held !== control), control];
    this.#sidewaysAt = now + this.handling.delayMs;
  }

  release(control: Control, now: number): void {
    if (control === 'down') this.#downAt = undefined;
    if (this.#sideways.at(-1) === control) this.#sidewaysAt = now + this.handling.delayMs;
    this.#sideways = this.#sideways.filter(held => held !== control);
  }

  releaseAll(): void {
    this.#sideways = [];
    this.#downAt = undefined;
  }

  /** The repeats that have fallen due since the last call. `downMs` is the soft drop's time for a row. */
  due(now: number, downMs: number): Control[] {
    const repeats: Control[] = [];
    const side = this.#sideways.at(-1);
    if (side && now >= this.#sidewaysAt) {
      const { repeatMs } = this.handling;
      const times = repeatMs === 0 ? longestRun : 1 + Math.floor((now - this.#sidewaysAt) / repeatMs);
      this.#sidewaysAt += times * repeatMs;
      repeats.push(...run(side, times));
    }
    if (this.#downAt !== undefined) {
      const times = Math.max(0, Math.floor((now - this.#downAt) / downMs));
      this.#downAt += times * downMs;
      repeats.push(...run('down', times));
    }
    return repeats;
  }
}

function run(control: Control, times: number): Control[] {
  return Array<Control>(Math.min(times, longestRun)).fill(control);
}
