import { setMaxListeners } from 'node:events';
import type { AddressInfo, Socket } from 'node:net';
import { fastify, LogController, type FastifyInstance } from 'fastify';
import { hasCode, messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { Issuer } from '../operations/access/issuer.js';
import { KeyRing } from '../operations/access/keys.js';
import type { Resolve } from '../runtime/job.js';
import type { AccessMode } from '../runtime/operation.js';
import { Threads } from '../runtime/threads/threads.js';
import { isEveryInterface, lanAddress, urlOf } from './addresses.js';
import type { Api } from './api.js';
import { addChecks } from './checks.js';
import { modeFor } from './door.js';
import { Limits, sizes } from './limits.js';
import { standardError, type LogStream } from './log.js';
import { Origins } from './origins.js';
import { addPage, builtPage } from './page.js';
import { refuseConnection, sendProblem, stopping, tellable } from './problems.js';
import { addAddress, addRoutes } from './routes.js';

export interface ServerOptions {
  readonly host?: string | undefined;
  readonly port?: number | undefined;
  /** Listens on every interface, unless `host` names one. */
  readonly lan?: boolean | undefined;
  /** The address by which people reach a server behind a proxy or under a name. */
  readonly publicUrl?: string | undefined;
  /** Who may read and start games. `members` with `publicUrl` or a `host` that is not this computer's own, else `open`. */
  readonly access?: AccessMode | undefined;
  /** Other sites whose pages may read. */
  readonly cors?: readonly string[] | undefined;
  readonly rateLimit?: 'on' | 'off' | undefined;
  /** Takes the log, a line of JSON at a time. Standard error unless given. */
  readonly log?: LogStream | undefined;
  /** @internal The folder of the built page. */
  readonly page?: string | undefined;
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
const graceMs = 3000;

export async function startServer(get: Resolve, options: ServerOptions = {}): Promise<Server> {
  const { host = options.lan ? '0.0.0.0' : '127.0.0.1', port = defaultPort } = options;
  const origins = new Origins({ ...options, host });
  const access = modeFor(options);
  const { secret } = await get(KeyRing).get();
  const operatorToken = await get(Issuer).tokenOf(await get(Issuer).usual());
  const limits = new Limits();
  if (options.rateLimit === 'off') limits.lift();
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);

  const app = fastify({
    logger: { stream: options.log ?? standardError, base: undefined, redact: ['path', 'req'] },
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: sizes.body,
    // A league's name is part of its path.
    routerOptions: { maxParamLength: 500 },
    requestTimeout: 120_000,
    return503OnClosing: false,
    clientErrorHandler: refuseConnection,
    frameworkErrors(error, { socket }, reply) {
      // No hook runs for such a request, and so nothing else would end one that asked for a WebSocket.
      reply.raw.once('finish', () => socket.destroySoon());
      sendProblem(error, reply.header('connection', 'close'));
    },
  });
  const boundPort = (): number => (app.server.address() as AddressInfo).port;
  const lanUrl = (): string | undefined => {
    const address = isEveryInterface(host) ? lanAddress() : undefined;
    return address && urlOf(address, boundPort());
  };
  await addChecks(app, origins, stop.signal);
  await app.register(async (api: Api) => {
    await addRoutes(api, get, limits, origins, access, stop.signal);
    addAddress(api, access, () => origins.published?.href ?? lanUrl()?.concat('/'));
  });
  await addPage(app, options.page ?? builtPage);
  const endThreads = get(Threads).start(secret);
  app.addHook('onClose', () => endThreads(stopping()));
  const connections = trackConnections(app);
  await listen(app, host, port);

  return {
    url: urlOf(isEveryInterface(host) ? '127.0.0.1' : host, boundPort()),
    lanUrl: lanUrl(),
    access,
    operatorToken,
    report: error => void tellable(error, app.log),
    async close() {
      stop.abort(stopping());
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
