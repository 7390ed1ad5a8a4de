import { defer, EmptyError, firstValueFrom, map, mergeAll, ReplaySubject, takeUntil, type Observable } from 'rxjs';
import type { Book, Following } from '../book/book.js';
import { bookOver, type Transport } from '../book/methods.js';
import { remoteActor } from '../errors/remote-actor.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { GameDefinition } from '../games/definition.js';
import type { GameId, KindIn, Named } from '../games/kinds.js';
import type { GamePage } from '../operations/http-only.js';
import type { GameSummary } from '../projections/game-summary.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import { project, viewOf } from '../projections/project.js';
import type { Projection } from '../projections/projection.js';
import type { Input } from '../runtime/input.js';
import { followFeed } from './feed.js';
import type { Http } from './http.js';
import { followEvents, followViews, socketOf, watchQuery } from './live.js';
import { callRoute } from './requests.js';
import { methods, otherRoutes } from './routes.js';
import { Seat } from './seat.js';

/** A book that is reached through a server, with the calls that need one. */
export interface Client<G extends GameDefinition = never, P extends ProjectionDefinition = never> extends Book<
  G,
  string,
  P
> {
  /** Resolves once the seat has the game as it stands. Without a token it is a spectator's. */
  play<K extends KindIn<G> = KindIn<G>>(game: GameId<K>, token?: string): Promise<Seat<Named<K, G>>>;

  /** The address from which to build links for other people. It ends in a slash. */
  shareUrl(): Promise<string>;
}

const largestPage = 500;

export function clientOver<G extends GameDefinition, P extends ProjectionDefinition = never>(
  http: Http,
  projections: readonly Projection[],
  fixedToken: string | undefined,
  /** For a token that changes, as the page's does. It goes where no other is given, but never takes a seat. */
  readersToken: () => string | undefined = () => undefined,
): Client<G, P> {
  const { base } = http;
  const usualToken = (): string | undefined => fixedToken ?? readersToken();
  const closed = new ReplaySubject<void>(1);
  let isClosed = false;
  const untilClosed = <Value>(source: Observable<Value>): Observable<Value> => source.pipe(takeUntil(closed));
  const withToken = ({ token = usualToken(), onConnection }: Following): Following => ({ token, onConnection });

  const transport: Transport = {
    signatures: methods,
    call(name, input, { token = usualToken(), actor }) {
      if (actor !== undefined) return Promise.reject(remoteActor());
      if (isClosed) return Promise.reject(clientClosed());
      const route = methods[name]?.http;
      return route ? callRoute(http, route, input, token) : listAll(http, input, token);
    },
    live: (name, input, { token = usualToken(), onConnection }) =>
      untilClosed(watchQuery(base, { table: name, filter: input, token }, onConnection)),
    watch: (game, following) => untilClosed(followViews(base, game, withToken(following))),
    events: (game, after, following) => untilClosed(followEvents(base, game, after, withToken(following))),
    replay: (game, { token }) =>
      defer(() => book.history(game, { token })).pipe(mergeAll(), project(projections), map(viewOf)),
    feed: (name, options, following) => followFeed(base, name, { ...options, ...withToken(following) }, closed),
    async close() {
      isClosed = true;
      closed.next();
    },
  };
  const book: Book<never, string> = bookOver(transport);

  return Object.assign(book, {
    async play(game: string, token = fixedToken) {
      const seat = new Seat(socketOf(base, game), token, projections, readersToken());
      const closing = closed.subscribe(() => seat.close());
      seat.connection.subscribe({ complete: () => closing.unsubscribe() });
      await firstValueFrom(seat.folded).catch((error: unknown) => {
        throw error instanceof EmptyError ? clientClosed() : error;
      });
      return seat;
    },
    shareUrl: async () => (await http.json<{ shareUrl: string | null }>('/api/server')).shareUrl ?? base.href,
  }) as unknown as Client<G, P>;
}

function clientClosed(): ScorebookError {
  return new ScorebookError('socket.closed', 'The client has been closed.');
}

/** `list` is the one method without a route of its own, because a server gives games a page at a time. */
async function listAll(http: Http, filter: Input, token: string | undefined): Promise<GameSummary[]> {
  const { limit = Infinity } = filter;
  if (typeof limit !== 'number') throw new ScorebookError('query.invalid', '"limit" must be a number.');
  const found: GameSummary[] = [];
  let { after } = filter;
  do {
    const input = { ...filter, after, limit: Math.min(limit - found.length, largestPage) };
    const page = (await callRoute(http, otherRoutes.pageOfGames, input, token)) as GamePage;
    found.push(...page.games);
    after = page.next ?? undefined;
  } while (after !== undefined && found.length < limit);
  return found;
}
