import { useEffect, useMemo, useRef } from 'preact/hooks';
import { asyncScheduler, BehaviorSubject, skip, Subject, throttleTime } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import { hasEnded } from '../../domain/history.js';
import { messageOf } from '../../errors/scorebook-error.js';
import type { LeagueTable } from '../../projections/league/view.js';
import type { GameView } from '../../projections/projection.js';
import { tokenToRead } from '../browser/links.js';
import { serverUrl } from '../browser/server.js';
import { stored } from '../browser/stored.js';
import { mostEvents } from '../checker/copy.js';
import type { Result, Task } from '../checker/examine.js';
import { inWorker } from '../checker/in-worker.js';
import { useCurrent } from '../ui/use-latest.js';
import { timesWentBack } from '../ui/went-back.js';
import { copiesInBrowser } from './copies.js';
import { Keeper, type Followed } from './keeper.js';
import { Shelf } from './shelf.js';

/** The least time between two receipts while a game is played, or a league is open. */
const pauseMs = { slow: 1000, fast: 10_000, league: 300_000, alarmedLeague: 10_000 };

export const keeper = new Keeper(
  new Shelf(() => localStorage),
  copiesInBrowser(),
  stored<string | null>('localStorage', 'key', null),
  examineAside,
);
addEventListener('storage', () => keeper.changed());
keeper.trustedKey.subscribe(() => keeper.changed());

/** The game that is being kept. On a display, that is not the one in the address. */
export const onScreen = new BehaviorSubject<string | undefined>(undefined);

/** Whether nothing on the screen is being played, so that a notice would disturb nobody. */
export const isScreenAtRest = new BehaviorSubject(false);

/** The game on the screen when the server was last found to lack what the page had shown. */
export const wentBackIn = new BehaviorSubject<string | undefined>(undefined);
timesWentBack.pipe(skip(1)).subscribe(() => {
  wentBackIn.next(onScreen.value);
  if (onScreen.value) void keeper.check(onScreen.value);
});

/** Draws the component again whenever what is kept changes. */
export function useKeeper(): Keeper {
  useCurrent(keeper.changes);
  return keeper;
}

/** Keeps the receipt and the history of a game that is on the screen. */
export function useKeepingGame(view: GameView, connection: ConnectionState, title: string, slow = false): void {
  const { game, revision, status } = view;
  const subject = { game, title };
  // A fast game's history is fetched once, when play has ended.
  const brief = revision >= mostEvents || (!slow && !hasEnded(status));
  useOnScreen(subject, connection, brief);
  // A new status starts the pause afresh, so that the end of a game is signed at once.
  useThrottled(() => keeper.follow(subject, revision, brief), revision, slow ? pauseMs.slow : pauseMs.fast, [
    game,
    status,
  ]);
  useEffect(() => isScreenAtRest.next(hasEnded(status)), [game, status]);
}

/** The same for a league and its games. */
export function useKeepingLeague(table: Pick<LeagueTable, 'name' | 'stream'>, connection: ConnectionState): void {
  const subject = { game: table.stream, title: table.name, league: table.name };
  useOnScreen(subject, connection);
  useThrottled(() => keeper.follow(subject), table, pauseMs.league, [table.stream]);
  // An import may have brought back what was lost.
  const recheck = async (): Promise<void> => keeper.shelf.get(table.stream)?.alarm && keeper.follow(subject);
  useThrottled(recheck, table, pauseMs.alarmedLeague, [table.stream]);
  useEffect(() => isScreenAtRest.next(true), [table.stream]);
}

function useOnScreen(subject: Followed, connection: ConnectionState, brief = false): void {
  const { game } = subject;
  useEffect(() => {
    onScreen.next(game);
    return () => {
      if (onScreen.value === game) onScreen.next(undefined);
    };
  }, [game]);

  // A server that was away may have come back with another history.
  const wasAway = useRef(false);
  useEffect(() => {
    if (wasAway.current) void keeper.follow(subject, Infinity, brief);
    wasAway.current = connection === 'reconnecting';
  }, [connection]);
}

/** Does the work when `cause` changes, but no oftener than once in `ms` until one of `afresh` does. */
function useThrottled(work: () => Promise<void>, cause: unknown, ms: number, afresh: readonly unknown[]): void {
  const asked = useMemo(() => new Subject<() => Promise<void>>(), afresh);
  useEffect(() => {
    const subscription = asked
      .pipe(throttleTime(ms, asyncScheduler, { leading: true, trailing: true }))
      .subscribe(latest => void latest());
    return () => subscription.unsubscribe();
  }, [asked]);
  useEffect(() => asked.next(work), [asked, cause]);
}

/** In a worker, because hashing a match or verifying a signature takes longer than a frame. */
function examineAside(task: Omit<Task, 'origin'>): Promise<Result> {
  const whole = { ...task, origin: serverUrl, token: tokenToRead(task.game) };
  return inWorker('examine', whole).catch((error: unknown) => ({ failure: messageOf(error) }));
}
