import { of } from 'rxjs';
import type { BowlingView } from '../../../projections/bowling/view.js';
import type { MatchResult } from '../../../projections/league/view.js';
import { heldLinks } from '../../shell/links.js';
import { throughOutages } from '../../shell/patience.js';
import { accessMode, client } from '../../shell/server.js';
import { useCurrent, useLatest } from '../../ui/use-latest.js';
import { useLeagueOf } from '../game-in-league.js';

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

/** The same outside the league's pages. A game stays as it is if it counts in no league, or until the league answers. */
export function useAsCounted(view: BowlingView): BowlingView {
  const { name, week } = useLeagueOf(view.game) ?? {};
  const team = view.bowlers.find(({ teamName }) => teamName)?.teamName ?? undefined;
  // On a private server, a game's link does not read its league.
  const mayRead = useCurrent(heldLinks).length > 0 || accessMode.value !== 'private';
  const table = useLatest(
    () => (name && mayRead ? client.watchLeague(name, { week, team }).pipe(throughOutages()) : of(undefined)),
    [name, week, team, mayRead],
  ).value;
  const match = table?.matches.find(({ sides }) =>
    sides.some(({ lines }) => lines.some(({ game }) => game === view.game)),
  );
  return match ? asCounted(view, match) : view;
}
