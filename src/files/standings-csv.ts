import { stringify } from 'csv-stringify/sync';
import type { Standings } from '../projections/standings.js';
import { formatText, spreadsheetCsv } from './sheets/reading/cells.js';

const columns = {
  kind: 'kind',
  name: 'name',
  games: 'games',
  average: 'average',
  highGame: 'high_game',
  highSeries: 'high_series',
  strikeRate: 'strike_percent',
  spareRate: 'spare_percent',
  splitConversionRate: 'split_conversion_percent',
  handicap: 'handicap',
  wins: 'wins',
  lines: 'lines',
};

/** One table, bowlers first. A Tetris player's matches are under `games`, and the best score under `high_game`. */
export function formatStandingsCsv({ bowlers, players }: Standings): string {
  const rows = [
    ...bowlers.map(bowler => ({
      kind: 'bowling',
      ...bowler,
      strikeRate: percent(bowler.strikeRate),
      spareRate: percent(bowler.spareRate),
      splitConversionRate: percent(bowler.splitConversionRate),
    })),
    ...players.map(player => ({ kind: 'tetris', ...player, games: player.matches, highGame: player.bestScore })),
  ];
  const named = rows.map(row => ({ ...row, name: formatText(row.name) }));
  return stringify(named, { header: true, columns, ...spreadsheetCsv });
}

function percent(rate: number | null): string | null {
  return rate === null ? null : (rate * 100).toFixed(1);
}
