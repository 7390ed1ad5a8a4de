import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { bestsByMode, type NamedBest } from '../../projections/tetris/bests.js';
import { modeOf, rankedModeOf } from '../../projections/tetris/modes.js';
import type { PersonalBest, PlayerStanding } from '../../projections/tetris/standings.js';
import { formatRaceTime } from '../../projections/durations.js';
import type { TetrisView } from '../../projections/tetris/view.js';
import { momentPath } from '../browser/navigation.js';
import { client } from '../browser/server.js';
import { Button } from '../ui/button.js';
import { Table } from '../ui/table.js';
import { useLatest } from '../ui/use-latest.js';
import { formatDay, formatNumber } from '../ui/wording.js';

const shownAtFirst = 10;

/** A table for each mode, in which each result leads to its replay. */
export function Bests({ players }: { readonly players: readonly PlayerStanding[] }): VNode | null {
  const boards = bestsByMode(players);
  if (boards.length === 0) return null;
  return (
    <section class="stack" aria-label="Personal bests">
      <h3>Personal bests</h3>
      <div class="bests">
        {boards.map(([mode, bests]) => (
          <Board key={mode} mode={mode} bests={bests} />
        ))}
      </div>
    </section>
  );
}

function Board({ mode, bests }: { readonly mode: string; readonly bests: readonly NamedBest[] }): VNode {
  const [all, setAll] = useState(false);
  return (
    <div>
      <h4>{mode}</h4>
      <Table
        label={mode}
        rows={all ? bests : bests.slice(0, shownAtFirst)}
        heading={['Player', ({ name }) => name]}
        columns={[
          ['Date', ({ date }) => formatDay(date)],
          ['Best', best => <ReplayLink best={best} />],
        ]}
      />
      {!all && bests.length > shownAtFirst && <Button onClick={() => setAll(true)}>Show all {bests.length}</Button>}
    </div>
  );
}

/** How a finished match compares with the player's best in its mode. */
export function OwnBest({ view, name }: { readonly view: TetrisView; readonly name: string }): VNode | null {
  const own = view.players.find(player => player.name === name);
  const mode = own && (rankedModeOf(view, own) ?? (view.lineGoal === null ? null : modeOf(view)));
  const standings = useLatest(() => client.standings({ name }), [view.game, name]).value;
  const best = standings?.players.find(player => player.name === name)?.bests.find(each => each.mode === mode);
  if (!best || (best.score === 0 && best.finishedMs === null)) return null;
  if (best.apart) return <p class="quiet">This run ranks apart from ordinary bests ({mode}).</p>;
  return best.game === view.game ? (
    <p class="notice good">A personal best! ({mode})</p>
  ) : (
    <p class="quiet">
      Your best is <ReplayLink best={best} /> ({mode}).
    </p>
  );
}

function ReplayLink({ best: { game, score, finishedMs } }: { readonly best: PersonalBest }): VNode {
  return (
    <a href={momentPath(game, 0)} title="Watch the replay">
      {finishedMs === null ? formatNumber(score) : formatRaceTime(finishedMs)}
    </a>
  );
}
