// Finds what an edited event was. A hash cannot be read backwards, but a ball has only eleven values to try.
import type { Recorded } from '../domain/history.js';
import { canonical, sha256 } from '../history/chain.js';
import type { Pin } from './report.js';

/** How many more hashes may be tried. A file's games share one, so that a file of forgeries cannot hold a server up. */
export interface Patience {
  hashes: number;
}

/** Other events in place of some of a history's, by revision. */
export type Patch = ReadonlyMap<number, Recorded>;

export const newPatience = (): Patience => ({ hashes: 300_000 });

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);

/** The figure that is worth forging in each type of event, and the values that it is likely to have had. */
export const figures: ReadonlyMap<string, { readonly field: string; readonly values: readonly number[] }> = new Map([
  ['BallRolled', { field: 'pins', values: range(0, 10) }],
  ['TotalRecorded', { field: 'total', values: range(0, 300) }],
  ['BowlerWithdrawn', { field: 'total', values: range(0, 300) }],
  ['PointsAdjusted', { field: 'points', values: range(-200, 200).map(quarters => quarters / 4) }],
]);

/**
 * The one change with which `events` come to the hash that was pinned, if trying finds it. `first` is tried before
 * any guess. What it returns is proved by the hash.
 */
export function restore(
  events: readonly Recorded[],
  pin: Pick<Pin, 'revision' | 'hash'>,
  patience: Patience,
  first?: Patch,
): Patch | undefined {
  const texts: string[] = [];
  function fits(patch: Patch): boolean {
    const from = Math.min(...patch.keys());
    let hash = events[from - 1]?.hash ?? '';
    for (let revision = from; revision <= pin.revision; revision++) {
      const patched = patch.get(revision);
      hash = sha256(hash + (patched ? unsealed(patched) : (texts[revision] ??= unsealed(events[revision]))));
    }
    // Writing an event out costs several times what hashing it does.
    patience.hashes -= pin.revision - from + 5;
    return hash === pin.hash;
  }

  if (first?.size && fits(first)) return first;
  for (const event of events.slice(0, pin.revision + 1).toReversed()) {
    const figure = figures.get(event.type);
    if (!figure || !(figure.field in event.data)) continue;
    for (const value of figure.values) {
      if (patience.hashes <= 0) return undefined;
      const patch = withFigure(events, event, figure.field, value);
      if (fits(patch)) return patch;
    }
  }
  return undefined;
}

export function patched(events: readonly Recorded[], patch: Patch): Recorded[] {
  return events.map((event, revision) => patch.get(revision) ?? event);
}

function unsealed(event: Recorded | undefined): string {
  return canonical({ ...event, hash: undefined });
}

/** Puts a value wherever the history repeats that figure, since a forger may have changed any of those places. */
function withFigure(events: readonly Recorded[], event: Recorded, field: string, value: number): Patch {
  const patch = new Map<number, Recorded>([[event.revision, { ...event, data: { ...event.data, [field]: value } }]]);
  function amendCommand(revision: number, key: string, change: (old: unknown) => unknown): void {
    const each = patch.get(revision) ?? events[revision];
    const old = each?.command && fieldOf(each.command.body, key);
    if (!each?.command || old === undefined) return;
    patch.set(revision, { ...each, command: { ...each.command, body: { ...each.command.body, [key]: change(old) } } });
  }

  let head = event.revision;
  while (head > 0 && !events[head]?.command) head -= 1;
  amendCommand(head, field, () => value);
  if (event.type !== 'BallRolled') return patch;

  // A whole frame is one command. A ball that is tied to its place repeats the balls before it.
  amendCommand(head, 'balls', balls => withPins(balls, event.revision - head, value));
  const isInFrame = ({ type, data }: Recorded): boolean =>
    type === 'BallRolled' && ['bowler', 'frame'].every(key => fieldOf(data, key) === fieldOf(event.data, key));
  const frame = events.slice(Math.max(0, event.revision - 2), event.revision + 3).filter(isInFrame);
  const place = frame.indexOf(event);
  for (const later of frame.slice(place + 1)) amendCommand(later.revision, 'was', was => withPins(was, place, value));
  return patch;
}

function withPins(balls: unknown, place: number, pins: number): unknown {
  if (!Array.isArray(balls)) return balls;
  return balls.map((ball: unknown, index) => {
    if (index !== place) return ball;
    if (typeof ball !== 'object' || ball === null) return pins;
    return 'pins' in ball ? { ...ball, pins } : ball;
  });
}

export function fieldOf(object: object, key: string): unknown {
  return (object as Readonly<Record<string, unknown>>)[key];
}
