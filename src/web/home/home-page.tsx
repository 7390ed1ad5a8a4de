import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { ForStarters } from '../access/door.js';
import { useTitle } from '../browser/navigation.js';
import { operatorToken } from '../browser/tokens.js';
import { FileChooser } from '../files/file-drop.js';
import { Leaders } from '../standings/leaders.js';
import { Dialog } from '../ui/dialog.js';
import { useCurrent } from '../ui/use-latest.js';
import { BowlingArt, SheetArt, TetrisArt } from './art.js';
import { GameList } from './game-list.js';
import { HiddenGames } from './hidden-games.js';
import { NewBowling } from './new-bowling.js';
import { NewMatch } from './new-match.js';

export function HomePage(): VNode {
  const [starting, setStarting] = useState<'bowling' | 'tetris'>();
  const close = (): void => setStarting(undefined);
  const operator = useCurrent(operatorToken);
  useTitle(undefined);

  return (
    <div class="home">
      <header class="hero">
        <h1>
          Every score, <em>proved.</em>
        </h1>
        <p class="quiet">
          Keep score at the lanes or play Tetris together. Watch it live, replay it, settle any dispute.
        </p>
      </header>
      <div class="starters">
        <button type="button" class="starter card" onClick={() => setStarting('bowling')}>
          <BowlingArt />
          <strong>Start a bowling game</strong>
          <span>Score by phone, show it on a screen.</span>
        </button>
        <button type="button" class="starter card" onClick={() => setStarting('tetris')}>
          <TetrisArt />
          <strong>Host a Tetris match</strong>
          <span>Send friends a link, or take on a bot.</span>
        </button>
        <FileChooser look="starter card">
          <SheetArt />
          <strong>Audit a score sheet</strong>
          <span>Drop in a sheet, or a history to replay.</span>
        </FileChooser>
      </div>
      <div class="home-lists">
        <GameList />
        <Leaders />
      </div>
      {operator && <HiddenGames token={operator} />}
      {starting === 'bowling' && (
        <Dialog title="Start a bowling game" onClose={close}>
          <ForStarters>
            <NewBowling />
          </ForStarters>
        </Dialog>
      )}
      {starting === 'tetris' && (
        <Dialog title="Host a Tetris match" onClose={close}>
          <ForStarters>
            <NewMatch />
          </ForStarters>
        </Dialog>
      )}
    </div>
  );
}
