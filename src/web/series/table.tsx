import type { VNode } from 'preact';
import type { GameView } from '../../projections/projection.js';
import { byRank, hasHandicaps, scoreIn, type SeriesPlayer } from '../../projections/series/series.js';
import { DownloadLink } from '../shell/download-link.js';
import { Table, type Column } from '../ui/table.js';
import { formatNumber } from '../ui/wording.js';
import { useSeries } from './context.js';

const files = { csv: 'Score sheet', history: 'History', packed: 'Packed history' } as const;

/** Every score of a series, game by game, and the whole of it as a file. */
export function SeriesTable({ game, kind }: Pick<GameView, 'game' | 'kind'>): VNode | null {
  const series = useSeries();
  if (!series || series.games.length < 2) return null;
  const columns = series.rounds.map((round, index): Column<SeriesPlayer> => {
    const cell = ({ name }: SeriesPlayer): string | undefined => {
      const score = scoreIn(round, name);
      return score === undefined ? undefined : formatNumber(score);
    };
    return [String(index + 1), cell];
  });
  columns.push(['Total', ({ total }) => formatNumber(total)]);
  if (hasHandicaps(series)) columns.push(['With handicap', player => formatNumber(player.totalWithHandicap)]);
  if (series.players.some(({ wins }) => wins > 0)) columns.push(['Wins', ({ wins }) => wins]);

  return (
    <div class="card series-table">
      <Table label="Series" rows={byRank(series)} heading={['Series', ({ name }) => name]} columns={columns} />
      <div class="row unprinted" role="group" aria-label="Export the series">
        {Object.entries(files)
          .filter(([format]) => format !== 'csv' || kind === 'bowling')
          .map(([format, label]) => (
            <DownloadLink key={format} path={`/api/games/${game}/history?series=true&format=${format}`}>
              {label}
            </DownloadLink>
          ))}
      </div>
    </div>
  );
}
