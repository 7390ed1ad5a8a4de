import type { VNode } from 'preact';
import type { GameSummary } from '../../projections/game-summary.js';
import { count } from '../../projections/count.js';

const badges: Readonly<Record<GameSummary['status'], readonly [text: string, tone: string]>> = {
  waiting: ['Waiting for players', 'caution'],
  playing: ['Live', 'live'],
  paused: ['Paused', 'caution'],
  over: ['Final', ''],
  abandoned: ['Abandoned', ''],
  unreadable: ['Unreadable', 'bad'],
};

/** For a game that has not ended. Two days from the start of its day in UTC, that night is over in every time zone. */
export function isLeftUnfinished(date: string | null): boolean {
  return date !== null && Date.now() - Date.parse(date) > 2 * 86_400_000;
}

export function StatusBadges({
  status,
  date,
  openDisputes,
}: Pick<GameSummary, 'status' | 'date' | 'openDisputes'>): VNode {
  const [text, tone] = status === 'playing' && isLeftUnfinished(date) ? ['Unfinished', ''] : badges[status];
  return (
    <>
      <span class={`badge ${tone}`}>{text}</span>
      {openDisputes > 0 && <span class="badge bad">{count(openDisputes, 'open dispute')}</span>}
    </>
  );
}
