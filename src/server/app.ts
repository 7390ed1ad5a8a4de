import { setMaxListeners } from 'node:events';
import { fastify, LogController, type FastifyInstance } from 'fastify';
import { Issuer } from '../services/access/issuer.js';
import { KeyRing } from '../services/access/keys.js';
import type { Resolve } from '../runtime/job.js';
import type { AccessMode } from '../runtime/operation.js';
import { Rebuilds } from '../services/tables/engine.js';
import { Threads } from '../runtime/threads/threads.js';
import { GuardedStore } from '../store/guarded-store.js';
import type { Api } from './api.js';
import { withinBase } from './base-path.js';
import { addApiChecks, addChecks } from './checks.js';
import { Limits, sizes } from './limits.js';
import { logRebuilds, standardError, type LogStream } from './log.js';
import type { Origins } from './origins.js';
import { addPage, builtPage } from './page.js';
import { refuseConnection, sendProblem, stopping } from './problems.js';
import { parseProxies, tidyForwardedFor, warnOfProxy } from './proxies.js';
import { addAddress, addRoutes } from './routes.js';
import type { Upgrades } from './upgrades.js';
import type { Authenticate } from './users.js';

/** What `serve` and `createHandler` both take. */
export interface AppOptions {
  /** The address by which people reach a server behind a proxy or under a name. It may have a path. */
  readonly publicUrl?: string | undefined;
  /** Other sites whose pages may read, and frame displays. */
  readonly cors?: readonly string[] | undefined;
  /** The addresses or ranges of the proxies whose X-Forwarded-For is believed. */
  readonly trustProxy?: string | readonly string[] | undefined;
  readonly rateLimit?: 'on' | 'off' | undefined;
  /** Takes the log, a line of JSON at a time. Standard error unless given. */
  readonly log?: LogStream | undefined;
  /** @internal The folder of the built page. */
  readonly page?: string | undefined;
}

export const appOptionNames = ['publicUrl', 'access', 'cors', 'trustProxy', 'rateLimit', 'log', 'page'] as const;

/** Where the page and the API are put. */
interface Mount {
  readonly origins: Origins;
  readonly access: AccessMode;
  readonly basePath: string;
  readonly upgrades: Upgrades;
  readonly findUser?: Authenticate | undefined;
  /** Where other people reach the server, if that is known to differ from where the caller did. */
  readonly shareUrl: () => string | undefined;
}

interface App {
  readonly app: FastifyInstance;
  readonly operatorToken: string;
  /** Ends every stream and socket, and refuses new requests. */
  readonly stop: () => void;
}

/** How long requests under way may take once a server is stopping. */
export const graceMs = 3000;

/** The page and the API, ready for requests. Nothing listens yet. */
export async function createApp(get: Resolve, options: AppOptions, mount: Mount): Promise<App> {
  const { origins, access, basePath } = mount;
  const proxies = parseProxies(options.trustProxy);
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
    trustProxy: proxies.length > 0 && proxies,
    // A proxy or a framework may have taken the base path off already.
    rewriteUrl: ({ url = '/' }) => withinBase(basePath, url) ?? url,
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
  app.decorate('basePath', basePath);
  if (proxies.length > 0) tidyForwardedFor(app);
  warnOfProxy(app);
  await addChecks(app, origins, mount.upgrades, stop.signal);
  await app.register(async (api: Api) => {
    await addApiChecks(api, limits, mount.findUser);
    await addRoutes(api, get, limits, origins, access, stop.signal);
    addAddress(api, get(GuardedStore), access, mount.shareUrl);
  });
  await addPage(app, options.page ?? builtPage, origins.readers);
  const rebuilds = get(Rebuilds).subscribe(logRebuilds(app.log));
  app.addHook('onClose', async () => rebuilds.unsubscribe());
  const endThreads = get(Threads).start(secret);
  app.addHook('onClose', () => endThreads(stopping()));
  await app.ready();
  return { app, operatorToken, stop: () => stop.abort(stopping()) };
}
