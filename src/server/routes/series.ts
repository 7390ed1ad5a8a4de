import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { gives, givesMedia, params, security, tokenOf, type Api } from '../api.js';
import type { Context } from '../context.js';
import { eventStream, eventStreamRoute, streamTable } from '../event-stream.js';
import { accessTo } from '../series-access.js';
import type { Bearer } from '../tokens.js';

export function parseSeriesFilter(given: unknown): { readonly game: string } {
  const parsed = params.safeParse(given);
  if (parsed.success) return parsed.data;
  throw new ScorebookError('query.invalid', 'The filter of a series names one of its games, as in {"game":"4f2a"}.');
}

export function seriesRoutes(api: Api, context: Context): void {
  const { series, gateway, tokens, limits } = context;
  api.route({
    method: 'POST',
    url: '/api/games/:game/next',
    schema: {
      operationId: 'openNextGame',
      summary: "The one game that follows a finished one, and the caller's token for it. A repeat gives the same.",
      params,
      security,
      response: gives('NextGame'),
    },
    async handler(request) {
      const { game } = request.params;
      const asker = await gateway.identify(game, tokenOf(request));
      limits.games.spend(request.ip);
      const next = await series.next(game, asker, (match, join, sender) =>
        gateway.submit(match, join, request.ip, { sender }),
      );
      return { game: next.game, token: tokens.issue(next.game, next.sender as Bearer) };
    },
  });

  api.route({
    method: 'GET',
    url: '/api/games/:game/series',
    schema: {
      operationId: 'getSeries',
      summary: 'The series that a game is in: its games, totals and wins.',
      params,
      response: gives('Series'),
    },
    handler: request => series.of(request.params.game),
  });

  api.route({
    method: 'GET',
    url: '/api/games/:game/series/live',
    schema: {
      operationId: 'watchSeries',
      summary: 'Server-sent series: the current one, then the newest after each change.',
      params,
      response: givesMedia([eventStream]),
    },
    ...eventStreamRoute(context),
    async handler(request, reply) {
      const { game } = request.params;
      await series.of(game);
      await streamTable(context, reply, series.watch(game));
    },
  });

  api.route({
    method: 'GET',
    url: '/api/access',
    schema: {
      operationId: 'checkToken',
      summary: "Checks a token, and changes nothing. A token of an earlier game of a series gives this game's.",
      querystring: z.strictObject({ game: z.string().optional().describe("Without it, only the operator's is good.") }),
      security,
      response: gives('Access'),
    },
    handler(request) {
      const token = tokenOf(request);
      const { game } = request.query;
      if (token === undefined) throw new ScorebookError('access.token-needed', 'There is no token to check.');
      if (game !== undefined) return accessTo(context, game, token);
      if (tokens.bearerOf('', token) === 'operator') return { role: 'operator' as const, player: null, token };
      throw new ScorebookError('access.invalid-token', "This is not the operator's token of this server.");
    },
  });
}
