import { count } from '../../projections/count.js';
import { leadersOf } from '../../projections/tetris/round.js';
import { describeWinners } from '../../projections/tetris/sentences.js';
import { formatClock, formatRaceTime } from '../../projections/durations.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import type { Presenter } from '../game/presenter.js';
import { capitalised, formatNumber } from '../ui/wording.js';
import { Gallery } from './gallery.js';
import { Invitation } from './invitation.js';
import { MatchPage } from './match-page.js';

export const tetris: Presenter<TetrisView> = {
  Page: MatchPage,
  Board: Gallery,
  Waiting: Invitation,
  names: ({ players }) => players.map(({ name }) => name),
  particulars: view => [
    `${capitalised(view.rules)} Tetris`,
    view.league,
    view.place,
    view.firstTo !== null && `First to ${view.firstTo}`,
    view.lineGoal !== null && `Race to ${count(view.lineGoal, 'line')}`,
    view.level !== null && view.level > 1 && `From level ${view.level}`,
    view.garbage && 'Garbage',
    view.timeLimitMs !== null && `${formatClock(view.timeLimitMs)} limit`,
  ],
  headline(view) {
    const { players, lineGoal, rulings, absent } = view;
    const [only] = players;
    const leaders = leadersOf(view);
    if (rulings.round) return `${rulings.round.player} wins by a ruling`;
    if (!only || leaders.length > 0) return describeWinners(leaders);
    if (absent.length > 0) return `${only.name} played alone, so nobody wins`;
    if (lineGoal === null) return `${only.name} scored ${formatNumber(only.score)}`;
    const goal = count(lineGoal, 'line');
    const cleared =
      only.finishedMs === null ? `${only.lines} of ${goal}` : `${goal} in ${formatRaceTime(only.finishedMs)}`;
    return `${only.name} cleared ${cleared}`;
  },
  icon: 'stone',
  words: { game: 'match', untitled: 'Tetris match', tab: 'Match', host: 'Host', disputers: 'A player, the host' },
};
