import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A proxy on loopback, to a port on loopback, that adds to every round trip and can stall or drop its connections. */
export async function slowLine(port: number, addedMs: number) {
  const sockets = new Set<Socket>();
  let open = Promise.resolve();

  function carry(from: Socket, to: Socket) {
    let queue = Promise.resolve();
    const later = (deliver: () => void) => {
      const travelled = new Promise(resolve => setTimeout(resolve, addedMs / 2));
      queue = queue
        .then(() => travelled)
        .then(() => open)
        .then(deliver);
    };
    sockets.add(from.setNoDelay());
    from.on('data', bytes => later(() => to.write(bytes)));
    from.on('close', () => later(() => to.end()));
    from.on('error', () => {});
  }

  const server = createServer(near => {
    const far = connect(port, '127.0.0.1');
    carry(near, far);
    carry(far, near);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const cut = () => sockets.forEach(socket => socket.destroy());
  onTestFinished(() => void (cut(), server.close()));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    /** Holds everything back, until the function that it returns is called. */
    stall() {
      let resume = () => {};
      open = new Promise(resolve => (resume = resolve));
      return resume;
    },
  };
}
