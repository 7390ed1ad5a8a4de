import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { isSolo } from '../../projections/tetris/round.js';
import type { PlayerView } from '../../projections/tetris/view.js';
import { KeyGuide } from './controls-dialog.js';
import { PlayerBoard } from './player-board.js';
import { Clock, ScoreList } from './score-list.js';
import { TouchPad } from './touch-pad.js';
import { useControls } from './use-controls.js';
import type { LiveMatch } from './use-match.js';
import { WaitNotice } from './wait.js';

const mostInARow = 4;

interface Props extends LiveMatch {
  readonly own: PlayerView;
  readonly mayPause: boolean;
}

/** A match as one of its players sees it. */
export function Arena({ view, online, steer, own, mayPause }: Props): VNode {
  const controls = useControls(own, move => steer?.(move) ?? false);
  const opponents = view.players.filter(player => player !== own);
  const across = opponents.length > mostInARow ? Math.ceil(Math.sqrt(opponents.length)) : opponents.length;

  useLayoutEffect(() => scrollTo(0, 0), []);
  useLayoutEffect(() => {
    // With no lock delay, a soft drop that stayed held would bury the next stone before it was seen.
    if (view.lockDelayMs === null) controls.release('down');
  }, [own.stones]);

  return (
    <>
      <section class="arena screen" aria-label="Fields" aria-busy={!steer}>
        <KeyGuide hasHold={view.hasHold} mayPause={mayPause} mayRestart={isSolo(view)} />
        <div class="arena-own">
          <PlayerBoard view={view} player={own} />
        </div>
        <div class="arena-side" role="group" aria-label="Scores and opponents" tabIndex={0}>
          <Clock view={view} />
          <ScoreList view={view} own={own.name} online={online} />
          <div class="opponents" style={{ '--across': across || 1 }}>
            {opponents.map(player => (
              <PlayerBoard key={player.seat} view={view} player={player} />
            ))}
          </div>
        </div>
      </section>
      <WaitNotice view={view} />
      <TouchPad {...controls} hasHold={view.hasHold} />
    </>
  );
}
