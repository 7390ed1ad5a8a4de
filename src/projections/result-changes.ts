// When the games' results changed, which is where a timeline of the standings stops.
import type { BowlingEvent } from '../domain/bowling/events.js';
import { evolve, initial, statusOf, type BowlingState } from '../domain/bowling/state.js';
import type { Recorded } from '../domain/history.js';
import type { TetrisEvent } from '../domain/tetris/events.js';
import type { BowlingView } from './bowling/view.js';
import { count } from './count.js';
import type { Moment } from './moments.js';
import type { TetrisView } from './tetris/view.js';

type GameEvent = Recorded<BowlingEvent> | Recorded<TetrisEvent>;

/** Each time that one game's result came to count, changed, or ceased to count. */
export interface Ending {
  /** No event says that a game of bowling is over, so its state is followed. It is null in Tetris. */
  readonly bowling: BowlingState | null;
  readonly isOver: boolean;
  readonly steps: readonly Step[];
}

interface Step {
  readonly at: string;
  readonly verb: 'ends' | 'ends again' | 'corrects' | 'reopens' | 'voids' | 'reinstates' | 'awards';
  readonly by: string | undefined;
  readonly reason: string | undefined;
}

/** So many games finished, and so many rulings changed a result, between two times. */
export interface ResultChange extends Pick<Moment, 'startedAt' | 'at'> {
  readonly finished: number;
  readonly rulings: number;
  /** Of the first of them. */
  readonly sentence: string;
}

export const noEnding: Ending = { bowling: null, isOver: false, steps: [] };

const verbs: Partial<Record<GameEvent['type'], Step['verb']>> = {
  GameAbandoned: 'voids',
  GameReinstated: 'reinstates',
  MatchAwarded: 'awards',
};
const mostNamed = 3;
const [minute, hour, day] = [60_000, 3_600_000, 86_400_000];
/** What falls within one such span is one stop. The shortest that leaves few enough is taken. */
const spansMs = [1000, minute, hour, day, 7 * day, 30 * day, 365 * day];

export function evolveEnding(ending: Ending, event: GameEvent): Ending {
  const { type, at } = event;
  const before = type === 'BowlingStarted' ? initial : ending.bowling;
  const bowling = before && evolve(before, event as BowlingEvent);
  const isOver = bowling
    ? statusOf(bowling) === 'over'
    : type === 'MatchEnded' || (ending.isOver && type !== 'GameAbandoned');
  if (!isOver && !ending.isOver) return { bowling, isOver, steps: ending.steps };

  const last = ending.steps.at(-1);
  // Nobody can have seen a result that lasted less than a millisecond.
  if (last?.verb === 'ends' && last.at === at) return { bowling, isOver, steps: isOver ? ending.steps : [] };
  const { by, reason } = event.data as { readonly by?: string; readonly reason?: string };
  const verb = verbOf(type, ending, isOver);
  const isNoRuling = verb === 'corrects' && (reason === undefined || type === 'DisputeOpened');
  return { bowling, isOver, steps: isNoRuling ? ending.steps : [...ending.steps, { at, verb, by, reason }] };
}

function verbOf(type: GameEvent['type'], { isOver: wasOver, steps }: Ending, isOver: boolean): Step['verb'] {
  if (steps.length === 0) return 'ends';
  if (!wasOver) return verbs[type] ?? 'ends again';
  return verbs[type] ?? (isOver ? 'corrects' : 'reopens');
}

/** Nothing for a game that has never ended. Only its first end counts as a finished game. */
export function resultChangesOf(view: BowlingView | TetrisView, { steps }: Ending): ResultChange[] {
  const people = view.kind === 'bowling' ? view.bowlers : view.players;
  const names = people.slice(0, mostNamed).map(({ name }) => name);
  const others = people.length > mostNamed ? ` and ${count(people.length - mostNamed, 'other')}` : '';
  const game = `${view.kind === 'bowling' ? 'game' : 'match'} of ${names.join(', ')}${others}`;
  return steps.map(step => {
    const finished = Number(step.verb === 'ends');
    return { startedAt: step.at, at: step.at, finished, rulings: 1 - finished, sentence: describeStep(step, game) };
  });
}

function describeStep({ verb, by, reason }: Step, game: string): string {
  if (verb === 'ends' || verb === 'ends again') return `The ${game} ${verb}.`;
  // Only a ball on a line that had just a total changes a result with no reason.
  return reason === undefined ? `The ${game} is reopened.` : `${by || 'An official'} ${verb} the ${game}: ${reason}`;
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
