// When the games' results changed, which is where a timeline of the standings stops.
import type { BowlingEvent } from '../domain/bowling/events.js';
import type { Recorded } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import type { BowlingView } from './bowling/view.js';
import { count } from './count.js';
import type { Moment } from './moments.js';
import type { TetrisView } from './tetris/view.js';

type GameEvent = Recorded<BowlingEvent> | Recorded<TetrisEvent>;

/** One game's last ball or its end, and what has been ruled since. */
export interface Ending {
  readonly at: string | null;
  readonly rulings: readonly Ruling[];
}

interface Ruling {
  readonly at: string;
  readonly type: GameEvent['type'];
  readonly by: string | undefined;
  readonly reason: string;
}

/** So many games finished, and so many rulings changed a result, between two times. */
export interface ResultChange extends Pick<Moment, 'startedAt' | 'at'> {
  readonly finished: number;
  readonly rulings: number;
  /** Of the first of them. */
  readonly sentence: string;
}

export const noEnding: Ending = { at: null, rulings: [] };

const verbs: Partial<Record<GameEvent['type'], string>> = {
  GameAbandoned: 'voids',
  GameReinstated: 'reinstates',
  MatchAwarded: 'awards',
};
const mostNamed = 3;
const [minute, hour, day] = [60_000, 3_600_000, 86_400_000];
/** What falls within one such span is one stop. The shortest that leaves few enough is taken. */
const spansMs = [1000, minute, hour, day, 7 * day, 30 * day, 365 * day];

export function evolveEnding(ending: Ending, { type, data, at }: GameEvent): Ending {
  if (type === 'DisputeOpened' || type === 'DisputeResolved') return ending;
  const { by, reason } = data as { readonly by?: string; readonly reason?: string };
  const isScoring = type === 'BallRolled' || (type === 'TotalRecorded' && reason === undefined);
  if (isScoring || type === 'MatchEnded') return { at, rulings: noEnding.rulings };
  if (reason === undefined || ending.at === null || at === ending.at) return ending;
  return { ...ending, rulings: [...ending.rulings, { at, type, by, reason }] };
}

/** Nothing for a game that goes on, or that was abandoned before its end. */
export function resultChangesOf(view: BowlingView | TetrisView, { at, rulings }: Ending): ResultChange[] {
  const people = view.kind === 'bowling' ? view.bowlers : view.players;
  const hasEnded = view.kind === 'tetris' || view.bowlers.every(({ gameOver }) => gameOver);
  if (at === null || !hasEnded) return [];
  const names = people.slice(0, mostNamed).map(({ name }) => name);
  const others = people.length > mostNamed ? ` and ${count(people.length - mostNamed, 'other')}` : '';
  const game = `${view.kind === 'bowling' ? 'game' : 'match'} of ${names.join(', ')}${others}`;
  const ruled = rulings.map(({ at: time, type, by, reason }): ResultChange => {
    const sentence = `${by || 'An official'} ${verbs[type] ?? 'corrects'} the ${game}: ${reason}`;
    return { startedAt: time, at: time, finished: 0, rulings: 1, sentence };
  });
  return [{ startedAt: at, at, finished: 1, rulings: 0, sentence: `The ${game} ends.` }, ...ruled];
}

/** Joins neighbouring changes until about so many are left, the oldest first. The latest rulings stay on their own. */
export function thinned(changes: readonly ResultChange[], most: number): ResultChange[] {
  const inOrder = changes.toSorted((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
  const apart = new Set(inOrder.filter(({ finished }) => finished === 0).slice(-most / 4));
  const timed = inOrder.map(change => ({ change, time: Date.parse(change.at), isApart: apart.has(change) }));
  let stops: ResultChange[] = [];
  for (const span of spansMs) {
    stops = [];
    for (const [index, { change, time, isApart }] of timed.entries()) {
      const [earlier, stop] = [timed[index - 1], stops.at(-1)];
      const isNear =
        earlier && !isApart && !earlier.isApart && Math.floor(earlier.time / span) === Math.floor(time / span);
      if (stop && (isNear || earlier?.time === time)) stops[stops.length - 1] = joined(stop, change);
      else stops.push(change);
    }
    if (stops.length <= most) break;
  }
  return stops;
}

function joined(first: ResultChange, { at, finished, rulings }: ResultChange): ResultChange {
  return { ...first, at, finished: first.finished + finished, rulings: first.rulings + rulings };
}

export function momentOf({ startedAt, at, finished, rulings, sentence }: ResultChange): Moment {
  const kind = rulings > 0 ? 'correction' : 'scores';
  if (finished + rulings === 1) return { startedAt, at, kind, sentence };
  const parts = [finished > 0 && count(finished, 'finished game'), rulings > 0 && count(rulings, 'correction')];
  return { startedAt, at, kind, sentence: `${parts.filter(Boolean).join(' and ')}.` };
}
