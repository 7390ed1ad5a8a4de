import { Scorebook } from '../library/scorebook.js';
import type { GameDefinition } from '../games/definition.js';
import { startServer, type Server, type ServerOptions } from './server.js';

export type { Server, ServerOptions };

/** Serves the page and the API of an open book. Close the server before the book. */
export function serve<G extends GameDefinition>(book: Scorebook<G>, options: ServerOptions = {}): Promise<Server> {
  return startServer(Scorebook.servicesOf(book), options);
}
