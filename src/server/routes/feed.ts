import { z } from 'zod';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { FeedName, ItemPage, Items } from '../../projections/feed/items.js';
import { feedFilterSchema } from '../../projections/read-models/filters.js';
import { givesMedia, headerOf, type Api } from '../api.js';
import type { Context } from '../context.js';
import { eventStream, eventStreamRoute, message, resumeHeader, send, stream } from '../event-stream.js';
import { serveFeed } from '../feed-socket.js';
import { LiveSocket } from '../live-socket.js';

const querystring = feedFilterSchema.extend({
  after: z.string().optional().describe('The id of the last message that you have, `start` or `now`.'),
});

const described = {
  events: { operationId: 'followFeed', summary: 'Server-sent events of all games: history, then live.' },
  results: { operationId: 'followResults', summary: 'Server-sent summaries, when a game ends or its outcome changes.' },
} satisfies Record<FeedName, object>;

export function feedRoutes(api: Api, context: Context): void {
  const { feed } = context;
  for (const name of ['events', 'results'] as const) {
    api.route({
      method: 'GET',
      url: `/api/${name}`,
      schema: { ...described[name], querystring, headers: resumeHeader, response: givesMedia([eventStream]) },
      ...eventStreamRoute(context),
      async handler(request, reply) {
        const { after: asked, ...given } = request.query;
        const filter = feed.parseFilter(given);
        const after = headerOf(request, 'last-event-id') || asked;
        const cursor = await feed.locate(after);
        await stream(context, reply, async connection => {
          // An id alone is no message, but an EventSource keeps it, and so does not come back to a later "now".
          if (after === 'now') await send(connection, `id: ${cursor}\n\n`);
          for await (const bytes of feed.followAs(name, filter, cursor, connection.closed, spell)) {
            if (bytes.length > 0) await send(connection, bytes);
          }
        });
      },
    });
  }

  api.route({
    method: 'GET',
    url: '/api/feed/socket',
    schema: {
      operationId: 'openFeedSocket',
      summary:
        'A WebSocket that answers each {"type":"next"} with a page. Begin with {"type":"hello","feed":"events"}.',
      response: givesMedia([], 101),
    },
    handler() {
      const advice = 'This route is a WebSocket. Over plain HTTP, use /api/events or /api/results.';
      throw new ScorebookError('request.invalid', advice);
    },
    wsHandler: (socket, request) => serveFeed(context, new LiveSocket(context, socket, request)),
  });
}

function spell({ items }: ItemPage<Items[FeedName]>): Buffer {
  const messages = items.map(item => message(item.cursor, JSON.stringify('event' in item ? item.event : item.summary)));
  return Buffer.from(messages.join(''));
}
