import { defer, distinctUntilChanged, mergeMap, Observable } from 'rxjs';
import type { ConnectionState, Following } from '../book/book.js';
import type { Recorded } from '../domain/history.js';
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

/** A game's views. Each new connection starts with the game as it stands, even if a restore has taken it back. */
export function followViews(base: URL, game: string, following: Following): Observable<GameView> {
  return messagesOf(base, game, () => ({ follow: 'views' }), following).pipe(
    mergeMap(message => ('view' in message ? [message.view] : [])),
    distinctUntilChanged((a, b) => a.revision === b.revision && JSON.stringify(a) === JSON.stringify(b)),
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
