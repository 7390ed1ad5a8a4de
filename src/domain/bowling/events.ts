import { eventTypes } from '../decider.js';
import { officialEvents, type OfficialEvent } from '../officials.js';
import type { AdmitBowler, Details, Entrant, ReplaceBowler, Signed, WithdrawBowler } from './commands.js';
import type { Ball } from './frame.js';
import type { Bowler, BowlingSettings } from './settings.js';

/** A total as it was written down, right or wrong. */
export interface WrittenTotal {
  readonly total: number;
  readonly totals?: readonly (number | null)[];
}

/** These are recorded only where they were given, so that a game started without them is decided as it always was. */
type LeagueDetails = 'week' | 'set' | 'match';

interface Start extends Omit<BowlingSettings, LeagueDetails>, Partial<Pick<BowlingSettings, LeagueDetails>> {
  readonly bowlers: readonly (Bowler & Entrant)[];
}

interface InFrame {
  readonly bowler: string;
  readonly frame: number;
}

interface FrameCorrection extends InFrame {
  readonly was: readonly Ball[];
  readonly balls: readonly Ball[];
  readonly reason: string;
  readonly by: string;
}

interface Total extends WrittenTotal {
  readonly bowler: string;
  readonly reason?: string;
  readonly by?: string;
}

/** `was` and `now` hold the fields that changed, and no others. */
interface Amendment extends Signed {
  /** By the name that they had before. */
  readonly bowler?: string;
  readonly was: Details;
  readonly now: Details;
  readonly thisGameOnly?: boolean;
}

export type BowlingEvent =
  | { readonly type: 'BowlingStarted'; readonly data: Start }
  | { readonly type: 'BallRolled'; readonly data: InFrame & Ball }
  | { readonly type: 'FrameCorrected'; readonly data: FrameCorrection }
  | { readonly type: 'TotalRecorded'; readonly data: Total }
  | { readonly type: 'BowlerWithdrawn'; readonly data: Omit<WithdrawBowler, 'type'> }
  | { readonly type: 'BowlerAdmitted'; readonly data: Omit<AdmitBowler, 'type'> }
  | { readonly type: 'BowlerReplaced'; readonly data: Omit<ReplaceBowler, 'type'> }
  | { readonly type: 'GameAmended'; readonly data: Amendment }
  | { readonly type: 'GameReinstated'; readonly data: Signed }
  | OfficialEvent;

export const bowlingEvents = eventTypes<BowlingEvent>({
  BowlingStarted: true,
  BallRolled: true,
  FrameCorrected: true,
  TotalRecorded: true,
  BowlerWithdrawn: true,
  BowlerAdmitted: true,
  BowlerReplaced: true,
  GameAmended: true,
  GameReinstated: true,
  ...officialEvents,
});
