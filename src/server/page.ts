import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import helmet from '@fastify/helmet';
import files from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import { ScorebookError } from '../errors.js';

/** The paths that the page answers for itself. */
const pageRoutes = ['/', '/games/:game', '/games/:game/*', '/standings', '/audit', '/replay'];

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

export async function addPage(app: FastifyInstance, folder: string): Promise<void> {
  await app.register(files, { serve: false });
  app.get<{ Params: { '*': string } }>('/assets/*', (request, reply) =>
    // The build puts a hash of each asset's content in its name.
    reply.sendFile(request.params['*'], join(folder, 'assets'), { immutable: true, maxAge: '1y' }),
  );
  for (const path of pageRoutes) {
    app.get(path, (_, reply) => {
      if (existsSync(join(folder, 'index.html'))) return reply.sendFile('index.html', folder);
      throw new ScorebookError(
        'route.no-page',
        'The page has not been built, though the API works. Run "npm run build".',
      );
    });
  }
}
