import { lastFrame } from '../../domain/bowling/frame.js';
import { bestOf, contendersOf } from '../../projections/bowling/round.js';
import { hasHandicaps, teamTotals, type BowlingView } from '../../projections/bowling/view.js';
import type { Presenter } from '../game/presenter.js';
import { formatDay, formatNames } from '../ui/wording.js';
import { useAsCounted } from './as-counted.js';
import { BowlingPage } from './bowling-page.js';
import { Scoreboard } from './scoreboard.js';

export const bowling: Presenter<BowlingView> = {
  Page: BowlingPage,
  Board: Scoreboard,
  useAsCounted,
  names: ({ bowlers }) => bowlers.map(({ name }) => name),
  particulars: view => [
    'Bowling',
    view.league,
    view.place,
    formatDay(view.playedOn ?? view.createdAt.slice(0, 10)),
    view.week !== null && `Week ${view.week}`,
    view.gameNumber !== null && `Game ${view.gameNumber}`,
    view.scoring === 'current-frame' && 'Current-frame scoring',
    view.noTap !== null && `${view.noTap}-pin no-tap`,
  ],
  headline,
  icon: 'pin',
  words: { game: 'game', untitled: 'Bowling', tab: 'Scoreboard', host: 'Scorer', disputers: 'The scorer' },
  slow: true,
  frames: lastFrame,
};

/** Teams are ranked if everyone is in one. Otherwise the lines are, as the series ranks them. */
function headline(view: BowlingView): string {
  const teams = view.bowlers.every(({ teamName }) => teamName !== null) ? teamTotals(view) : [];
  const sides: typeof teams = teams.length > 0 ? teams : contendersOf(view);
  if (sides.length === 0) return 'Nobody bowled a whole game';
  const best = bestOf(sides);
  const leaders = best.map(({ name }) => name);
  const wins = teams.length > 0 ? 'win with' : 'wins with';
  const verb = sides.length === 1 ? 'bowled' : leaders.length === 1 ? wins : 'tie on';
  return `${formatNames(leaders)} ${verb} ${best[0]?.scoreWithHandicap}${hasHandicaps(view) ? ', handicap included' : ''}`;
}
