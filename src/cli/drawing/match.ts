import { slicesOf } from '../../concurrency/slices.js';
import { count } from '../../projections/count.js';
import { leadersOf } from '../../projections/tetris/round.js';
import { describeRulings, describeWinners } from '../../projections/tetris/sentences.js';
import { formatClock, formatRaceTime } from '../../projections/durations.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import type { Size } from './blocks.js';
import { drawField, fieldWidth } from './field.js';
import { besideEachOther, shorten, table, wrap } from './layout.js';
import type { Style } from './style.js';

const gap = '  ';
const endings = {
  'all-out': 'everyone is out',
  'last-standing': 'one is left standing',
  'time-limit': 'time is up',
  'line-goal': 'the race is over',
  awarded: 'a ruling ended it',
};

/** The fields side by side, as many to a row as fit, and then the score list. */
export function drawMatch(view: TetrisView, style: Style): string[] {
  const size = sizeFor(view, style);
  const fields = view.players.map(player => drawField(view, player, size, style));
  const across = Math.max(1, fieldsAcross(view, size, style));
  const lines = [...slicesOf(fields, across)].flatMap(row => besideEachOther(row, gap));
  const state = [describeState(view), ...describeRulings(view.rulings)];
  return [...lines, ...scoreList(view, style), ...state.flatMap(sentence => wrap(sentence, style.columns))];
}

/** Large, unless that would part a pair of rivals, or push a field off the screen. */
function sizeFor(view: TetrisView, style: Style): Size {
  const across = fieldsAcross(view, 'large', style);
  const height = 1 + Math.ceil(view.players.length / across) * (view.visibleRows + 2);
  return across >= Math.min(2, view.players.length) && height <= style.rows ? 'large' : 'small';
}

function fieldsAcross(view: TetrisView, size: Size, { columns }: Style): number {
  return Math.floor((columns + gap.length) / (fieldWidth(view, size) + gap.length));
}

function scoreList({ players, garbage }: TetrisView, style: Style): string[] {
  return table<PlayerView>(
    players.toSorted((a, b) => a.rank - b.rank),
    [
      { heading: '#', cell: player => player.rank, align: 'right' },
      { heading: 'Player', cell: player => shorten(player.name, Math.max(10, style.columns - 60)) },
      { heading: 'Score', cell: player => player.score, align: 'right' },
      { heading: 'Lines', cell: player => player.lines, align: 'right' },
      {
        heading: 'Time',
        cell: ({ finishedMs }) => (finishedMs === null ? null : formatRaceTime(finishedMs)),
        align: 'right',
      },
      { heading: 'Stones/s', cell: player => player.stonesPerSecond.toFixed(2), align: 'right' },
      { heading: 'Attack/min', cell: player => (garbage ? player.attackPerMinute.toFixed(1) : null), align: 'right' },
      { heading: '', cell: player => (player.toppedOut ? 'topped out' : player.removedBy ? 'removed' : player.out) },
    ],
    style,
  );
}

function describeState(view: TetrisView): string {
  const race = view.lineGoal === null ? '' : `, a race to ${count(view.lineGoal, 'line')}`;
  const rules = `${view.rules} rules${view.garbage ? ' with garbage' : ''}${race}`;
  if (view.status === 'waiting') {
    const kept = view.awaited.length > 0 ? ` Seats are kept for ${view.awaited.join(', ')}.` : '';
    return `Waiting: ${view.players.length} of ${view.seats} have joined, ${rules}.${kept}`;
  }
  if (view.status === 'abandoned') return `Abandoned: ${view.abandonedFor}`;
  const played = `${formatClock(view.playedMs)} played, ${rules}`;
  if (view.ending) {
    const result = view.winners.length > 1 ? describeWinners(view.winners) : `Won by ${view.winners[0]}`;
    const winners = leadersOf(view).length > 0 ? ` ${result}.` : '';
    return `${played}: ${endings[view.ending]}.${winners}`;
  }
  if (view.wait?.players.length) return `${played}. Waiting for ${view.wait.players.join(', ')} to reconnect.`;
  if (view.startsInMs > 0) return `Starts in ${formatClock(view.startsInMs + 999)}, ${rules}.`;
  return `${played}${view.timeLeftMs === null ? '' : `, ${formatClock(view.timeLeftMs)} left`}.`;
}
