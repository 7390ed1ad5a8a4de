import { defer, distinctUntilChanged, filter, map, mergeMap, Observable, scan } from 'rxjs';
import type { ConnectionState, Following } from '../book/book.js';
import type { Recorded } from '../domain/history.js';
import { applyDelta } from '../io/delta.js';
import type { GameView } from '../projections/projection.js';
import { pathWith } from '../runtime/wire.js';
import { Link } from './link.js';
import type { Hello, ServerMessage } from './messages.js';
import { Resuming } from './resuming.js';

export function socketOf(base: URL, game: string): URL {
  return new URL(pathWith('./api/games/:game/socket', { game }), base);
}

/** A game's events after a revision. Each new connection goes on from the last that came. */
export function followEvents(base: URL, game: string, from: number, following: Following): Observable<Recorded> {
  return defer(() => {
    const resuming = new Resuming(from);
    return messagesOf(base, game, () => ({ follow: 'events', after: resuming.after }), following).pipe(
      mergeMap(message => {
        if (message.type === 'welcome') resuming.requireReach(message.view);
        return message.type === 'events' ? resuming.take(message.events) : [];
      }),
    );
  });
}

/** What a spectator knows of a game. */
export interface Sight {
  /** It shares parts with the views before and after it, so it must not be changed. */
  readonly view: GameView;
  readonly online: readonly string[];
  /** At the start of a connection, the played time. */
  readonly time?: number;
}

/** A game as it goes on. Each new connection starts with the game as it stands, even if a restore has taken it back. */
export function spectate(base: URL, game: string, following: Following): Observable<Sight> {
  return messagesOf(base, game, () => ({ follow: 'deltas' }), following).pipe(
    scan(sightAfter, undefined),
    filter(sight => sight !== undefined),
    distinctUntilChanged(),
  );
}

function sightAfter(before: Sight | undefined, message: ServerMessage): Sight | undefined {
  if (message.type === 'welcome') return { view: message.view, online: message.online, time: message.time };
  if (!before) return undefined;
  const { view, online } = before;
  if (message.type === 'view') return { view: message.view, online };
  if (message.type === 'delta') return { view: applyDelta(view, message.delta) as GameView, online };
  return message.type === 'presence' ? { view, online: message.online } : before;
}

/** A game's views, each of which is the caller's own. */
export function followViews(base: URL, game: string, following: Following): Observable<GameView> {
  return spectate(base, game, following).pipe(
    map(({ view }) => view),
    distinctUntilChanged((a, b) => a.revision === b.revision && JSON.stringify(a) === JSON.stringify(b)),
    map(view => structuredClone(view)),
  );
}

function messagesOf(
  base: URL,
  game: string,
  asking: () => Pick<Hello, 'follow' | 'after'>,
  { token, onConnection }: Following,
): Observable<ServerMessage> {
  return new Observable(subscriber => {
    const link = new Link(socketOf(base, game), {
      hello: () => ({ type: 'hello', ...asking(), ...(token !== undefined && { token, spectate: true }) }),
      message: message => subscriber.next(message),
      state: onConnection,
      fail: error => subscriber.error(error),
    });
    return () => link.close();
  });
}

/** A live query. It comes over a socket, so that a page may follow more than a browser's six HTTP connections allow. */
export function watchQuery(
  base: URL,
  query: { readonly table: string; readonly filter: object; readonly token: string | undefined },
  onConnection?: (state: ConnectionState) => void,
): Observable<unknown> {
  const hello = { type: 'hello', ...query } as const;
  return new Observable(subscriber => {
    const link = new Link(new URL('api/live/socket', base), {
      hello: () => hello,
      message: message => 'table' in message && subscriber.next(message.table ?? undefined),
      state: onConnection,
      fail: error => subscriber.error(error),
    });
    return () => link.close();
    // Every new connection starts with the answer as it stands, changed or not.
  }).pipe(distinctUntilChanged(Object.is, each => JSON.stringify(each)));
}
