import type { VNode } from 'preact';
import type { Ending } from '../../domain/tetris/events.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { formatClock, formatRaceTime } from '../../projections/durations.js';
import { Outcome } from '../game/outcome.js';
import { Table, type Column } from '../ui/table.js';
import { formatNumber } from '../ui/wording.js';
import { OwnBest } from './bests.js';
import { Rematch } from './rematch.js';
import { byRank } from './score-list.js';

const endings: Readonly<Record<Ending, string>> = {
  'line-goal': 'The race ended after',
  'all-out': 'Everyone was out after',
  'last-standing': 'One player was left after',
  awarded: 'A ruling ended it after',
  'time-limit': 'Time ran out after',
};

const time: Column<PlayerView> = [
  'Time',
  ({ finishedMs }) => (finishedMs === null ? null : formatRaceTime(finishedMs)),
];
const attack: Column<PlayerView> = ['Attack a minute', ({ attackPerMinute }) => attackPerMinute.toFixed(1)];

const columns: readonly Column<PlayerView>[] = [
  ['Score', ({ score }) => formatNumber(score)],
  ['Lines', ({ lines }) => lines],
  ['Stones', ({ stones }) => stones],
  ['Stones a second', ({ stonesPerSecond }) => stonesPerSecond.toFixed(2)],
];

export function Results({ view, own }: { readonly view: TetrisView; readonly own: string | undefined }): VNode {
  const detail = view.ending ? `${endings[view.ending]} ${formatClock(view.playedMs)}.` : undefined;
  return (
    <>
      <Outcome view={view} detail={detail}>
        <Rematch view={view} />
      </Outcome>
      <div class="card stack">
        {own !== undefined && <OwnBest view={view} name={own} />}
        <Table
          label="Results"
          rows={byRank(view)}
          heading={['Player', placing]}
          columns={[...(view.lineGoal === null ? [] : [time]), ...columns, ...(view.garbage ? [attack] : [])]}
        />
      </div>
    </>
  );
}

/** Says why a player with more points may stand lower. */
function placing({ rank, name, out, removedBy }: PlayerView): string {
  const why = removedBy ? `removed by the ${removedBy}` : 'left';
  return `${rank}. ${name}${out === 'left' ? ` (${why})` : ''}`;
}
