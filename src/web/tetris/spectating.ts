import { animationFrames, combineLatest, defer, distinctUntilChanged, map, of, startWith, switchMap } from 'rxjs';
import { BehaviorSubject, type Observable } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { spectate, type Sight } from '../../client/live.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { usualToken } from '../browser/links.js';
import { serverUrl } from '../browser/server.js';

/** The displayed clock needs no finer steps. */
export const clockStepMs = 100;
/** A view's time trails the clock a little. If it trails by more, the server has stood still. */
const mostTrailMs = 1500;

interface Spectated {
  readonly view: TetrisView;
  readonly online: readonly string[];
  readonly connection: ConnectionState;
}

/** A match as a spectator sees it: the server's views, with the clock running on between them. */
export function spectating(game: string): Observable<Spectated> {
  return defer(() => {
    const states = new BehaviorSubject<ConnectionState>('connecting');
    const following = { token: usualToken(), onConnection: (state: ConnectionState) => states.next(state) };
    const clock = new PlayedClock();
    const sights = spectate(new URL(serverUrl), game, following).pipe(map(sight => clock.setBy(sight)));
    return combineLatest([sights, states]).pipe(
      switchMap(([{ view: seen, online }, connection]) => {
        const view = seen as TetrisView;
        if (connection !== 'open' || view.status !== 'playing') return of({ view, online, connection });
        return animationFrames().pipe(
          startWith(undefined),
          map(() => clock.now()),
          distinctUntilChanged(Object.is, time => Math.floor(time / clockStepMs)),
          map(time => ({ view: atTime(view, time), online, connection })),
        );
      }),
    );
  });
}

class PlayedClock {
  #offset = 0;
  #view: TetrisView | undefined;

  now(): number {
    return Math.round(performance.now() + this.#offset);
  }

  setBy(sight: Sight): Sight {
    const [view, before] = [sight.view as TetrisView, this.#view];
    const trailMs = this.now() - view.time;
    const isOff = view !== before && (before?.status !== 'playing' || trailMs < 0 || trailMs > mostTrailMs);
    if (sight.time !== undefined || isOff) this.#offset = (sight.time ?? view.time) - performance.now();
    this.#view = view;
    return sight;
  }
}

function atTime(view: TetrisView, time: number): TetrisView {
  const beginsAt = view.time + view.startsInMs - view.playedMs;
  const playedMs = Math.max(0, time - beginsAt);
  const timeLeftMs = view.timeLimitMs === null ? null : Math.max(0, view.timeLimitMs - playedMs);
  return { ...view, time, playedMs, timeLeftMs, startsInMs: Math.max(0, beginsAt - time) };
}
