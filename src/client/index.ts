import { ScorebookError } from '../errors.js';
import { Client } from './client.js';

export { ScorebookError };
export type { ConnectionState } from './link.js';
export type { ClientMessage, ServerMessage } from './messages.js';
export type { Seat } from './seat.js';
export type { Client };

/** A client of the server at this address, for Node and browsers. Nothing is connected to until it is used. */
export function connect(url: string | URL): Client {
  const base = parseUrl(String(url));
  if (base?.protocol !== 'http:' && base?.protocol !== 'https:') {
    const message = `A server's address looks like http://127.0.0.1:7300, which ${JSON.stringify(url)} does not.`;
    throw new ScorebookError('server.invalid-url', message);
  }
  return new Client(new URL(base.pathname.replace(/\/*$/, '/'), base.origin));
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}
