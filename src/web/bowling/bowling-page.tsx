import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BowlingView } from '../../projections/bowling/view.js';
import { useOfficialToken } from '../browser/tokens.js';
import { Abandon } from '../game/abandon.js';
import { GameHeader } from '../game/game-header.js';
import { Outcome } from '../game/outcome.js';
import { NextGame } from '../series/next-game.js';
import { useAsCounted } from './as-counted.js';
import { FrameDialog } from './frame-dialog.js';
import { CountsIn, NextInLeague } from './game-in-league.js';
import { LineUp } from './line-up.js';
import { Unsaved } from './refused-taps.js';
import { Reinstate } from './reinstate.js';
import { Scoreboard } from './scoreboard.js';
import { Scorer } from './scorer.js';
import { useLane } from './use-lane.js';

export function BowlingPage({ first }: { readonly first: BowlingView }): VNode {
  const { followed, lane } = useLane(first);
  const { view } = followed;
  const shown = lane?.view ?? view;
  const counted = useAsCounted(shown);
  const token = useOfficialToken(view.game);
  const [opened, setOpened] = useState<{ readonly bowler: string; readonly number: number }>();

  return (
    <div class="stack">
      <GameHeader {...followed} />
      <Scoreboard view={counted} pending={lane?.pending} onFrame={(bowler, number) => setOpened({ bowler, number })} />
      <p class="unseen" role="status">
        {announcement(shown)}
      </p>
      {view.status === 'abandoned' && (
        <div class="notice row apart">
          <p>This game was abandoned, and counts in no standings.</p>
          <Reinstate view={view} />
        </div>
      )}
      {view.status === 'over' && shown.status === 'over' && (
        <Outcome view={counted}>
          <NextInLeague view={view}>
            <NextGame game={view.game} />
          </NextInLeague>
        </Outcome>
      )}
      {!token && lane && <Unsaved lane={lane} />}
      {token ? (
        <>
          {lane ? <Scorer lane={lane} token={token} /> : <div hidden data-unsettled />}
          <div class="scorer-tools row unprinted">
            <LineUp view={view} token={token} />
            <Abandon view={view} token={token} />
          </div>
        </>
      ) : (
        <p class="quiet small">
          Choose a frame to see its arithmetic. A ring marks a split, and a blue corner a correction.
        </p>
      )}
      <CountsIn game={view.game} />
      {opened && <FrameDialog view={shown} token={token} {...opened} onClose={() => setOpened(undefined)} />}
    </div>
  );
}

function announcement(view: BowlingView): string {
  const { up, undo, bowlers } = view;
  const latest = bowlers.find(({ name }) => name === undo?.bowler);
  const ball = latest ? `${latest.name}: ${latest.frames.at(-1)?.arithmetic}. Score ${latest.score}. ` : '';
  return ball + (up ? `${up.bowler} is up, frame ${up.frame}, ball ${up.ball}.` : 'The game is over.');
}
