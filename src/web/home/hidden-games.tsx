import type { VNode } from 'preact';
import { client } from '../browser/server.js';
import { UnhideButton } from '../game/hiding.js';
import { useLive } from '../ui/use-live.js';
import { GameRow } from './game-row.js';

const mostShown = 100;

/** For the operator, the newest of the games that are hidden. */
export function HiddenGames({ token }: { readonly token: string }): VNode | null {
  const { value: games = [] } = useLive(
    following => client.watchList({ hidden: true, limit: mostShown, token }, following),
    [token],
  );
  if (games.length === 0) return null;
  return (
    <details class="card stack">
      <summary>Hidden games</summary>
      {games.map(summary => (
        <div key={summary.game}>
          <ul class="game-rows">
            <GameRow {...summary} />
          </ul>
          <UnhideButton summary={summary} token={token} />
        </div>
      ))}
    </details>
  );
}
