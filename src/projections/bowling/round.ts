import { isUnattended } from '../../domain/bowling/line.js';
import type { Round } from '../series/round.js';
import type { BowlerView, BowlingView } from './view.js';

export function bowlingRound(view: BowlingView): Round {
  const begun = view.bowlers.some(isScored);
  // A line that nobody is there to bowl, and that was given no score, adds nothing: not even its handicap.
  const counted = view.bowlers.filter(bowler => isScored(bowler) || !isUnattended(bowler));
  return {
    begun,
    entrants: view.bowlers.filter(({ replaced }) => replaced.length === 0).map(({ name }) => name),
    lines: counted.map(({ name, replaced, score, scoreWithHandicap, absent, vacant }) => ({
      name,
      sharedWith: replaced,
      score,
      scoreWithHandicap: begun ? scoreWithHandicap : 0,
      isStandIn: absent || vacant,
    })),
    winners: view.status === 'over' ? bestOf(contendersOf(view)).map(({ name }) => name) : [],
  };
}

function isScored({ frames, recordedTotal }: BowlerView): boolean {
  return frames.length > 0 || recordedTotal !== null;
}

/** The lines that can win: not one that was left, and not one that a substitute finished. */
export function contendersOf({ bowlers }: BowlingView): BowlerView[] {
  return bowlers.filter(bowler => !isUnattended(bowler) && bowler.replaced.length === 0);
}

/** A game is won with handicap, and equals share the win. */
export function bestOf<Side extends { readonly scoreWithHandicap: number }>(sides: readonly Side[]): Side[] {
  const best = Math.max(...sides.map(side => side.scoreWithHandicap));
  return sides.filter(side => side.scoreWithHandicap === best);
}
