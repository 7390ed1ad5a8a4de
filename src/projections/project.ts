import { scan, type OperatorFunction } from 'rxjs';
import type { Recorded } from '../domain/history.js';
import { damagedHistory, recognise } from '../history/line.js';
import { foldEvent, type Fold } from '../history/fold.js';
import type { GameView, StreamPosition, Projection } from './projection.js';
import { attributed } from './senders.js';

/** A game folded up to some revision. It is cheap to make and to keep: its view is built only when someone looks. */
export interface Snapshot extends StreamPosition {
  readonly projection: Projection;
  readonly state: unknown;
  readonly hash: string;
}

/** How the read side folds a game: for replays, live views, the page and the read models. */
export function snapshotFold(projections: readonly Projection[]): Fold<Snapshot, Projection> {
  return { types: projections, initial, typeOf, evolve };
}

function initial(projection: Projection, { game, at }: Recorded): Snapshot {
  return { projection, state: projection.decider.initial, game, revision: -1, hash: '', createdAt: at, at };
}

function typeOf({ projection }: Snapshot): Projection {
  return projection;
}

function evolve({ projection, state, createdAt }: Snapshot, event: Recorded): Snapshot {
  const { game, revision, hash, at } = event;
  return { projection, state: projection.decider.evolve(state, event), game, revision, hash, createdAt, at };
}

/** The snapshot after one more event. */
export function advance(projections: readonly Projection[], before: Snapshot | undefined, event: Recorded): Snapshot {
  return foldEvent(snapshotFold(projections), before, event);
}

/** Folds a game's events, from revision 0 or from just after a snapshot. It cannot tell history from live. */
export function project(projections: readonly Projection[], from?: Snapshot): OperatorFunction<Recorded, Snapshot> {
  return scan<Recorded, Snapshot, Snapshot | undefined>((before, event) => advance(projections, before, event), from);
}

export function viewOf({ projection, state, game, revision, createdAt, at }: Snapshot): GameView {
  try {
    return projection.view(state, { game, revision, createdAt, at });
  } catch (cause) {
    throw damagedHistory(game, revision, cause);
  }
}

/** An event as a sentence, given the snapshot just before it. */
export function sentenceOf(projections: readonly Projection[], before: Snapshot | undefined, event: Recorded): string {
  const projection = before?.projection ?? recognise(projections, event);
  return attributed(projection.describe(event, before ? before.state : projection.decider.initial), event);
}
