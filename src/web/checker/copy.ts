import type { JointReceipt } from '../../audit/report.js';
import type { Page } from '../../history/line.js';

/** The histories of one game or league, as this browser last checked them. */
export interface Copy {
  readonly histories: ReadonlyMap<string, Page>;
  /** A league's receipt for all its games, which is too long for the shelf. */
  readonly receipt?: JointReceipt;
}

/** Of a longer game only the receipt is kept. Of a league, its latest games up to this many events. */
export const mostEvents = 20_000;
