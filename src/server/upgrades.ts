import { createServer, type IncomingMessage, type Server } from 'node:http';

/**
 * A stand-in for the server that hears only of upgrades to WebSocket. Java's client and `curl --http2` offer an upgrade
 * to HTTP/2 with ordinary requests. Newer versions of Node ask which to hand over. Node 20 hands over all, so there
 * they go back in without the offer.
 */
export function socketUpgrades(server: Server): Server {
  const standIn = createServer();
  Object.assign(server, { shouldUpgradeCallback: asksForSocket });
  server.on('upgrade', (request, connection, rest) => {
    if (asksForSocket(request)) {
      standIn.emit('upgrade', request, connection, rest);
    } else {
      connection.unshift(Buffer.concat([headWithoutOffer(request), rest]));
      server.emit('connection', connection);
    }
  });
  return standIn;
}

function asksForSocket({ headers }: IncomingMessage): boolean {
  return headers.upgrade?.toLowerCase() === 'websocket';
}

function headWithoutOffer({ method, url, httpVersion, headersDistinct }: IncomingMessage): Buffer {
  const headers = Object.entries(headersDistinct)
    .filter(([name]) => name !== 'upgrade')
    .flatMap(([name, values = []]) => values.map(value => `${name}: ${value}\r\n`));
  return Buffer.from(`${method} ${url} HTTP/${httpVersion}\r\n${headers.join('')}\r\n`, 'latin1');
}
