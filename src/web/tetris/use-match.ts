import { useEffect, useState } from 'preact/hooks';
import { animationFrames, BehaviorSubject, combineLatest, distinctUntilChanged, EMPTY } from 'rxjs';
import { map, merge, Observable, of, startWith, Subject, switchMap, timer } from 'rxjs';
import { ScorebookError, type ConnectionState, type Seat } from '../../client/index.js';
import type { Move } from '../../domain/tetris/commands.js';
import { playerNamed, type Match } from '../../domain/tetris/match.js';
import { viewMatch } from '../../projections/tetris/match.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { tellOfEnd } from '../access/link-watch.js';
import { stopReadingWith } from '../browser/links.js';
import { throughOutages } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { dropSeat, tabSeat } from '../browser/tokens.js';
import { useCurrent } from '../ui/use-latest.js';
import { startsAfresh } from '../ui/went-back.js';
import { Pilot } from './pilot.js';
import { formerName } from './removal.js';
import { clockStepMs, spectating } from './spectating.js';

export interface LiveMatch {
  /** With the clock running, and the seat's own stone predicted. */
  readonly view: TetrisView;
  readonly online: readonly string[] | undefined;
  readonly connection: ConnectionState;
  readonly error: unknown;
  /** Tells whether the move did anything. It is there only while a player's socket is open. */
  readonly steer?: (move: Move) => boolean;
}

const refusalShownMs = 5000;

/** A match through a socket of its own: as a player if this tab has a seat, and otherwise as a spectator. */
export function useMatch(first: TetrisView): LiveMatch {
  const held = useCurrent(tabSeat(first.game));
  const [live, setLive] = useState<LiveMatch>({
    view: first,
    online: undefined,
    connection: 'connecting',
    error: undefined,
  });

  useEffect(() => {
    const fail = (error: unknown): void => {
      if (startsAfresh(error)) return;
      if (!(held && error instanceof ScorebookError && error.code.startsWith('access.'))) {
        return setLive(before => ({ ...before, error }));
      }
      if (error.code === 'access.invalid-token') {
        tellOfEnd('link to this seat', error);
        stopReadingWith(held.token);
      }
      dropSeat(first.game, held);
      formerName(first.game).next(held.player);
    };
    const followed: Observable<LiveMatch> = held
      ? seatAt(first.game, held.token).pipe(throughOutages(), switchMap(frames))
      : spectating(first.game).pipe(
          throughOutages(),
          map(seen => ({ ...seen, error: undefined })),
        );
    const subscription = followed.subscribe({ next: setLive, error: fail });
    return () => subscription.unsubscribe();
  }, [first.game, held]);
  return live;
}

function seatAt(game: string, token: string): Observable<Seat<'tetris'>> {
  return new Observable(subscriber => {
    client.play<'tetris'>(game, token).then(
      seat => {
        subscriber.add(() => seat.close());
        subscriber.next(seat);
      },
      (error: unknown) => subscriber.error(error),
    );
  });
}

/** What to draw: looked at in every animation frame and after every move, and passed on when it has changed. */
function frames(seat: Seat<'tetris'>): Observable<LiveMatch> {
  const refusals = new Subject<unknown>();
  const moved = new BehaviorSubject<void>(undefined);
  const pilot = new Pilot(seat, error => {
    // An input that crosses a pause or the end is no news. A limit, or a second tab on this seat, is.
    if (!(error instanceof ScorebookError && /^(tetris\.|socket\.closed)/.test(error.code))) refusals.next(error);
  });
  const refusal = refusals.pipe(
    switchMap(error => merge(of(error), timer(refusalShownMs).pipe(map(() => undefined)))),
    startWith(undefined),
  );

  return combineLatest([seat.folded, seat.online, seat.connection, refusal]).pipe(
    switchMap(([snapshot, online, connection, error]) => {
      const confirmed = snapshot.state as Match;
      if (seat.player !== null && !playerNamed(confirmed, seat.player)) {
        throw new ScorebookError('access.forbidden', 'This seat was given up.');
      }
      const running = connection === 'open' && confirmed.status === 'playing';
      const foresee = (): Match => (running ? pilot.foresee(confirmed) : confirmed);
      const move = (wanted: Move): boolean => {
        const sent = running && pilot.steer(confirmed, wanted);
        if (sent) moved.next();
        return sent;
      };
      const steer = connection === 'open' && seat.player !== null ? move : undefined;
      return merge(moved, running ? animationFrames() : EMPTY).pipe(
        map(foresee),
        distinctUntilChanged(Object.is, match => look(match, seat.player)),
        map(match => ({ view: viewMatch(match, snapshot), online, connection, error, steer })),
      );
    }),
  );
}

function look(match: Match, name: string | null): string {
  const own = name === null ? undefined : playerNamed(match, name);
  return JSON.stringify([Math.floor(match.time / clockStepMs), own?.number, own?.falling]);
}
