import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { z } from 'zod';
import type { Skipped } from '../../audit/report.js';
import { title } from '../../commands/fields.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { openInput } from '../../io/source.js';
import { gatherImport, type Imported } from '../../files/import-report.js';
import type { TransferService } from '../../operations/files/transfer-service.js';
import { gives, security, takesFile, tokenOf, type Api } from '../api.js';
import type { Context } from '../context.js';
import { sizes } from '../limits.js';
import { sheetOptionsOf, sheetQuery } from '../sheet-query.js';
import { uploadOf } from '../workers.js';

const examples = fileURLToPath(new URL('../../../examples', import.meta.url));

export function importRoutes(api: Api, { workers, limits, queries, transfers, tokens }: Context): void {
  api.route({
    method: 'POST',
    url: '/api/import',
    schema: {
      operationId: 'importFile',
      summary: "Stores the score sheet or history that is the body. It needs the operator's token.",
      querystring: sheetQuery.extend({
        league: title.optional(),
        update: z.boolean().optional().describe("Records a sheet's changed rows as corrections."),
        dryRun: z.boolean().optional().describe('Reports what an import would do, and stores nothing.'),
      }),
      ...takesFile,
      security,
      response: gives('ImportReport'),
    },
    bodyLimit: sizes.importedFile,
    config: { admit: request => tokens.requireOperator(tokenOf(request), 'Importing') },
    handler: (request, reply) =>
      workers.answer(reply, 'importFile', uploadOf(request), { ...request.query, ...sheetOptionsOf(request.query) }),
  });

  api.route({
    method: 'POST',
    url: '/api/sheet',
    schema: {
      operationId: 'describeSheet',
      summary: 'Tells how the score sheet that is the body would be understood, and stores nothing.',
      querystring: sheetQuery,
      ...takesFile,
      response: gives('SheetReading'),
    },
    bodyLimit: sizes.auditedFile,
    config: { admit: (request, reply) => limits.uploads.enter(request.ip, reply.raw) },
    handler: (request, reply) =>
      workers.answer(reply, 'describeSheet', uploadOf(request), sheetOptionsOf(request.query)),
  });

  api.route({
    method: 'POST',
    url: '/api/examples',
    schema: {
      operationId: 'importExamples',
      summary: "Stores the example games. It needs the operator's token unless the store is empty.",
      security,
      response: gives('ImportReport'),
    },
    async handler(request) {
      if (await queries.hasGames()) tokens.requireOperator(tokenOf(request), 'Adding examples to a store with games');
      return gatherImport(importExamples(transfers));
    },
  });
}

async function* importExamples(transfers: TransferService): AsyncIterable<Imported | Skipped> {
  const names = (await readdir(examples)).filter(name => /\.(csv|tsv|txt|xlsx|jsonl)$/.test(name));
  for (const name of names.toSorted()) {
    try {
      yield* transfers.import(await openInput(join(examples, name), name), {});
    } catch (error) {
      if (!(error instanceof ScorebookError) || error.code.startsWith('store.')) throw error;
      yield { outcome: 'refused', message: error.message, warnings: [] };
    }
  }
}
