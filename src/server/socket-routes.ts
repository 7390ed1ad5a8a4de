import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import { game } from '../operations/inputs.js';
import { givesMedia, noQuery, type Api } from './api.js';
import { LiveSocket, type SocketHost } from './live-socket.js';
import { logRequest } from './log.js';

const sockets = {
  game: {
    url: '/api/games/:game/socket',
    operationId: 'openSocket',
    summary: 'A WebSocket, to play or to follow. Its first message is {"type":"hello"}, with a token to play.',
    params: z.object({ game: game[1] }),
    instead: '/events or /live',
  },
  query: {
    url: '/api/live/socket',
    operationId: 'openTableSocket',
    summary: 'A WebSocket with one live query. Its first message is {"type":"hello","table":"standings","filter":{}}.',
    instead: '/api/live/games or /api/live/standings',
  },
  feed: {
    url: '/api/feed/socket',
    operationId: 'openFeedSocket',
    summary: 'A WebSocket that answers each {"type":"next"} with a page. Begin with {"type":"hello","feed":"events"}.',
    instead: '/api/events or /api/results',
  },
};

const lostUpgrade =
  'A request for a WebSocket arrived without its Upgrade header. A proxy must use HTTP/1.1, and pass on Upgrade and Connection.';

export function addSockets(
  api: Api,
  host: SocketHost,
  serve: Record<keyof typeof sockets, (socket: LiveSocket) => void>,
): void {
  for (const [name, { url, instead, ...schema }] of Object.entries(sockets)) {
    api.route({
      method: 'GET',
      url,
      schema: { ...schema, querystring: noQuery, response: givesMedia([], 101) },
      // Only its hello shows whether a game's socket is a player's.
      config: { limitsItself: name === 'game' },
      handler({ headers, ip, log }) {
        host.limits.reading.requests.spend(ip);
        if (headers['sec-websocket-key']) {
          // A browser shows nothing of this answer, so the log has it too.
          log.warn(lostUpgrade);
          throw new ScorebookError('request.invalid', lostUpgrade);
        }
        throw new ScorebookError('request.invalid', `This route is a WebSocket. Over plain HTTP, use ${instead}.`);
      },
      wsHandler(socket, request) {
        logRequest(request, { statusCode: 101, elapsedTime: 0 });
        serve[name as keyof typeof sockets](new LiveSocket(host, socket, request));
      },
    });
  }
}
