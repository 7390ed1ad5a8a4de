import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';

/** Hands upgrades to WebSocket to Fastify's plug-in, which can only listen for them on a server. */
export class Upgrades {
  readonly standIn = createServer();

  take(request: IncomingMessage, connection: Duplex, head: Buffer): void {
    this.standIn.emit('upgrade', request, connection, head);
  }

  listenTo(server: Server): void {
    // Newer versions of Node ask which upgrades to hand over. Node 20 hands over all.
    Object.assign(server, { shouldUpgradeCallback: asksForSocket });
    server.on('upgrade', (request, connection, head) => {
      if (asksForSocket(request)) this.take(request, connection, head);
      else declineUpgrade(request, connection, head);
    });
  }
}

export function asksForSocket({ headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === 'websocket';
}

/** Java's client and `curl --http2` offer an upgrade to HTTP/2 with ordinary requests, which go back in without it. */
export function declineUpgrade(request: IncomingMessage, connection: Duplex & { server?: Server }, head: Buffer): void {
  connection.unshift(Buffer.concat([headWithoutOffer(request), head]));
  connection.server?.emit('encrypted' in connection ? 'secureConnection' : 'connection', connection);
}

function headWithoutOffer({ method, url, httpVersion, headersDistinct }: IncomingMessage): Buffer {
  const headers = Object.entries(headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map(value => `${name}: ${value}\r\n`));
  return Buffer.from(`${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`, 'latin1');
}
