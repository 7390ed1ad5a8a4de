import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import files from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { ScorebookError } from '../errors/scorebook-error.js';

/** The paths that the page answers for itself. */
const pageRoutes = [
  '/',
  '/games/:game',
  '/games/:game/*',
  '/display',
  '/leagues',
  '/leagues/*',
  '/standings',
  '/audit',
  '/replay',
  '/receipts',
];

export const builtPage = fileURLToPath(new URL('../../dist/web', import.meta.url));

export async function addSecurityHeaders(app: FastifyInstance): Promise<void> {
  await app.register(helmet, {
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        imgSrc: ["'self'", 'data:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
      },
    },
    referrerPolicy: { policy: 'same-origin' },
    // A LAN is plain HTTP, where browsers ignore these three and complain of them.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
  });
}

/** Serves the page, and answers whatever no route does. */
export async function addPage(app: FastifyInstance, folder: string): Promise<void> {
  await app.register(files, { serve: false });
  app.get<{ Params: { '*': string } }>('/assets/*', (request, reply) =>
    // The build puts a hash of each asset's content in its name.
    reply.sendFile(request.params['*'], join(folder, 'assets'), { immutable: true, maxAge: '1y' }),
  );
  const sendPage = (reply: FastifyReply): FastifyReply => {
    if (existsSync(join(folder, 'index.html'))) return reply.sendFile('index.html', folder);
    throw new ScorebookError(
      'route.no-page',
      'The page has not been built, though the API works. Run "npm run build".',
    );
  };
  for (const path of pageRoutes) app.get(path, (_, reply) => sendPage(reply));
  app.setNotFoundHandler(({ method, url, headers }, reply) => {
    const isVisit = method === 'GET' && headers.accept?.includes('text/html') && !/^\/(api|assets)\//.test(url);
    if (isVisit) return sendPage(reply.code(404));
    throw new ScorebookError('route.unknown', `There is no such route for ${method}. /api/openapi.json lists them.`);
  });
}
