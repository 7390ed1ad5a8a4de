import { ScorebookError } from '../../errors/scorebook-error.js';
import { givesMedia, type Api } from '../api.js';
import type { Context } from '../context.js';
import { eventStream, eventStreamRoute, streamTable } from '../event-stream.js';
import { LiveSocket } from '../live-socket.js';
import { serveTable } from '../table-socket.js';
import { gamesQuery, liveStandings, pageOfGames, standingsQuery } from '../tables.js';

export function liveTableRoutes(api: Api, context: Context): void {
  const { queries, workers } = context;
  const described = {
    summary: 'Server-sent tables: the present one, then one after each change.',
    response: givesMedia([eventStream]),
  };

  api.route({
    method: 'GET',
    url: '/api/live/games',
    schema: { operationId: 'watchGames', querystring: gamesQuery, ...described },
    ...eventStreamRoute(context),
    async handler({ query }, reply) {
      const ask = (): Promise<unknown> => pageOfGames(queries, query);
      await workers.inTurn(reply, 'games', ask);
      await streamTable(context, reply, queries.liveTable(JSON.stringify(['page of games', query]), ask));
    },
  });

  api.route({
    method: 'GET',
    url: '/api/live/standings',
    schema: { operationId: 'watchStandings', querystring: standingsQuery, ...described },
    ...eventStreamRoute(context),
    async handler({ query }, reply) {
      await workers.inTurn(reply, 'games', () => workers.table('pageOfStandings', query));
      await streamTable(context, reply, liveStandings(context, query));
    },
  });

  api.route({
    method: 'GET',
    url: '/api/live/socket',
    schema: {
      operationId: 'openTableSocket',
      summary: 'A WebSocket with one live table. Its first message is {"type":"hello","table":"games","filter":{}}.',
      response: givesMedia([], 101),
    },
    handler() {
      const message = 'This route is a WebSocket. Over plain HTTP, use /api/live/games or /api/live/standings.';
      throw new ScorebookError('request.invalid', message);
    },
    wsHandler: (socket, request) => serveTable(context, new LiveSocket(context, socket, request)),
  });
}
