import type { VNode } from 'preact';
import { client } from '../browser/server.js';
import { useLive } from '../ui/use-live.js';
import { bowlerColumns, Bowlers, Players } from './tables.js';

const shown = 5;

/** The top of the standings, once there are any. */
export function Leaders(): VNode | null {
  const { bowlers = [], players = [] } = useLive(following => client.watchStandings({}, following), []).value ?? {};
  if (bowlers.length + players.length === 0) return null;
  return (
    <section class="card stack" aria-label="Standings">
      <div class="row apart">
        <h2>Standings</h2>
        <a class="small" href="/standings">
          Full tables
        </a>
      </div>
      <Bowlers bowlers={bowlers.slice(0, shown)} columns={bowlerColumns.slice(0, 3)} filter={{}} />
      <Players players={players.slice(0, shown)} />
    </section>
  );
}
