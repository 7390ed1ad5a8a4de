import type { AddressInfo, Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { hasCode, messageOf, ScorebookError } from '../errors/scorebook-error.js';
import type { Resolve } from '../runtime/job.js';
import type { AccessMode } from '../runtime/operation.js';
import { isEveryInterface, lanAddress, parsePublicUrl, urlOf } from './addresses.js';
import { createApp, graceMs, type AppOptions } from './app.js';
import { modeFor } from './door.js';
import { Origins } from './origins.js';
import { tellable } from './problems.js';
import { Upgrades } from './upgrades.js';

export interface ServerOptions extends AppOptions {
  readonly host?: string | undefined;
  readonly port?: number | undefined;
  /** Listens on every interface, unless `host` names one. */
  readonly lan?: boolean | undefined;
  /** Who may read and start games. `members` with `publicUrl` or a `host` that is not this computer's own, else `open`. */
  readonly access?: AccessMode | undefined;
}

export interface Server {
  readonly url: string;
  readonly lanUrl?: string;
  readonly access: AccessMode;
  readonly operatorToken: string;
  /** @internal Logs a failure that no caller is waiting for. */
  readonly report: (error: unknown) => void;
  /** Answers the requests under way, and ends every stream and socket. The book stays open. */
  readonly close: () => Promise<void>;
}

const defaultPort = 7300;

export async function startServer(get: Resolve, options: ServerOptions = {}): Promise<Server> {
  const { host = options.lan ? '0.0.0.0' : '127.0.0.1', port = defaultPort } = options;
  const { published, basePath } = parsePublicUrl(options.publicUrl);
  const origins = new Origins({ host, cors: options.cors, published });
  const access = modeFor(options);
  const upgrades = new Upgrades();
  const boundPort = (): number => (app.server.address() as AddressInfo).port;
  const lanUrl = (): string | undefined => {
    const address = isEveryInterface(host) ? lanAddress() : undefined;
    return address && urlOf(address, boundPort());
  };
  const shareUrl = (): string | undefined => (published ? `${published.origin}${basePath}/` : lanUrl()?.concat('/'));
  const { app, operatorToken, stop } = await createApp(get, options, { origins, access, basePath, upgrades, shareUrl });
  upgrades.listenTo(app.server);
  const connections = trackConnections(app);
  await listen(app, host, port);

  return {
    url: urlOf(isEveryInterface(host) ? '127.0.0.1' : host, boundPort()),
    lanUrl: lanUrl(),
    access,
    operatorToken,
    report: error => void tellable(error, app.log),
    async close() {
      stop();
      const idle = setInterval(() => app.server.closeIdleConnections(), 50);
      const impatience = setTimeout(() => connections.forEach(connection => connection.destroy()), graceMs);
      await app.close();
      clearInterval(idle);
      clearTimeout(impatience);
    },
  };
}

/** Node forgets a connection once it has become a WebSocket, yet waits for it when closing. */
function trackConnections({ server }: FastifyInstance): ReadonlySet<Socket> {
  const connections = new Set<Socket>();
  server.on('connection', connection => {
    if (connections.has(connection)) return;
    connections.add(connection);
    connection.once('close', () => connections.delete(connection));
  });
  return connections;
}

async function listen(app: FastifyInstance, host: string, port: number): Promise<void> {
  // Fastify would log an address of its own for each interface, ahead of the one that the caller prints.
  app.log.level = 'warn';
  try {
    await app.listen({ host, port, backlog: 2048 });
  } catch (cause) {
    await app.close();
    if (hasCode(cause, 'EADDRINUSE')) {
      const message = `Port ${port} is already in use on ${host}. Stop what is using it, or choose another with --port.`;
      throw new ScorebookError('serve.port-taken', message, { cause });
    }
    throw new ScorebookError('serve.cannot-listen', `Cannot listen on ${host}, port ${port}: ${messageOf(cause)}.`);
  }
  app.log.level = 'info';
}
