import type { Readable } from 'node:stream';
import { z } from 'zod';
import { exportFormats } from '../../files/export-formats.js';
import { givesMedia, params, takesFile, type Api } from '../api.js';
import type { Context } from '../context.js';
import { download } from '../download.js';
import { sizes } from '../limits.js';
import { uploadOf } from '../workers.js';

const files = {
  history: { type: 'application/x-ndjson; charset=utf-8', extension: 'jsonl' },
  csv: { type: 'text/csv; charset=utf-8', extension: 'csv' },
  fumen: { type: 'text/plain; charset=utf-8', extension: 'txt' },
  packed: { type: 'application/octet-stream', extension: 'sbk' },
};
// Much of a history is hashes, on which a higher level is wasted.
const compress = { encodings: ['gzip' as const], zlibOptions: { level: 1 }, customTypes: /ndjson|^text\// };
const mostWarnings = 10;

export function fileRoutes(api: Api, { workers, transfers, limits }: Context): void {
  api.route({
    method: 'GET',
    url: '/api/games/:game/history',
    schema: {
      operationId: 'exportGame',
      summary: 'The game as a file: its events as they stand, plain or packed, a score sheet, or a fumen.',
      params,
      querystring: z.strictObject({
        format: z.enum(exportFormats).default('history'),
        player: z.string().optional().describe('Whose game a fumen shows.'),
        series: z.boolean().optional().describe('Every game of its series, in the order of play.'),
      }),
      response: givesMedia(Object.values(files).map(({ type }) => type)),
    },
    compress,
    config: { admit: (request, reply) => limits.connections.enter(request.ip, reply.raw) },
    async handler({ ip, params: { game }, query }, reply) {
      const { type, extension } = files[query.format];
      let body: Readable | Uint8Array;
      if (query.format === 'history') {
        body = await download(limits, reply, transfers.export(game, query));
      } else {
        limits.audits.enter(ip, reply.raw);
        const { file, warnings } = await workers.run(reply, 'exportGame', game, query);
        const told = warnings.slice(0, mostWarnings).map(encodeURIComponent);
        if (told.length > 0) reply.header('scorebook-warning', told);
        body = file;
      }
      const name = `${query.series ? 'series-' : ''}${game}.${extension}`;
      return reply.type(type).header('content-disposition', `attachment; filename="${name}"`).send(body);
    },
  });

  api.route({
    method: 'POST',
    url: '/api/unpack',
    schema: {
      operationId: 'unpack',
      summary: 'The history that the packed file in the body stands for. It stores nothing.',
      ...takesFile,
      response: givesMedia([files.history.type]),
    },
    bodyLimit: sizes.auditedFile,
    compress,
    config: { admit: (request, reply) => limits.uploads.enter(request.ip, reply.raw) },
    async handler(request, reply) {
      const history = await workers.run(reply, 'unpack', uploadOf(request));
      return reply.type(files.history.type).send(history);
    },
  });
}
