import { once } from 'node:events';
import compress from '@fastify/compress';
import cors from '@fastify/cors';
import websocket from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import type { Api } from './api.js';
import { sizes, type Limits } from './limits.js';
import { logRequest } from './log.js';
import type { Origins } from './origins.js';
import { addSecurityHeaders } from './page.js';
import { sendProblem } from './problems.js';
import { cutOffStalled } from './stalls.js';
import type { Upgrades } from './upgrades.js';
import type { Authenticate } from './users.js';
import { compileValidator, fillPlaceholders } from './validation.js';

/** Gives the server the checks of every request, in the order in which a request meets them. */
export async function addChecks(
  app: FastifyInstance,
  origins: Origins,
  upgrades: Upgrades,
  stopped: AbortSignal,
): Promise<void> {
  app.setErrorHandler((error, _, reply) => sendProblem(error, reply));
  app.addHook('onResponse', async (request, reply) => logRequest(request, reply));

  await app.register(websocket, {
    options: { server: upgrades.standIn, maxPayload: sizes.socketMessage },
    // A broken or oversized frame is the client's fault, and the socket has already said so in closing.
    errorHandler: () => {},
  });
  cutOffStalled(app);
  await addSecurityHeaders(app);
  app.addHook('onRequest', async request => {
    stopped.throwIfAborted();
    origins.check(request.raw);
    // Every body is taken as bytes. It is the check of the origin, and not a content type, that keeps forms out.
    delete request.raw.headers['content-type'];
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_, bytes, done) => done(null, bytes));
  if (origins.readers.length > 0) {
    const exposedHeaders = ['scorebook-warning'];
    await app.register(cors, { origin: origins.readers, methods: ['GET', 'HEAD'], exposedHeaders });
  }
}

/** The same for the routes of the API. */
export async function addApiChecks(api: Api, limits: Limits, findUser: Authenticate | undefined): Promise<void> {
  api.setValidatorCompiler(compileValidator);
  // A response's schema only describes it. Serialising by it would drop the fields that a user's game adds.
  api.setSerializerCompiler(() => answer => JSON.stringify(answer));
  api.addHook('onRequest', async (request, reply) => {
    const { limitsItself, admit } = request.routeOptions.config;
    if (!limitsItself) limits.reading.requests.spend(request.ip);
    // A pipelined request waits its turn, because until then it would not hear of its connection closing.
    if (!reply.raw.socket) await once(reply.raw, 'socket');
    reply.header('cache-control', 'no-store');
    fillPlaceholders(request);
    if (findUser) request.user = await findUser(request.raw);
    await admit?.(request, reply);
  });
  // Only the routes that ask for it.
  await api.register(compress, { global: false, globalDecompression: false });
}
