import type { ConnectionState } from '../../client/index.js';
import type { GameView } from '../../projections/projection.js';
import { useKeepingGame } from '../keeper/keeping.js';
import { useHeading, usePresenter } from './presenter.js';

/** Keeps the receipt of the game on the screen, under its title and its people's names. */
export function useKeeping(view: GameView, connection: ConnectionState): void {
  const presenter = usePresenter();
  const names = presenter.names(view);
  const { title } = useHeading(view);
  const label = (names.every(name => title.includes(name)) ? title : `${title} · ${names.join(', ')}`).slice(0, 200);
  useKeepingGame(view, connection, label, presenter.slow);
}
