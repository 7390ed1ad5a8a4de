import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Resolve } from '../runtime/job.js';
import type { AccessMode } from '../runtime/operation.js';
import { parsePublicUrl } from './addresses.js';
import { createApp, graceMs, type AppOptions } from './app.js';
import { parseBasePath, withinBase } from './base-path.js';
import { modeFor } from './door.js';
import { Origins } from './origins.js';
import { refuseOnConnection, refuseRequest, stopping } from './problems.js';
import { asksForSocket, declineUpgrade, Upgrades } from './upgrades.js';
import { checked, type Authenticate } from './users.js';

export interface HandlerOptions extends AppOptions {
  /** The path that the page and the API are under, such as `/scores`. That of `publicUrl` unless given. */
  readonly basePath?: string | undefined;
  /** Who may read and start games. `members` unless given. */
  readonly access?: AccessMode | undefined;
  /** Asked about each request to the API, and each socket as it opens. Scorebook's own tokens work beside it. */
  readonly authenticate?: Authenticate | undefined;
}

export interface Handler {
  /** For a server's `request` event. A request outside the base path gets 404. */
  readonly request: (request: IncomingMessage, response: ServerResponse) => void;
  /** For its `upgrade` event. */
  readonly upgrade: (request: IncomingMessage, connection: Duplex, head: Buffer) => void;
  readonly operatorToken: string;
  /** Answers the requests under way, and ends every stream and socket. The server and the book stay open. */
  readonly close: () => Promise<void>;
}

export async function startHandler(get: Resolve, options: HandlerOptions): Promise<Handler> {
  const { basePath, published } = placeOf(options);
  const origins = new Origins({ cors: options.cors, published });
  const access = modeFor({ access: options.access ?? 'members' });
  const findUser = options.authenticate && checked(options.authenticate, origins);
  const upgrades = new Upgrades();
  const shareUrl = (): string | undefined => published && `${published.origin}${basePath}/`;
  const { app, operatorToken, stop } = await createApp(get, options, {
    origins,
    access,
    basePath,
    upgrades,
    shareUrl,
    findUser,
  });
  const underWay = new Set<ServerResponse | Duplex>();
  let closing: Promise<void> | undefined;

  function track(visit: ServerResponse | Duplex): void {
    if (visit.destroyed) return;
    underWay.add(visit);
    visit.once('close', () => underWay.delete(visit));
  }

  function refusalOf(request: IncomingMessage & { readonly originalUrl?: string }): ScorebookError | undefined {
    // Express takes the path that it mounts a handler under off `url`.
    if (withinBase(basePath, request.originalUrl ?? request.url ?? '') === undefined) {
      return new ScorebookError('route.unknown', `There is nothing here. Scorebook is under ${basePath}/.`);
    }
    if (request.readableDidRead) {
      const message = "Something has read the request's body already. Mount Scorebook before any body parser.";
      return new ScorebookError('server.body-read', message);
    }
    return closing && stopping();
  }

  async function close(): Promise<void> {
    stop();
    const signal = AbortSignal.timeout(graceMs);
    await Promise.allSettled([...underWay].map(visit => once(visit, 'close', { signal })));
    for (const visit of underWay) visit.destroy();
    await app.close();
  }

  return {
    request(request, response) {
      const refusal = refusalOf(request);
      if (refusal) return refuseRequest(refusal, response);
      // A pipelined request would not hear of its connection closing until it has its turn.
      if (response.socket) track(response);
      else response.once('socket', () => track(response));
      app.routing(request, response);
    },
    upgrade(request, connection, head) {
      if (!asksForSocket(request)) return declineUpgrade(request, connection, head);
      const refusal = refusalOf(request);
      if (refusal) return refuseOnConnection(refusal, connection);
      track(connection);
      upgrades.take(request, connection, head);
    },
    operatorToken,
    close: () => (closing ??= close()),
  };
}

function placeOf({ basePath: given, publicUrl }: HandlerOptions): { basePath: string; published: URL | undefined } {
  const { published, basePath: publicPath } = parsePublicUrl(publicUrl);
  const basePath = given === undefined ? publicPath : parseBasePath('basePath', given);
  if (publicPath === '' || publicPath === basePath) return { basePath, published };
  const message = `publicUrl has the path ${publicPath}, but basePath is ${JSON.stringify(given)}. They must be the same.`;
  throw new ScorebookError('serve.invalid-option', message);
}
