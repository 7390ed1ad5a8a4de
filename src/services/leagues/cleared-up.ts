import { Lazy } from '../../concurrency/lazy.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import type { WriteLock } from './write-lock.js';

/** Tables across games, which must not show the games of a deed that was cut off. Whoever asks for them clears up first. */
export class ClearedUp<Tables extends Traceable<Tables>> extends Lazy<Tables> {
  constructor(
    private readonly lock: () => WriteLock,
    open: () => Promise<Tables>,
  ) {
    super(open);
  }

  override async get(): Promise<Tables> {
    await this.lock().clearUpToRead();
    return super.get();
  }

  traced(reads: Reads): Pick<Lazy<Tables>, 'get'> {
    return { get: async () => (await this.get()).traced(reads) };
  }
}
