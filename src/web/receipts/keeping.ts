import { useEffect, useMemo, useRef } from 'preact/hooks';
import { asyncScheduler, BehaviorSubject, Subject, throttleTime } from 'rxjs';
import type { ConnectionState } from '../../client/index.js';
import type { GameView } from '../../projections/projection.js';
import { useHeading, usePresenter } from '../game/presenter.js';
import { tokenToRead } from '../shell/links.js';
import { serverUrl } from '../shell/server.js';
import { stored } from '../shell/stored.js';
import { useCurrent } from '../ui/use-latest.js';
import type { Result, Task } from './examine.js';
import { Keeper } from './keeper.js';
import { Shelf } from './shelf.js';

/** The least time between two receipts while a game is played. */
const pauseMs = { slow: 1000, fast: 10_000 };

export const keeper = new Keeper(
  new Shelf(() => localStorage),
  stored<string | null>('localStorage', 'key', null),
  examineAside,
);
addEventListener('storage', () => keeper.changed());
keeper.trustedKey.subscribe(() => keeper.changed());

/** The game that is being kept. On a display, that is not the one in the address. */
export const onScreen = new BehaviorSubject<string | undefined>(undefined);

/** Draws the component again whenever what is kept changes. */
export function useKeeper(): Keeper {
  useCurrent(keeper.changes);
  return keeper;
}

/** Keeps the receipt of a game that is on the screen. */
export function useKeeping(view: GameView, connection: ConnectionState): void {
  const { game, revision, status } = view;
  const presenter = usePresenter();
  const [slow, names] = [presenter.slow, presenter.names(view)];
  const { title } = useHeading(view);
  const label = (names.every(name => title.includes(name)) ? title : `${title} · ${names.join(', ')}`).slice(0, 200);
  useEffect(() => {
    onScreen.next(game);
    return () => {
      if (onScreen.value === game) onScreen.next(undefined);
    };
  }, [game]);

  const moves = useMemo(() => new Subject<() => Promise<void>>(), [game]);
  // A new status starts the pause afresh, so that the end of a game is signed at once.
  useEffect(() => {
    const subscription = moves
      .pipe(throttleTime(slow ? pauseMs.slow : pauseMs.fast, asyncScheduler, { leading: true, trailing: true }))
      .subscribe(follow => void follow());
    return () => subscription.unsubscribe();
  }, [moves, status]);
  useEffect(() => moves.next(() => keeper.follow(game, label, revision, !slow)), [moves, revision]);

  // A server that was away may have come back with another history.
  const wasAway = useRef(false);
  useEffect(() => {
    if (wasAway.current) void keeper.follow(game, label);
    wasAway.current = connection === 'reconnecting';
  }, [connection]);
}

/** The trusted key, if it is the one that all the receipts in this text name. Others may be from another server. */
export function keyFor(receipts: string): string | undefined {
  const keys = new Set(Array.from(receipts.matchAll(/"key"\s*:\s*"(\w+)"/g), ([, key]) => key));
  const trusted = keeper.trustedKey.value ?? undefined;
  return keys.size === 1 && keys.has(trusted) ? trusted : undefined;
}

let worker: Worker | undefined;

/** In a worker, because hashing a match or verifying a signature takes longer than a frame. */
function examineAside(task: Omit<Task, 'origin'>): Promise<Result> {
  return new Promise(resolve => {
    const own = (worker ??= new Worker(new URL('examine-worker.ts', import.meta.url), { type: 'module' }));
    const fail = (): void => {
      worker = undefined;
      resolve({ failure: 'The page could not load its checker.' });
    };
    own.addEventListener('error', fail);
    const { port1: answers, port2 } = new MessageChannel();
    answers.addEventListener('message', ({ data }: MessageEvent<Result>) => {
      own.removeEventListener('error', fail);
      answers.close();
      resolve(data);
    });
    answers.start();
    own.postMessage({ ...task, origin: serverUrl, token: tokenToRead(task.game) }, [port2]);
  });
}
