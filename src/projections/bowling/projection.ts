import { bowling } from '../../domain/bowling/decider.js';
import { bowlingEvents, type BowlingEvent } from '../../domain/bowling/events.js';
import type { BowlingState } from '../../domain/bowling/state.js';
import type { Recorded } from '../../domain/history.js';
import { begins } from '../../history/line.js';
import { foldEvents, observed } from '../../history/fold.js';
import { snapshotFold } from '../project.js';
import type { Projection } from '../projection.js';
import { viewScoreboard } from './scoreboard.js';
import { describeBowling } from './sentences.js';

const common = {
  category: 'game',
  kind: 'bowling',
  opener: 'StartBowling',
  firstEvent: 'BowlingStarted',
  eventTypes: bowlingEvents,
  view: viewScoreboard,
  describe: describeBowling,
} as const;

/** What replays bowling under each version of its rules, the newest first. A browser loads no more than this. */
export const bowlingProjections = [{ ...common, rulesVersion: 1, decider: bowling }] satisfies Projection[];

export function beginsBowling(first: Recorded | undefined): first is Recorded {
  return first !== undefined && begins(first, common);
}

/** Folds a bowling game from revision 0, and shows each event to `observe`, with the states before and after it. */
export function foldBowling(
  events: readonly Recorded[],
  observe: (event: Recorded<BowlingEvent>, before: BowlingState, after: BowlingState) => void,
): BowlingState {
  const fold = observed(snapshotFold(bowlingProjections), (event, before, after) =>
    observe(event as Recorded<BowlingEvent>, before.state as BowlingState, after.state as BowlingState),
  );
  return (foldEvents(fold, events)?.state ?? bowling.initial) as BowlingState;
}
