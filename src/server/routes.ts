import { z } from 'zod';
import { CommandService } from '../services/games/command-service.js';
import { GameQueries } from '../services/games/game-queries.js';
import { NightNames } from '../services/series/night-names.js';
import { Games } from '../services/symbols.js';
import { GameFeed } from '../projections/feed/feed.js';
import { Dispatcher } from '../runtime/dispatcher.js';
import { Catalogue, type Resolve } from '../runtime/job.js';
import { accessModes, isOperation, type AccessMode } from '../runtime/operation.js';
import { isMirror } from '../store/failures.js';
import type { GuardedStore } from '../store/guarded-store.js';
import { Subscriptions } from '../store/subscriptions.js';
import { gives, noQuery, type Api } from './api.js';
import { CommandMeter } from './command-meter.js';
import { ConnectionWatch } from './connection-watch.js';
import { Door } from './door.js';
import { EventStreams } from './event-streams.js';
import { serveFeed } from './feed-socket.js';
import { GameSockets } from './game-socket.js';
import type { Limits } from './limits.js';
import { describeRoutes } from './openapi.js';
import { OperationRoutes } from './operation-routes.js';
import type { Origins } from './origins.js';
import { tellable } from './problems.js';
import { serveQuery } from './query-socket.js';
import { addSockets } from './socket-routes.js';
import { Spectators } from './spectators/spectators.js';
import { addFeeds, addGameEvents } from './stream-routes.js';

/** The whole API: what the operations declare, and the streams and sockets. */
export async function addRoutes(
  api: Api,
  get: Resolve,
  limits: Limits,
  origins: Origins,
  mode: AccessMode,
  stopped: AbortSignal,
): Promise<void> {
  const [catalogue, dispatcher, commands] = [get(Catalogue), get(Dispatcher), get(CommandService)];
  const [games, subscriptions, feed] = [get(GameQueries), get(Subscriptions), get(GameFeed)];
  const meter = new CommandMeter(commands, limits);
  const door = new Door(dispatcher, mode);
  const streams = new EventStreams(limits, stopped);
  const onError = (error: unknown): void => void tellable(error, api.log);
  const spectators = new Spectators(dispatcher, { games, commands, subscriptions, onError });
  api.addHook('onClose', () => spectators.close());
  await describeRoutes(api, get(Games));

  const declared = new OperationRoutes(dispatcher, door, limits, meter, streams, spectators);
  for (const [name, job] of catalogue.entries) if (isOperation(job)) declared.add(api, name, job);

  addGameEvents(api, door, streams, games, subscriptions);
  addFeeds(api, door, streams, feed);
  const connections = new ConnectionWatch(commands, stopped, onError);
  const gameSockets = new GameSockets(
    spectators,
    door,
    commands,
    games,
    subscriptions,
    meter,
    origins,
    connections,
    get(NightNames),
  );
  addSockets(
    api,
    { limits, stopped, beforeHello: new Set(), now: () => commands.now() },
    {
      game: socket => gameSockets.serve(socket),
      query: socket => serveQuery(catalogue, dispatcher, door, socket),
      feed: socket => serveFeed(feed, door, socket),
    },
  );
}

/** `shareUrl` says where other people reach this server, if that is known to differ from where the caller did. */
export function addAddress(
  api: Api,
  store: GuardedStore,
  access: AccessMode,
  shareUrl: () => string | undefined,
): void {
  const user = z.object({ actor: z.string(), role: z.string(), league: z.string().optional() });
  const schema = {
    operationId: 'getServerAddress',
    summary:
      "The address for other people's links, or null if it is the one that you used, who is let in, who is signed in, and whether this is a mirror.",
    querystring: noQuery,
    response: gives(
      z.object({
        shareUrl: z.string().nullable(),
        access: z.enum(accessModes),
        user: user.optional(),
        mirror: z.literal(true).optional(),
      }),
    ),
  };
  api.get('/api/server', { schema }, async ({ user: signedIn }) => {
    // The page must open while the store is away, to say so.
    const mirror = await isMirror(store).catch(() => false);
    return { shareUrl: shareUrl() ?? null, access, user: signedIn, ...(mirror && { mirror }) };
  });
}
