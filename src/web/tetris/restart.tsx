import type { VNode } from 'preact';
import { hasEnded } from '../../domain/history.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { rematchOf } from '../../games/series/tetris.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { client } from '../browser/server.js';
import type { Seat } from '../browser/tokens.js';
import { openGame } from '../game/opening.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { restartKeys } from './bindings.js';
import { playNext, seatHost } from './seating.js';
import { useShortcut } from './use-match-keys.js';

/** Gives up a solo attempt, if it is still in play, and begins the next. */
export function Restart({ view, seat }: { readonly view: TetrisView; readonly seat: Seat }): VNode {
  const { run, busy, error } = useAction();
  const isOver = hasEnded(view.status);
  const restart = (): void => {
    if (!busy) run(() => tryAgain(view, seat));
  };
  useShortcut(restartKeys, restart);
  return (
    <>
      <Button icon="turnRight" look={isOver ? 'primary' : undefined} disabled={busy} onClick={restart}>
        {isOver ? 'Try again' : 'Restart'}
      </Button>
      <Problem error={error} />
    </>
  );
}

async function tryAgain(view: TetrisView, seat: Seat): Promise<void> {
  const { player, token } = seat;
  if (!hasEnded(view.status)) {
    await client.send(view.game, { type: 'LeaveMatch', player }, { token }).catch((error: unknown) => {
      if (!hasCode(error, 'tetris.over')) throw error;
    });
  }
  await playNext(view.game, seat).catch((error: unknown) => {
    if (!hasCode(error, 'series.too-long')) throw error;
    return openGame({ ...rematchOf(view), invited: undefined }, game => seatHost(game, player));
  });
}
