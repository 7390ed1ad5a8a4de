import { distinctUntilChanged, Observable } from 'rxjs';
import type { ConnectionState, Following } from '../book/book.js';
import { pathWith } from '../runtime/wire.js';
import { Link } from './link.js';
import type { Hello } from './messages.js';

export function socketOf(base: URL, game: string): URL {
  return new URL(pathWith('./api/games/:game/socket', { game }), base);
}

/** A game's views or events after a revision. Each new connection goes on from the last that came. */
export function followGame<Item extends { readonly revision: number }>(
  base: URL,
  game: string,
  follow: Hello['follow'],
  from: number,
  { token, onConnection }: Following,
): Observable<Item> {
  return new Observable<Item>(subscriber => {
    let after = from;
    const link = new Link(socketOf(base, game), {
      hello: () => ({ type: 'hello', follow, after, ...(token !== undefined && { token, spectate: true }) }),
      message(message) {
        const views = follow === 'views' && 'view' in message ? [message.view] : [];
        for (const item of message.type === 'events' ? message.events : views) {
          if (item.revision <= after) continue;
          after = item.revision;
          subscriber.next(item as object as Item);
        }
      },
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
