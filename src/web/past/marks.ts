import type { GameEvent } from '../../games/kinds.js';
import { viewOf, type Snapshot } from '../../projections/project.js';
import type { BowlingView } from '../../projections/bowling/view.js';

export const markKinds = ['scores', 'strike', 'clear', 'top-out', 'connection', 'correction', 'dispute'] as const;
export type MarkKind = (typeof markKinds)[number];

/** A moment worth going to. */
export interface Mark {
  /** In a game, a revision. */
  readonly position: number;
  readonly kind: MarkKind;
}

/** Without `after`, the game is one that a user has defined, whose events may have the same names as these. */
export function markKindOf(event: GameEvent, after: Snapshot | undefined): MarkKind | undefined {
  if (event.type === 'DisputeOpened' || event.type === 'DisputeResolved') return 'dispute';
  if (!after) return undefined;
  switch (event.type) {
    case 'BallRolled': {
      const bowler = (viewOf(after) as BowlingView).bowlers.find(({ name }) => name === event.data.bowler);
      return bowler?.frames.at(-1)?.boxes.at(-1)?.mark === 'X' ? 'strike' : undefined;
    }
    case 'LinesCleared':
      return 'clear';
    case 'PlayerToppedOut':
      return 'top-out';
    case 'PlayerDisconnected':
    case 'PlayerReconnected':
      return 'connection';
    case 'FrameCorrected':
    case 'MatchAwarded':
      return 'correction';
    default:
      return undefined;
  }
}

/** At most one mark for each of so many `slots` along a timeline. The rarer kind wins a slot. */
export function thinMarks(marks: readonly Mark[], last: number, slots: number): Mark[] {
  const kept = new Map<number, Mark>();
  for (const mark of marks) {
    const slot = Math.floor((mark.position * slots) / (last + 1));
    const rival = kept.get(slot);
    if (!rival || markKinds.indexOf(mark.kind) > markKinds.indexOf(rival.kind)) kept.set(slot, mark);
  }
  return [...kept.values()];
}
