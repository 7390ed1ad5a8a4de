import type { VNode } from 'preact';
import type { BehaviorSubject } from 'rxjs';
import type { Remover } from '../../domain/tetris/events.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { client } from '../browser/server.js';
import { stored } from '../browser/stored.js';
import { useCurrent, useLatest } from '../ui/use-latest.js';

/** The name under which this tab sat in a lobby, until that seat was given up. */
export function formerName(game: string): BehaviorSubject<string | null> {
  return stored<string | null>('sessionStorage', `former.${game}`, null);
}

interface Props {
  readonly view: TetrisView;
  readonly own: PlayerView | undefined;
}

/** Tells a player that they were removed, and by whom. */
export function Removal({ view: { game }, own }: Props): VNode | null {
  const former = useCurrent(formerName(game));
  const seated = own !== undefined;
  const fromLobby = useLatest(async () => (seated || !former ? null : removerOf(game, former)), [game, former, seated]);
  const remover = own ? own.removedBy : fromLobby.value;
  if (!remover) return null;
  return (
    <p class="notice caution" role="alert">
      The {remover} removed you from {own ? 'this match' : 'the lobby'}.
    </p>
  );
}

/** The view has forgotten whoever left the lobby. */
async function removerOf(game: string, player: string): Promise<Remover | undefined> {
  const history = await client.history<'tetris'>(game);
  return history
    .flatMap(event => (event.type === 'PlayerLeft' && event.data.player === player ? event.data : []))
    .at(-1)?.removedBy;
}
