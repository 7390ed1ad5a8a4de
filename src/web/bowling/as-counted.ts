import { of } from 'rxjs';
import type { BowlingView } from '../../projections/bowling/view.js';
import type { CountedLine, MatchResult } from '../../projections/league/view.js';
import { throughOutages } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { useLatest } from '../ui/use-latest.js';
import { useLeagueOf } from './game-in-league.js';

/**
 * A game with the league's figures. The game itself knows no absent or vacancy score, and no newcomer's handicap. What
 * is being bowled stays the game's own, which is ahead of the league's table.
 */
export function asCounted(view: BowlingView, { sides }: MatchResult): BowlingView {
  return withLines(
    view,
    sides.flatMap(side => side.lines),
  );
}

function withLines(view: BowlingView, lines: readonly CountedLine[]): BowlingView {
  const bowlers = view.bowlers.map(bowler => {
    const line = lines.find(each => each.game === view.game && each.line === bowler.name);
    if (!line) return bowler;
    const score = line.kind === 'bowled' || line.kind === 'shared' ? bowler.score : line.score;
    return { ...bowler, score, handicap: Math.max(0, line.handicap), scoreWithHandicap: score + line.handicap };
  });
  return { ...view, bowlers };
}

/** The same outside the league's pages. A game stays as it is if it counts in no league, or until the league answers. */
export function useAsCounted(view: BowlingView): BowlingView {
  const { game } = view;
  const counts = useLeagueOf(game) !== undefined;
  const counted = useLatest(
    () => (counts ? client.live.leagues.linesOf(game).pipe(throughOutages()) : of(undefined)),
    [game, counts],
  ).value;
  return counted ? withLines(view, counted.lines) : view;
}
