import type { Writable } from 'node:stream';
import { ScorebookError } from '../errors/scorebook-error.js';

export type OutputStream = Writable & { readonly isTTY?: boolean; readonly columns?: number; readonly rows?: number };

/** The other end of a pipe has seen enough, as `head` does. */
export class ReaderLeft extends Error {}

/** Standard output or standard error. */
export class Output {
  /** Off for work that matters even when nobody reads about it. */
  stopsWithReader = true;
  #failure: Error | undefined;
  #written: Promise<void> = Promise.resolve();

  constructor(readonly stream: OutputStream) {
    stream.on('error', error => (this.#failure ??= error));
  }

  /** Writes a little, without waiting. Says whether there is room for more. */
  put(text: string | Uint8Array): boolean {
    if (this.#failure) return false;
    let room = false;
    this.#written = new Promise(resolve => {
      room = this.stream.write(text, error => {
        this.#failure ??= error ?? undefined;
        resolve();
      });
    });
    return room;
  }

  /** Waits for a slow reader, so that output of any length takes little memory. */
  async write(text: string | Uint8Array): Promise<void> {
    if (!this.put(text)) await this.flush();
  }

  async flush(): Promise<void> {
    await this.#written;
    const cause: NodeJS.ErrnoException | undefined = this.#failure;
    if (!cause) return;
    if (cause.code !== 'EPIPE' && cause.code !== 'ECONNRESET') {
      throw new ScorebookError('output.failed', `Cannot write the output: ${cause.message}.`, { cause });
    }
    if (this.stopsWithReader) throw new ReaderLeft();
  }
}
