import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { StandingsFilter } from '../../projections/filters.js';
import type { BowlerStanding, PlayerStanding } from '../../projections/standings.js';
import { Table, type Column } from '../ui/table.js';
import { formatNumber } from '../ui/wording.js';
import { ScoreChart } from './score-chart.js';

const percent = (rate: number | null): string | null => (rate === null ? null : `${Math.round(100 * rate)}%`);

export const bowlerColumns: readonly Column<BowlerStanding>[] = [
  ['Games', ({ games }) => games],
  ['Average', ({ average }) => <strong>{average}</strong>],
  ['High game', ({ highGame }) => highGame],
  ['High series', ({ highSeries }) => highSeries],
  ['Strikes', ({ strikeRate }) => percent(strikeRate)],
  ['Spares', ({ spareRate }) => percent(spareRate)],
  ['Splits made', ({ splitConversionRate }) => percent(splitConversionRate)],
];

interface BowlersProps {
  readonly bowlers: readonly BowlerStanding[];
  readonly columns: readonly Column<BowlerStanding>[];
  readonly filter: StandingsFilter;
}

/** The table, under the chart of whoever is chosen in it: at first, the best with enough games to draw a line. */
export function Bowlers({ bowlers, columns, filter }: BowlersProps): VNode | null {
  const [wanted, setWanted] = useState<string>();
  const chosen = bowlers.find(({ name }) => name === wanted) ?? bowlers.find(({ games }) => games > 2) ?? bowlers[0];
  if (!chosen) return null;

  const choose = ({ name }: BowlerStanding): VNode => (
    <button type="button" class="bowler-choice" aria-pressed={name === chosen.name} onClick={() => setWanted(name)}>
      {name}
    </button>
  );
  return (
    <div class="bowlers">
      <ScoreChart filter={{ ...filter, name: chosen.name }} />
      <Table label="Bowlers" rows={bowlers} heading={['Bowler', choose]} columns={columns} />
    </div>
  );
}

export function Players({ players }: { readonly players: readonly PlayerStanding[] }): VNode | null {
  if (players.length === 0) return null;
  return (
    <Table
      label="Tetris players"
      rows={players}
      heading={['Tetris player', ({ name }) => name]}
      columns={[
        ['Matches', ({ matches }) => matches],
        ['Wins', ({ wins }) => <strong>{wins}</strong>],
        ['Lines', ({ lines }) => formatNumber(lines)],
      ]}
    />
  );
}
