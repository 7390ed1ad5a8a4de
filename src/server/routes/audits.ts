import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { AuditOptions } from '../../operations/proof/auditing.js';
import { gives, params, takesFile, type Api } from '../api.js';
import type { Context } from '../context.js';
import { sizes } from '../limits.js';
import { sheetOptionsOf, sheetQuery } from '../sheet-query.js';
import { uploadOf } from '../workers.js';

const key = z.string().optional().describe('The public key that must have signed the receipt.');

const query = z.strictObject({
  claim: z.array(z.string()).default([]).describe('NAME=SCORE, once for each claim.'),
  receipt: z.string().optional().describe('Text that holds a receipt.'),
  key,
});

const questions = z.strictObject({
  claims: z.record(z.string(), z.number()).optional(),
  receipt: z.union([z.string(), z.looseObject({})]).optional(),
  key,
});

export function auditRoutes(api: Api, { workers, limits }: Context): void {
  const admit = (request: FastifyRequest, reply: FastifyReply): void => limits.audits.enter(request.ip, reply.raw);
  api.route({
    method: 'GET',
    url: '/api/games/:game/audit',
    schema: {
      operationId: 'getAudit',
      summary: 'The audit report.',
      params,
      querystring: query,
      response: gives('AuditReport'),
    },
    config: { admit },
    handler: ({ params, query }, reply) => workers.answer(reply, 'auditGame', params.game, fromQuery(query)),
  });

  api.route({
    method: 'POST',
    url: '/api/games/:game/audit',
    schema: {
      operationId: 'auditGame',
      summary: 'The audit report, for claims, a receipt and a key given as JSON.',
      params,
      body: questions,
      response: gives('AuditReport'),
    },
    config: { admit },
    handler: ({ params, body }, reply) => workers.answer(reply, 'auditGame', params.game, body as AuditOptions),
  });

  api.route({
    method: 'POST',
    url: '/api/audit',
    schema: {
      operationId: 'auditFile',
      summary: 'Audits the score sheet or history that is the body, and stores nothing.',
      querystring: query.extend(sheetQuery.shape),
      ...takesFile,
      response: gives('AuditReport'),
    },
    bodyLimit: sizes.auditedFile,
    config: { admit: (request, reply) => limits.uploads.enter(request.ip, reply.raw) },
    handler(request, reply) {
      const options = { ...fromQuery(request.query), ...sheetOptionsOf(request.query) };
      return workers.answer(reply, 'auditFile', uploadOf(request), options);
    },
  });
}

function fromQuery({ claim, ...evidence }: z.output<typeof query>): AuditOptions {
  const claims = claim.map(text => {
    const [, name, score] = /^(.+)=(\d+)$/s.exec(text) ?? [];
    if (name !== undefined) return [name, Number(score)] as const;
    throw new ScorebookError('audit.invalid-claim', `A claim is written NAME=SCORE, not ${JSON.stringify(text)}.`);
  });
  return { claims: Object.fromEntries(claims), ...evidence };
}
