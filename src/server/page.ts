import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import files from '@fastify/static';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { hasCode, ScorebookError } from '../errors/scorebook-error.js';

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
  '/links',
];

/** Matches the URL as the page reads it. The router would also take `%64isplay`, where the page shows the scorer's pad. */
const displayUrl = /^(\/(games|leagues)\/[^/?]+)?\/display(\?|$)/;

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

/** Serves the page, and answers whatever no route does. `framers` are the other sites that may frame a display. */
export async function addPage(app: FastifyInstance, folder: string, framers: readonly string[]): Promise<void> {
  await app.register(files, { serve: false });
  app.get<{ Params: { '*': string } }>('/assets/*', (request, reply) =>
    // The build puts a hash of each asset's content in its name.
    reply.sendFile(request.params['*'], join(folder, 'assets'), { immutable: true, maxAge: '1y' }),
  );
  const sendPage = async (reply: FastifyReply): Promise<FastifyReply> => {
    const html = await readFile(join(folder, 'index.html'), 'utf8').catch((error: unknown) => {
      if (!hasCode(error, 'ENOENT')) throw error;
      const message = 'The page has not been built, though the API works. Run "npm run build".';
      throw new ScorebookError('route.no-page', message);
    });
    if (framers.length > 0 && displayUrl.test(reply.request.url)) allowFraming(reply, framers);
    reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache');
    return reply.send(html.replaceAll('="./', `="${app.basePath}/`));
  };
  for (const path of pageRoutes) app.get(path, (_, reply) => sendPage(reply));
  app.setNotFoundHandler(({ method, url, headers }, reply) => {
    const isVisit = method === 'GET' && headers.accept?.includes('text/html') && !/^\/(api|assets)\//.test(url);
    if (isVisit) return sendPage(reply.code(404));
    const message = `There is no such route for ${method}. ${app.basePath}/api/openapi.json lists them.`;
    throw new ScorebookError('route.unknown', message);
  });
}

function allowFraming(reply: FastifyReply, framers: readonly string[]): void {
  const policy = String(reply.getHeader('content-security-policy'));
  // This older header can name no site.
  reply.raw.removeHeader('x-frame-options');
  reply.header('content-security-policy', policy.replace('frame-ancestors', `$& ${framers.join(' ')}`));
}
