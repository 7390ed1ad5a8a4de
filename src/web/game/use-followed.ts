import { useState } from 'preact/hooks';
import { filter, map, type Observable } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { projections } from '../../client/projections.js';
import type { GameView } from '../../projections/projection.js';
import { project, viewOf } from '../../projections/project.js';
import { throughOutages } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { useLatest } from '../ui/use-latest.js';
import { usePresenter } from './presenter.js';

interface Followed<V extends GameView> {
  readonly view: V;
  readonly connection: ConnectionState;
  readonly error: unknown;
}

/** A game live, from the view with which its page opened. */
export function useFollowed<V extends GameView>(first: V): Followed<V> {
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  const { slow } = usePresenter();
  const { game, revision } = first;
  // A fast game's history may be long, and its newest view is all that is wanted here.
  const follow = (): Observable<GameView> =>
    slow
      ? client.events(game, { onConnection }).pipe(
          project(projections),
          filter(snapshot => snapshot.revision >= revision),
          map(viewOf),
        )
      : client.watch(game, { onConnection });
  const { value = first, error } = useLatest(() => (follow() as Observable<V>).pipe(throughOutages()), [game]);
  return { view: value, connection, error };
}
