import { requireKnownOptions } from '../errors/unknown-option.js';
import type { GameDefinition } from '../games/definition.js';
import { containerOf, type Scorebook } from '../library/scorebook.js';
import { startServer, type Server, type ServerOptions } from './server.js';

export type { Server, ServerOptions };

/** Serves the page and the API of an open book. Close the server before the book. */
export async function serve<G extends GameDefinition>(
  book: Scorebook<G>,
  options: ServerOptions = {},
): Promise<Server> {
  requireKnownOptions(options, ['host', 'port', 'lan', 'publicUrl', 'access', 'cors', 'rateLimit', 'log', 'page']);
  return startServer(containerOf(book).get, options);
}
