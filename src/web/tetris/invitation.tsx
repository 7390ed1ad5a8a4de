import type { VNode } from 'preact';
import type { TetrisView } from '../../projections/tetris/view.js';
import { useSharedUrl } from '../access/shared-link.js';
import { gamePath } from '../browser/navigation.js';
import { QrCode } from '../ui/qr-code.js';
import { openSeats } from './lobby.js';

/** The lobby as a room sees it, on a big screen. */
export function Invitation({ view }: { readonly view: TetrisView }): VNode {
  const { game, players, seats, awaited } = view;
  const link = useSharedUrl(gamePath(game));
  return (
    <section class="invitation screen" aria-label="Invitation">
      {link && <QrCode label="Invitation link" text={link.href} />}
      <div class="stack">
        <h2>{openSeats(view) > 0 ? 'Scan to join' : 'Scan to watch'}</h2>
        <p class="quiet">{link?.href}</p>
        <p role="status">
          {players.length} of {seats} joined
        </p>
        <ol class="row">
          {players.map(({ name }) => (
            <li key={name} class="clipped">
              {name}
            </li>
          ))}
          {awaited.map(name => (
            <li key={name} class="clipped awaited">
              Waiting for {name}
            </li>
          ))}
        </ol>
      </div>
    </section>
  );
}
