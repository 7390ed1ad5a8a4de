import { Lazy } from '../../concurrency/lazy.js';
import type { ReadModels } from '../../projections/read-models/read-models.js';

type Ask = (method: string, args: unknown[]) => Promise<unknown>;

/** The read models, wherever they are kept: in this thread, or while a server runs, in another. */
export class Tables extends Lazy<ReadModels> {
  #elsewhere: ReadModels | undefined;

  override async get(): Promise<ReadModels> {
    return this.#elsewhere ?? super.get();
  }

  /** Calls a method by name, for another thread. */
  async ask(method: string, args: unknown[]): Promise<unknown> {
    return ((await this.get()) as unknown as Record<string, (...given: unknown[]) => unknown>)[method]?.(...args);
  }

  /** From now on every question goes to `ask`, or with none is answered here again. */
  moveTo(ask: Ask | undefined): void {
    // An object with a `then` would be taken for a promise.
    const get = (_: object, name: string): unknown =>
      name === 'then' ? undefined : (...args: unknown[]) => ask?.(name, args);
    this.#elsewhere = ask && (new Proxy({}, { get }) as ReadModels);
  }
}
