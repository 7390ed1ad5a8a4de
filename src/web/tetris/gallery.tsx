import type { VNode } from 'preact';
import type { TetrisView } from '../../projections/tetris/view.js';
import { PlayerBoard } from './player-board.js';
import { Clock, ScoreList } from './score-list.js';
import { WaitNotice } from './wait.js';

const mostInARow = 4;

/** Every field side by side, as a spectator sees a match. */
export function Gallery({ view, online }: { readonly view: TetrisView; readonly online?: readonly string[] }): VNode {
  const { players } = view;
  const ranks = players.length > mostInARow ? 2 : 1;
  return (
    <section class="gallery screen" aria-label="Fields">
      <header>
        <Clock view={view} />
        <ScoreList view={view} online={online} />
      </header>
      {players.length === 0 && <p class="gallery-empty quiet">Nobody has joined yet.</p>}
      <div class="gallery-fields" style={{ '--across': Math.ceil(players.length / ranks) || 1, '--ranks': ranks }}>
        {players.map(player => (
          <PlayerBoard key={player.seat} view={view} player={player} />
        ))}
      </div>
      <WaitNotice view={view} />
    </section>
  );
}
