import type { VNode } from 'preact';
import type { GameSummary } from '../../projections/catalogue.js';
import { count } from '../../projections/count.js';

const badges: Readonly<Record<GameSummary['status'], readonly [text: string, tone: string]>> = {
  waiting: ['Waiting for players', 'caution'],
  playing: ['Live', 'live'],
  paused: ['Paused', 'caution'],
  over: ['Final', ''],
  abandoned: ['Abandoned', ''],
  unreadable: ['Unreadable', 'bad'],
};

export function StatusBadges({ status, openDisputes }: Pick<GameSummary, 'status' | 'openDisputes'>): VNode {
  const [text, tone] = badges[status];
  return (
    <>
      <span class={`badge ${tone}`}>{text}</span>
      {openDisputes > 0 && <span class="badge bad">{count(openDisputes, 'open dispute')}</span>}
    </>
  );
}
