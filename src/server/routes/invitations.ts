import { ScorebookError } from '../../errors/scorebook-error.js';
import { gives, params, tokenOf, type Api } from '../api.js';
import type { Context } from '../context.js';
import { invitationsTo } from '../invitations.js';

export function invitationRoutes(api: Api, context: Context): void {
  api.route({
    method: 'GET',
    url: '/api/games/:game/invitations',
    schema: {
      operationId: 'listInvitations',
      summary: "Gives the host each invited player's token.",
      params,
      security: [{ token: [] }],
      response: gives('Invitations'),
    },
    async handler(request, reply) {
      const { game } = request.params;
      const sender = await context.gateway.identify(game, tokenOf(request));
      if (sender !== 'host' && sender !== 'operator') {
        const code = sender === 'guest' ? 'access.token-needed' : 'access.forbidden';
        throw new ScorebookError(code, "Reading the invitations needs the host's token.");
      }
      reply.header('cache-control', 'no-store');
      return { invitations: await invitationsTo(game, context) };
    },
  });
}
