import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { leadersOf } from '../../projections/tetris/round.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { count } from '../../projections/count.js';
import { formatRaceTime } from '../../projections/durations.js';
import { classes } from '../ui/button.js';
import { formatNumber } from '../ui/wording.js';
import { progressOf } from './score-list.js';
import { useSecondsLeft } from './wait.js';
import { shownRows, StonePreview, Well } from './well.js';

interface Props {
  readonly view: TetrisView;
  readonly player: PlayerView;
}

/** A field with its name, score, hold and previews. In a narrow place the styles leave only the first three. */
export function PlayerBoard({ view, player }: Props): VNode {
  const { name, lines, level, hold, next } = player;
  const sign = signFor(view, player, useSecondsLeft(view));
  const preview = (letter: string, index = 0): VNode | undefined => {
    const stone = view.stones[letter];
    return stone && <StonePreview key={index} letter={letter} stone={stone} />;
  };

  return (
    <div class="player-place" role="group" aria-label={name}>
      <div
        class={classes('player-board', player.out && 'out')}
        style={{ '--columns': view.width, '--rows': shownRows(view) }}
      >
        <header>
          <strong class="clipped" title={name}>
            {name}
          </strong>
          <span class="player-score">{progressOf(view, player)}</span>
        </header>
        <div class="player-well">
          <Well view={view} player={player} />
          <Callout player={player} />
          {sign && <p class={classes('sign', /^\d+$/.test(sign) && 'countdown')}>{sign}</p>}
        </div>
        {view.hasHold && (
          <div class={classes('player-hold', !player.canHold && 'spent')}>
            <span class="eyebrow">Hold</span>
            <div class="tray">{hold && preview(hold)}</div>
          </div>
        )}
        <div class="player-next">
          <span class="eyebrow">Next</span>
          <div class="tray">{next.map(preview)}</div>
        </div>
        <dl class="player-figures">
          {Object.entries({ Level: level, Lines: lines }).map(
            ([term, figure]) =>
              figure !== null && (
                <div key={term}>
                  <dt class="eyebrow">{term}</dt>
                  <dd>{figure}</dd>
                </div>
              ),
          )}
        </dl>
      </div>
    </div>
  );
}

function signFor(view: TetrisView, player: PlayerView, secondsLeft?: number): string | undefined {
  const { status, startsInMs } = view;
  const winners = leadersOf(view);
  const lostTheSet = view.rulings.set !== null && view.rulings.set.player !== player.name;
  if (winners.includes(player.name)) return winners.length > 1 ? 'Tied' : lostTheSet ? 'Won the round' : 'Winner';
  if (player.finishedMs !== null) return formatRaceTime(player.finishedMs);
  if (player.removedBy) return 'Removed';
  if (player.out) return player.out === 'left' ? 'Left' : 'Topped out';
  if (view.wait?.players.length === 0) return String(secondsLeft);
  if (status === 'paused') return player.disconnected ? 'Offline' : 'Paused';
  return status === 'playing' && startsInMs > 0 ? String(Math.ceil(startsInMs / 1000)) : undefined;
}

/** Rises from the field when lines are cleared. A jump in a replay is no clear, and shows nothing. */
function Callout({ player }: Pick<Props, 'player'>): VNode | null {
  const { lines, score, stones, combo } = player;
  const before = useRef(player);
  const latest = useRef<VNode | null>(null);
  if (lines !== before.current.lines) {
    latest.current =
      lines > before.current.lines && stones - before.current.stones <= 1 ? (
        <p key={lines} class="callout" aria-hidden="true">
          <strong>+{formatNumber(score - before.current.score)}</strong>
          {count(lines - before.current.lines, 'line')}
          {combo > 0 && ` · combo ${combo}`}
        </p>
      ) : null;
  }
  before.current = player;
  return latest.current;
}
