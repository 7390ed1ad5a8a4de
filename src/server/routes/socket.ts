import { ScorebookError } from '../../errors.js';
import type { Context } from '../context.js';
import { route, type Route } from '../route.js';
import { GameSocket } from '../socket.js';

export function socketRoute(context: Context): Route {
  return route({
    method: 'GET',
    path: '/api/games/:game/socket',
    summary: 'A WebSocket, to play or to follow. Its first message is {"type":"hello"}, with a token to play.',
    status: 101,
    gives: [],
    handle() {
      throw new ScorebookError('request.invalid', 'This route is a WebSocket. Over plain HTTP, use /events or /live.');
    },
    connect: (socket, request, game) => new GameSocket(context, socket, request, game).serve(),
  });
}
