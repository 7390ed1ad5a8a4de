// The streams that skip nothing. Their readers resume where they stopped, so they are no live queries.
import { z } from 'zod';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { Page } from '../history/line.js';
import { reader, readerOfGame } from '../operations/access/reading-rules.js';
import type { GameQueries } from '../services/games/game-queries.js';
import { afterRevision, game } from '../operations/inputs.js';
import type { GameFeed } from '../projections/feed/feed.js';
import type { FeedName, ItemPage, Items } from '../projections/feed/items.js';
import { feedFilterSchema } from '../projections/filters.js';
import type { Subscriptions } from '../store/subscriptions.js';
import { givesMedia, headerOf, type Api } from './api.js';
import { send, sharingBytes } from './connection.js';
import type { Door } from './door.js';
import { eventStream, message, type EventStream, type EventStreams } from './event-streams.js';
import { sendEvents } from './game-events.js';

const resumable = {
  headers: z.object({ 'Last-Event-ID': z.string().optional().describe('The same as `after`, and wins over it.') }),
  response: givesMedia([eventStream]),
};

const feeds = {
  events: { operationId: 'followFeed', summary: 'Server-sent events of all games: history, then live.' },
  results: { operationId: 'followResults', summary: 'Server-sent summaries, when a game ends or its outcome changes.' },
} satisfies Record<FeedName, object>;

const eventMessages = sharingBytes((page: Page, first: number) =>
  page.map((line, index) => message(first + index, line)).join(''),
);

export function addGameEvents(
  api: Api,
  door: Door,
  streams: EventStreams,
  games: GameQueries,
  subscriptions: Subscriptions,
): void {
  api.route({
    method: 'GET',
    url: '/api/games/:game/events',
    schema: {
      operationId: 'followEvents',
      summary: 'Server-sent events: history, then live. Each id is a revision.',
      params: z.object({ game: game[1] }),
      querystring: z.strictObject({ after: afterRevision }),
      ...resumable,
    },
    ...streams.routeOptions,
    async handler(request, reply) {
      const after = parseLastEventId(headerOf(request, 'last-event-id')) ?? request.query.after;
      const { shutOut } = await door.enter(readerOfGame, request.params, door.callerOf(request));
      await games.require(request.params.game);
      const follow = (stream: EventStream): Promise<void> => {
        stream.open();
        return sendEvents(subscriptions, request.params.game, after, eventMessages, stream);
      };
      await streams.serve(reply, follow, shutOut);
    },
  });
}

export function addFeeds(api: Api, door: Door, streams: EventStreams, feed: GameFeed): void {
  const querystring = feedFilterSchema.extend({
    after: z.string().optional().describe('The id of the last message that you have, `start` or `now`.'),
  });
  for (const name of ['events', 'results'] as const) {
    api.route({
      method: 'GET',
      url: `/api/${name}`,
      schema: { ...feeds[name], querystring, ...resumable },
      ...streams.routeOptions,
      async handler(request, reply) {
        const { after: asked, ...given } = request.query;
        const { shutOut } = await door.enter(reader, {}, door.callerOf(request));
        const filter = feed.parseFilter(given);
        const after = headerOf(request, 'last-event-id') || asked;
        const cursor = await feed.locate(after);
        const follow = async (stream: EventStream): Promise<void> => {
          stream.open();
          // An id alone is no message, but an EventSource keeps it, and so does not come back to a later "now".
          if (after === 'now') await send(stream, `id: ${cursor}\n\n`);
          for await (const bytes of feed.followAs(name, filter, cursor, stream.closed, itemMessages)) {
            if (bytes.length > 0) await send(stream, bytes);
          }
        };
        await streams.serve(reply, follow, shutOut);
      },
    });
  }
}

function itemMessages({ items }: ItemPage<Items[FeedName]>): Buffer {
  const messages = items.map(item => message(item.cursor, JSON.stringify('event' in item ? item.event : item.summary)));
  return Buffer.from(messages.join(''));
}

function parseLastEventId(id: string | undefined): number | undefined {
  if (!id) return undefined;
  if (/^(-1|\d{1,15})$/.test(id)) return Number(id);
  throw new ScorebookError('request.invalid', `Last-Event-ID must be a revision, not ${JSON.stringify(id)}.`);
}
