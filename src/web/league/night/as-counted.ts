import type { BowlingView } from '../../../projections/bowling/view.js';
import type { MatchResult } from '../../../projections/league/view.js';

/**
 * A game with the league's figures. The game itself knows no absent or vacancy score, and no newcomer's handicap. What
 * is being bowled stays the game's own, which is ahead of the league's table.
 */
export function asCounted(view: BowlingView, { sides }: MatchResult): BowlingView {
  const lines = sides.flatMap(side => side.lines).filter(({ game }) => game === view.game);
  const bowlers = view.bowlers.map(bowler => {
    const line = lines.find(each => each.line === bowler.name);
    if (!line) return bowler;
    const score = line.kind === 'bowled' || line.kind === 'shared' ? bowler.score : line.score;
    return { ...bowler, score, handicap: Math.max(0, line.handicap), scoreWithHandicap: score + line.handicap };
  });
  return { ...view, bowlers };
}
