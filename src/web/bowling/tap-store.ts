import { BehaviorSubject } from 'rxjs';
import { newCommandId } from '../../client/http.js';
import { parseObject } from '../../io/json.js';
import { storagePrefix } from '../browser/base-path.js';
import { heldUp, isEntered, sameLine, takesBack, type FrameChange, type Tap } from './taps.js';

// Each tap has a key of its own. With one list for all, two tabs that wrote at once would lose a ball.
const prefix = `${storagePrefix}tap.`;

/** This browser's taps, for every game, in the order in which they are to be sent. They outlive the page. */
export const taps = new BehaviorSubject<readonly Tap[]>([]);

export function restoreTaps(): void {
  inStorage(storage => {
    for (const key of Object.keys(storage)) read(key, storage.getItem(key));
  });
  addEventListener('storage', ({ key, newValue }) => key && read(key, newValue));
  dropTaps(taps.value.filter(isEntered));
}

export function addTap(game: string, change: FrameChange & Pick<Tap, 'late'>): void {
  const line = { game, bowler: change.bowler };
  const held = heldUp(taps.value).filter(tap => sameLine(tap, line));
  const latest = taps.value.findLast(tap => sameLine(tap, line) && !held.includes(tap));
  // A slip that never left the browser need not be in the history.
  if (latest && !latest.sent && takesBack(change, latest)) return dropTaps([latest]);

  saveTap({ ...change, game, id: newCommandId(), order: nextOrder() });
  // It may be the ball for lack of which they were refused.
  retryTaps(held);
}

/** Puts them at the end of the queue. */
export function retryTaps(held: readonly Tap[]): void {
  const first = nextOrder();
  // The last goes first, so that the refused one holds up the rest until all are in place.
  for (const [index, tap] of [...held.entries()].toReversed()) {
    saveTap({ ...tap, order: first + index, answer: undefined });
  }
}

export function saveTap(tap: Tap): void {
  inStorage(storage => storage.setItem(prefix + tap.id, JSON.stringify(tap)));
  publish([tap.id], tap);
}

export function dropTaps(dropped: readonly Tap[]): void {
  if (dropped.length === 0) return;
  inStorage(storage => dropped.forEach(({ id }) => storage.removeItem(prefix + id)));
  publish(dropped.map(({ id }) => id));
}

function nextOrder(): number {
  return (taps.value.at(-1)?.order ?? 0) + 1;
}

function read(key: string, json: string | null): void {
  if (key.startsWith(prefix)) publish([key.slice(prefix.length)], parseObject(json ?? '') as Tap | undefined);
}

function publish(gone: readonly string[], added?: Tap): void {
  const kept = taps.value.filter(({ id }) => !gone.includes(id));
  taps.next(added ? [...kept, added].sort((a, b) => a.order - b.order) : kept);
}

function inStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Storage is full or switched off, so taps last as long as the page.
  }
}
