import type { ServerResponse } from 'node:http';
import type { FastifyInstance } from 'fastify';

export const patience = {
  /** Node looks at a reader's progress this often, so a reader has up to twice as long. */
  stalledMs: 15_000,
  unsentBytes: 256 * 2 ** 20,
};

/** The system takes a shorter answer at once. */
const longAnswer = 64 * 1024;

/** Cuts off whoever stops sending their request, or stops reading its answer. Streams and sockets have their own pulse. */
export function cutOffStalled(app: FastifyInstance): void {
  app.addHook('onRequest', ({ raw: request, ws }, { raw: response }, done) => {
    if (!ws) {
      response.setTimeout(patience.stalledMs, () => {
        // Otherwise it is the server that is taking its time.
        if (!request.complete || response.writableLength > 0) response.destroy();
      });
    }
    done();
  });
}

/** The whole answers that readers have yet to take. When they need too much memory, the longest wait is cut off. */
export class Backlog {
  readonly #sizes = new Map<ServerResponse, number>();
  #total = 0;

  add(response: ServerResponse, size: number): void {
    if (size < longAnswer || response.destroyed) return;
    for (const oldest of this.#sizes.keys()) {
      if (this.#total + size <= patience.unsentBytes) break;
      this.#remove(oldest);
      oldest.destroy();
    }
    this.#sizes.set(response, size);
    this.#total += size;
    response.once('close', () => this.#remove(response));
  }

  #remove(response: ServerResponse): void {
    this.#total -= this.#sizes.get(response) ?? 0;
    this.#sizes.delete(response);
  }
}
