import type { VNode } from 'preact';
import { isDecided } from '../../projections/series/series.js';
import { isSolo } from '../../projections/tetris/round.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { browserSeats, tabSeat } from '../browser/tokens.js';
import { isRematchWaiting, useSeries } from '../series/context.js';
import { NextGame } from '../series/next-game.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent } from '../ui/use-latest.js';
import { Restart } from './restart.js';
import { playNext } from './seating.js';

/** A player's press says that they are ready. The press of a host who does not play seats all who were there. */
export function Rematch({ view }: { readonly view: TetrisView }): VNode | null {
  const { game } = view;
  const { run, busy, error } = useAction();
  const series = useSeries();
  const [only, another] = useCurrent(browserSeats(game));
  // After its tab was closed, a browser's one seat is still its own.
  const seat = useCurrent(tabSeat(game)) ?? (another ? undefined : only);
  const isLatest = series === undefined || series.games.at(-1) === game;
  if (isLatest ? series && isDecided(series) : !isRematchWaiting(series, game)) return null;
  if (!seat) return isLatest ? <NextGame game={game} label="Rematch" /> : null;
  if (isSolo(view)) return <Restart view={view} seat={seat} />;
  return (
    <>
      <Button look="primary" icon="turnRight" disabled={busy} onClick={() => run(() => playNext(game, seat))}>
        Rematch
      </Button>
      <Problem error={error} />
    </>
  );
}
