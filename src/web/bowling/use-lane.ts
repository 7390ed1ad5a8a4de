import { useState } from 'preact/hooks';
import { filter, retry, throwError, timer } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { projections } from '../../client/projections.js';
import { isTransient, pauseAfter } from '../../client/retry.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import type { BowlingView } from '../../projections/bowling/view.js';
import { project, viewOf, type Snapshot } from '../../projections/project.js';
import { client } from '../browser/server.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';
import { taps } from './tap-store.js';
import { heldUp, isEntered, predict, type Tap } from './taps.js';

/** A game as its scorer sees it: what the server has confirmed, with this browser's taps on top. */
export interface Lane {
  readonly confirmed: Snapshot;
  readonly state: BowlingState;
  readonly view: BowlingView;
  readonly pending: readonly Tap[];
  /** Taps that the confirmed game now shows. */
  readonly entered: readonly Tap[];
  /** Taps that were refused, and those that they hold up. */
  readonly held: readonly Tap[];
}

export function laneOf(confirmed: Snapshot, all: readonly Tap[]): Lane {
  // An answer can overtake the events that it is about. It counts once they are here, so that the pad never jumps back.
  const own = all
    .filter(({ game }) => game === confirmed.game)
    .map(tap => (tap.answer && tap.answer.revision > confirmed.revision ? { ...tap, answer: undefined } : tap));
  const held = heldUp(own);
  const pending = own.filter(tap => !tap.answer && !held.includes(tap));
  const state = predict(confirmed.state as BowlingState, pending);
  const view = viewOf({ ...confirmed, state }) as BowlingView;
  return { confirmed, state, view, pending, entered: own.filter(isEntered), held };
}

interface Live {
  readonly followed: { readonly view: BowlingView; readonly connection: ConnectionState; readonly error: unknown };
  /** It is there once the game's history has come. */
  readonly lane: Lane | undefined;
}

export function useLane(first: BowlingView): Live {
  const [connection, onConnection] = useState<ConnectionState>('connecting');
  const { value: confirmed, error } = useLatest(
    () =>
      client.events(first.game, { onConnection }).pipe(
        project(projections),
        filter(({ revision }) => revision >= first.revision),
        // A socket that has never been open gives up, but a scorer needs the pad as soon as the wifi allows.
        retry({
          delay: (failure: unknown, count) => {
            if (!isTransient(failure)) return throwError(() => failure);
            onConnection('reconnecting');
            return timer(pauseAfter(count));
          },
        }),
      ),
    [first.game],
  );
  const all = useCurrent(taps);
  const view = confirmed ? (viewOf(confirmed) as BowlingView) : first;
  return { followed: { view, connection, error }, lane: confirmed && laneOf(confirmed, all) };
}
