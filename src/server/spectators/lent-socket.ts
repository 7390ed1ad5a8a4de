import type { SendHandle } from 'node:child_process';
import { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { Order } from './orders.js';

/** TLS keeps its keys in this process, and Node cannot pass sockets on under Windows. */
export function canBeLent(socket: Duplex): boolean {
  return socket.constructor === Socket && process.platform !== 'win32' && handleOf(socket) !== undefined;
}

/**
 * A socket that another process has too. To this process it stays the same socket: it reads from it, writes to it,
 * counts it and closes it as before.
 */
export class LentSocket {
  #passing: Promise<unknown> = Promise.resolve();

  constructor(
    readonly socket: Duplex,
    readonly number: number,
    private readonly order: (order: Order) => void,
  ) {
    const destroy = socket._destroy.bind(socket);
    // The handle must stay open while it is being passed on.
    socket._destroy = (error, done) =>
      void this.#passing.then(() => {
        order(['close', number]);
        destroy(error, done);
      });
  }

  /** Says whether the other process has been sent the socket. */
  pass(send: (handle: SendHandle) => Promise<boolean>): Promise<boolean> {
    const passing = this.socket.destroyed ? Promise.resolve(false) : send(handleOf(this.socket));
    this.#passing = passing;
    return passing;
  }

  /**
   * Has the other process do all the writing from now on, so that the two never write into each other's messages.
   * Resolves once nothing that this process has written itself is still under way.
   */
  async yieldWriting(): Promise<void> {
    const { socket, number, order } = this;
    if (!socket.writable) return;
    socket._writev = (pieces: { chunk: Buffer | string; encoding: BufferEncoding }[], done) => {
      const bytes = pieces.map(({ chunk, encoding }) =>
        typeof chunk === 'string' ? Buffer.from(chunk, encoding) : chunk,
      );
      order(['write', number, Buffer.concat(bytes).toString('base64')]);
      done();
    };
    socket._write = (chunk: Buffer | string, encoding, done) => socket._writev?.([{ chunk, encoding }], done);
    socket._final = done => {
      order(['end', number]);
      done();
    };
    await new Promise(resolve => socket.write('', resolve));
  }
}

/** Given the socket itself, Node would have the other process read from it too. */
function handleOf(socket: Duplex): SendHandle {
  return (socket as { _handle?: SendHandle | null })._handle ?? undefined;
}
