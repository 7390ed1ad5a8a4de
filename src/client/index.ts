import { requireKnownOptions } from '../errors/unknown-option.js';
import type { GameDefinition } from '../games/definition.js';
import { projectionsWith } from '../games/read-side.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import { clientOver, type Client } from './client.js';
import { baseOf, Http } from './http.js';

export * from '../book/index.js';
export type { ClientMessage, ServerMessage } from './messages.js';
export type { Seat } from './seat.js';
export type { Client };

interface ConnectOptions<G extends GameDefinition, P extends ProjectionDefinition> {
  /** Goes with every call that is not given another. */
  readonly token?: string | undefined;
  /** Sends every request in place of the global `fetch`. Sockets do not go through it. */
  readonly fetch?: typeof fetch | undefined;
  /** The server's own definitions. They give their games types here, and `replay` and `play` fold events with them. */
  readonly games?: readonly G[] | undefined;
  /** The server's own projections. They only give types here. */
  readonly projections?: readonly P[] | undefined;
}

/** The book of the server at this address, for Node and browsers. Nothing is connected to until it is used. */
export function connect<G extends GameDefinition = never, P extends ProjectionDefinition = never>(
  url: string | URL,
  options: ConnectOptions<G, P> = {},
): Client<G, P> {
  requireKnownOptions(options, ['token', 'fetch', 'games', 'projections']);
  return clientOver(new Http(baseOf(url), options.fetch), projectionsWith(options.games), options.token);
}
