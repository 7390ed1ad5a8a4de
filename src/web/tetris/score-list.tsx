import type { VNode } from 'preact';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { formatClock, formatRaceTime } from '../../projections/durations.js';
import { classes } from '../ui/button.js';
import { formatNumber } from '../ui/wording.js';

export function byRank({ players }: TetrisView): PlayerView[] {
  return players.toSorted((a, b) => a.rank - b.rank);
}

/** What a player is playing for: points, or in a race lines. */
export function progressOf({ lineGoal }: TetrisView, { score, lines }: PlayerView): string {
  return lineGoal === null ? formatNumber(score) : `${lines}/${lineGoal}`;
}

export function Clock({ view: { timeLeftMs, playedMs } }: { readonly view: TetrisView }): VNode {
  return (
    <p class={classes('clock', timeLeftMs !== null && timeLeftMs <= 10_000 && 'urgent')} role="timer">
      <span class="eyebrow">{timeLeftMs === null ? 'Played' : 'Time left'}</span>
      {formatClock(timeLeftMs === null ? playedMs : timeLeftMs + 999)}
    </p>
  );
}

interface Props {
  readonly view: TetrisView;
  readonly own?: string;
  readonly online?: readonly string[];
}

export function ScoreList({ view, own, online }: Props): VNode {
  return (
    <ol class="score-list" aria-label="Scores">
      {byRank(view).map(player => {
        const { name, rank, finishedMs } = player;
        const out = player.out !== null && player.out !== 'finished';
        const isOffline = online ? !online.includes(name) : player.disconnected;
        return (
          <li key={name} class={classes(name === own && 'own', out && 'out')}>
            <span class="rank">{rank}</span>
            <span class="clipped">{name}</span>
            <small>{out ? 'out' : !player.out && isOffline && 'offline'}</small>
            <strong>{finishedMs === null ? progressOf(view, player) : formatRaceTime(finishedMs)}</strong>
          </li>
        );
      })}
    </ol>
  );
}
