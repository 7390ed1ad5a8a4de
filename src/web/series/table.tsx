import type { VNode } from 'preact';
import type { GameView } from '../../projections/projection.js';
import {
  byRank,
  hasHandicaps,
  type Series,
  type SeriesPlayer,
  type SeriesRound,
} from '../../projections/series/series.js';
import { isRace, resultIn } from '../../projections/series/wording.js';
import { DownloadLink } from '../browser/download-link.js';
import { Table, type Column } from '../ui/table.js';
import { formatNumber } from '../ui/wording.js';
import { useSeries } from './context.js';

const files = { csv: 'Score sheet', history: 'History', packed: 'Packed history' } as const;

const mostAttempts = 10;

/** Every score of a series, game by game, and the whole of it as a file. */
export function SeriesTable({ game, kind }: Pick<GameView, 'game' | 'kind'>): VNode | null {
  const series = useSeries();
  if (!series || series.games.length < 2) return null;
  return (
    <div class="card series-table">
      {series.attempts ? <Attempts series={series} /> : <Totals series={series} />}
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

function Totals({ series }: { readonly series: Series }): VNode {
  const columns = series.rounds.map((round, index): Column<SeriesPlayer> => {
    // The best score need not win a round of a set.
    const cell = ({ name }: SeriesPlayer): VNode | string | undefined => {
      const result = resultIn(round, name, formatNumber);
      return series.rankedBy === 'wins' && round.winners.includes(name) ? <strong>{result ?? ''} ★</strong> : result;
    };
    return [String(index + 1), cell];
  });
  if (!isRace(series)) columns.push(['Total', ({ total }) => formatNumber(total)]);
  if (hasHandicaps(series)) columns.push(['With handicap', player => formatNumber(player.totalWithHandicap)]);
  if (series.players.some(({ wins }) => wins > 0)) columns.push(['Wins', ({ wins }) => wins]);
  return <Table label="Series" rows={byRank(series)} heading={['Series', ({ name }) => name]} columns={columns} />;
}

/** The latest attempts, newest first. */
function Attempts({ series }: { readonly series: Series }): VNode {
  const name = series.players[0]?.name ?? '';
  const rows = [...series.rounds.entries()].slice(-mostAttempts).reverse();
  const result: Column<[number, SeriesRound]> = [
    isRace(series) ? 'Time' : 'Score',
    ([, round]) => (round.status === 'abandoned' ? 'abandoned' : resultIn(round, name, formatNumber)),
  ];
  return <Table label="Attempts" rows={rows} heading={['Attempt', ([index]) => index + 1]} columns={[result]} />;
}
