import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Caller, Granted } from '../gateway.js';
import { gives, headerOf, named, params, security, tokenOf, type Api } from '../api.js';
import type { Context } from '../context.js';

const headers = z.object({
  'Idempotency-Key': z
    .string()
    .optional()
    .describe('The command id: a repeat gives the first result. For a create or a join, 16 characters or more.'),
});

/** A command is checked later, against its own game's schema. */
export function commandRoutes(api: Api, { gateway }: Context): void {
  api.route({
    method: 'POST',
    url: '/api/games',
    schema: {
      operationId: 'createGame',
      summary: "Creates a game, and gives the host's token.",
      headers,
      body: named('Opener'),
      response: gives('Sent', 201),
    },
    async handler(request, reply) {
      const granted = await gateway.create(request.body, callerOf(request));
      return answer(granted, reply.code(201).header('location', `/api/games/${granted.game}`));
    },
  });

  api.route({
    method: 'POST',
    url: '/api/games/:game/commands',
    schema: {
      operationId: 'sendCommand',
      summary: "Sends a command, and answers once it is durable. JoinMatch needs no token, and gives the player's.",
      params,
      headers: headers.extend({
        'If-Match': z.string().optional().describe('The revision that the game must be at, in quotes.'),
      }),
      body: named('AnyCommand'),
      security,
      response: gives('Sent'),
    },
    config: { limitsItself: true },
    async handler(request, reply) {
      const caller = { ...callerOf(request), expectedRevision: parseIfMatch(headerOf(request, 'if-match')) };
      return answer(await gateway.send(request.params.game, request.body, caller), reply);
    },
  });
}

function callerOf(request: FastifyRequest): Caller {
  return { address: request.ip, token: tokenOf(request), commandId: headerOf(request, 'idempotency-key') };
}

function parseIfMatch(header = '*'): number | undefined {
  if (header === '*') return undefined;
  const revision = /^("?)(\d{1,15})\1$/.exec(header)?.[2];
  if (revision !== undefined) return Number(revision);
  throw new ScorebookError('request.invalid', `If-Match must be one revision in quotes, such as "7", not ${header}.`);
}

/** The lines are JSON already. */
function answer({ game, revision, token, lines }: Granted, reply: FastifyReply): string {
  reply.type('application/json');
  return `${JSON.stringify({ game, revision, token }).slice(0, -1)},"events":[${lines.join(',')}]}`;
}
