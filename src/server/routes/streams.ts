import { ScorebookError } from '../../errors/scorebook-error.js';
import { afterRevision, givesMedia, headerOf, params, type Api } from '../api.js';
import type { Context } from '../context.js';
import { eventStream, eventStreamRoute, message, resumeHeader, stream } from '../event-stream.js';
import { textOf, Wire } from '../feeds.js';

const wire = new Wire({
  view: ({ revision, json }) => message(revision, json),
  events: (page, first) => page.map((line, index) => message(first + index, line)).join(''),
});

export function streamRoutes(api: Api, context: Context): void {
  const { queries, feeds } = context;
  api.route({
    method: 'GET',
    url: '/api/games/:game/live',
    schema: {
      operationId: 'watchGame',
      summary: 'Server-sent views: the current one, then the newest at a capped rate.',
      params,
      response: givesMedia([eventStream]),
    },
    ...eventStreamRoute(context),
    async handler(request, reply) {
      const { game } = request.params;
      const view = await queries.view(game);
      await stream(context, reply, outlet => {
        outlet.write(wire.view(textOf(view)), () => {});
        return feeds.views(game, view.revision, { ...outlet, wire });
      });
    },
  });

  api.route({
    method: 'GET',
    url: '/api/games/:game/events',
    schema: {
      operationId: 'followEvents',
      summary: 'Server-sent events: history, then live. Each id is a revision.',
      params,
      querystring: afterRevision,
      headers: resumeHeader,
      response: givesMedia([eventStream]),
    },
    ...eventStreamRoute(context),
    async handler(request, reply) {
      const { game } = request.params;
      const after = parseLastEventId(headerOf(request, 'last-event-id')) ?? request.query.after;
      await queries.require(game);
      await stream(context, reply, outlet => feeds.events(game, after, { ...outlet, wire }));
    },
  });
}

function parseLastEventId(id: string | undefined): number | undefined {
  if (!id) return undefined;
  if (/^(-1|\d{1,15})$/.test(id)) return Number(id);
  throw new ScorebookError('request.invalid', `Last-Event-ID must be a revision, not ${JSON.stringify(id)}.`);
}
