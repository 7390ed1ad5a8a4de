import { requireKnownOptions } from '../errors/unknown-option.js';
import type { GameDefinition } from '../games/definition.js';
import { containerOf, type Scorebook } from '../library/scorebook.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import { appOptionNames } from './app.js';
import { startHandler, type Handler, type HandlerOptions } from './handler.js';
import { startServer, type Server, type ServerOptions } from './server.js';

export type { Handler, HandlerOptions, Server, ServerOptions };

/** Serves the page and the API of an open book. Close the server before the book. */
export async function serve<G extends GameDefinition, P extends ProjectionDefinition>(
  book: Scorebook<G, P>,
  options: ServerOptions = {},
): Promise<Server> {
  requireKnownOptions(options, ['host', 'port', 'lan', ...appOptionNames]);
  return startServer(containerOf(book).get, options);
}

/** The page and the API of an open book, for a server of your own. Close the handler before the book. */
export async function createHandler<G extends GameDefinition, P extends ProjectionDefinition>(
  book: Scorebook<G, P>,
  options: HandlerOptions = {},
): Promise<Handler> {
  requireKnownOptions(options, ['basePath', 'authenticate', ...appOptionNames]);
  return startHandler(containerOf(book).get, options);
}
