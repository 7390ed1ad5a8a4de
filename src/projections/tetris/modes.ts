import type { Caveat } from '../../domain/tetris/conduct.js';
import { basicSettings } from '../../domain/tetris/settings.js';
import { formatClock } from '../durations.js';
import type { PlayerView, TetrisView } from './view.js';

const caveatWords: Readonly<Record<Caveat, string>> = {
  paused: 'paused',
  'too-fast': 'faster than a person',
  backdated: 'backdated',
};

/** The mode in which a player's result may be a best, or null if it is none. A result with a caveat ranks apart. */
export function rankedModeOf(view: TetrisView, { finishedMs, caveats }: PlayerView): string | null {
  const { lineGoal, players, seats, garbage, firstTo } = view;
  const lacksOpponent = players.length === 1 && (seats > 1 || (garbage && firstTo !== null));
  const counts = lineGoal === null ? !lacksOpponent && view.ending !== 'awarded' : finishedMs !== null;
  return counts ? [modeOf(view), ...caveats.map(caveat => caveatWords[caveat])].join(', ') : null;
}

/**
 * What a match was played as, such as `40-line sprint` or `Versus, classic, 5:00`. It names every setting that bears on
 * a result, so results compare only within one mode.
 */
export function modeOf(view: TetrisView): string {
  const { rules, lineGoal, timeLimitMs, level, width, height, tickMs, lockDelayMs } = view;
  const usual = basicSettings({ type: 'HostMatch', players: 1, rules });
  const alone = (view.status === 'waiting' ? view.seats : view.players.length) === 1;
  const limit = timeLimitMs !== null && (timeLimitMs % 1000 === 0 ? formatClock(timeLimitMs) : `${timeLimitMs} ms`);
  const garbage = view.garbage && !alone;

  let kind = [limit ? `${limit} score attack` : 'Marathon'];
  if (lineGoal !== null) kind = [`${lineGoal}-line sprint`, garbage ? 'garbage' : ''];
  else if (!alone) kind = ['Versus', limit || '', garbage ? '' : 'no garbage'];

  return [
    ...kind,
    rules !== 'guideline' && rules,
    level !== null && level > 1 && `level ${level}`,
    (width !== usual.width || height !== usual.height) && `${width} x ${height}`,
    tickMs !== usual.tickMs && `${tickMs} ms a row`,
    lockDelayMs !== usual.lockDelayMs && `${lockDelayMs} ms lock delay`,
    view.seed !== null && 'chosen seed',
  ]
    .filter(Boolean)
    .join(', ');
}
