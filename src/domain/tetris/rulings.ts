import type { Recorded, Status } from '../history.js';
import type { TetrisEvent } from './events.js';

/** To whom an official has given a round or a set, and why. */
export interface Ruling {
  readonly player: string;
  readonly by: string;
  readonly reason: string;
  /** When it was recorded. Of several rulings on one set, the latest stands. */
  readonly at?: string;
  /** The round was unfinished, and went with the set. */
  readonly withSet?: boolean;
}

/** The rulings of one match that stand. */
export interface Rulings {
  readonly round: Ruling | null;
  readonly set: Ruling | null;
}

/**
 * A ruling replaces the match's earlier one, so a mistake is mended by ruling again. Giving the set away leaves a round
 * that was over already with its winner.
 */
export function rulingsAfter(
  { status, rulings }: { readonly status: Status; readonly rulings: Rulings },
  { data, at }: Extract<TetrisEvent, { type: 'MatchAwarded' }> & Partial<Pick<Recorded, 'at'>>,
): Rulings {
  const { set, ...given } = data;
  const ruling = { ...given, ...(at !== undefined && { at }) };
  if (!set) return { round: ruling, set: null };
  const endsRound = status !== 'over' || rulings.round?.withSet === true;
  return { round: endsRound ? { ...ruling, withSet: true } : rulings.round, set: ruling };
}
