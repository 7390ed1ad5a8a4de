import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback relay to one port, which can fail in the ways that a network does. */
export async function faultyNetwork(targetPort: number) {
  const links = new Set<{ client: Socket; silent: boolean; cutAtReply: boolean }>();
  let state: 'up' | 'down' | 'silent' = 'up';
  let doomedRequest: string | undefined;
  let repliesLost = 0;

  const server = createServer({ noDelay: true }, client => {
    if (state === 'down') return void client.resetAndDestroy();
    const target = connect({ host: '127.0.0.1', port: targetPort, noDelay: true });
    const link = { client, silent: state === 'silent', cutAtReply: false };
    const cut = () => {
      links.delete(link);
      client.destroy();
      target.destroy();
    };
    links.add(link);
    client.on('data', chunk => {
      if (doomedRequest !== undefined && chunk.includes(doomedRequest))
        [link.cutAtReply, doomedRequest] = [true, undefined];
      if (!link.silent) target.write(chunk);
    });
    target.on('data', chunk => {
      if (link.cutAtReply) {
        repliesLost++;
        cut();
      } else if (!link.silent) client.write(chunk);
    });
    client.on('error', cut).on('close', cut);
    target.on('error', () => {}).on('close', () => link.silent || client.end());
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');

  const drop = () => links.forEach(link => link.client.destroy());
  return {
    port: (server.address() as AddressInfo).port,
    drop,
    goDown() {
      state = 'down';
      drop();
    },
    /** Swallows every byte. The connections that it touches stay open and dead, even after `recover`. */
    goSilent() {
      state = 'silent';
      for (const link of links) link.silent = true;
    },
    recover() {
      state = 'up';
    },
    /** Delivers the next request that holds this text, and cuts its connection in place of the reply. */
    loseReplyTo(text: string) {
      doomedRequest = text;
    },
    repliesLost: () => repliesLost,
    close() {
      server.close();
      drop();
    },
  };
}

export type FaultyNetwork = Awaited<ReturnType<typeof faultyNetwork>>;
