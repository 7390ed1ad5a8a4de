import { ScorebookError } from '../errors/scorebook-error.js';
import type { Answer, ClientMessage } from './messages.js';

interface Entry<Command> {
  readonly input: number;
  readonly command: Command;
  readonly resolve: (accepted: { readonly revision: number }) => void;
  readonly reject: (error: unknown) => void;
  transmissions: number;
  /** Known once it is acknowledged. */
  revision?: number;
}

/** A seat's inputs, from the key press until their events have come back. */
export class Outbox<Command> {
  readonly #entries = new Map<number, Entry<Command>>();
  #lastNumber = 0;
  #lastFolded = 0;

  constructor(private readonly transmit: (message: ClientMessage) => boolean) {}

  /** The inputs whose outcome is not in the view yet. */
  get pending(): Command[] {
    return [...this.#entries.values()].filter(({ input }) => input > this.#lastFolded).map(({ command }) => command);
  }

  add(command: Command): Promise<{ readonly revision: number }> {
    return new Promise((resolve, reject) => {
      const entry = { input: ++this.#lastNumber, command, resolve, reject, transmissions: 0 };
      this.#entries.set(entry.input, entry);
      this.#transmit(entry);
    });
  }

  /** Sends again what was never answered. The server ignores those that it had stored. */
  resume(lastStored: number): void {
    this.#lastNumber = Math.max(this.#lastNumber, lastStored);
    for (const entry of this.#entries.values()) if (entry.revision === undefined) this.#transmit(entry);
  }

  /** Hears of an input in the history. It may be another tab's, whose numbers must not be used again. */
  folded(input: number): void {
    this.#lastFolded = input;
    this.#lastNumber = Math.max(this.#lastNumber, input);
  }

  answer(answer: Answer): void {
    const entry = this.#entries.get(answer.input);
    if (!entry) return;
    if (answer.type === 'refused') {
      this.#reject(entry, new ScorebookError(answer.code, answer.message));
    } else if (answer.repeated && entry.transmissions === 1) {
      const message = 'This input was ignored, because the same token is playing on another connection.';
      this.#reject(entry, new ScorebookError('socket.overtaken', message));
    } else {
      entry.revision = answer.revision;
    }
  }

  /** Resolves the acknowledged inputs that a view at this revision shows. */
  settle(shown: number): void {
    for (const { input, revision, resolve } of this.#entries.values()) {
      if (revision === undefined || revision > shown) return;
      this.#entries.delete(input);
      resolve({ revision });
    }
  }

  abandon(error: unknown): void {
    this.settle(Infinity);
    for (const entry of this.#entries.values()) this.#reject(entry, error);
  }

  #transmit(entry: Entry<Command>): void {
    if (this.transmit({ type: 'input', input: entry.input, command: entry.command })) entry.transmissions += 1;
  }

  #reject(entry: Entry<Command>, error: unknown): void {
    this.#entries.delete(entry.input);
    entry.reject(error);
  }
}
