import { ScorebookError } from '../../errors/scorebook-error.js';
import { givesMedia, params, type Api } from '../api.js';
import type { Context } from '../context.js';
import { GameSocket } from '../socket.js';

export function socketRoute(api: Api, context: Context): void {
  api.route({
    method: 'GET',
    url: '/api/games/:game/socket',
    schema: {
      operationId: 'openSocket',
      summary: 'A WebSocket, to play or to follow. Its first message is {"type":"hello"}, with a token to play.',
      params,
      response: givesMedia([], 101),
    },
    handler() {
      throw new ScorebookError('request.invalid', 'This route is a WebSocket. Over plain HTTP, use /events or /live.');
    },
    wsHandler: (socket, request) => new GameSocket(context, socket, request, request.params.game).serve(),
  });
}
