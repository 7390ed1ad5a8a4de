import { expect, test } from 'vitest';
import { formatStandingsCsv } from '../../src/files/standings-csv.js';

const header =
  '\ufeffkind,name,games,average,high_game,high_series,strike_percent,spare_percent,split_conversion_percent,handicap,wins,lines';
const player = (name: string) => ({ name, matches: 3, wins: 2, bestScore: 1200, lines: 14 });
const csv = (tables: object) =>
  formatStandingsCsv({ bowlers: [], players: [], unreadable: [], ...tables })
    .trimEnd()
    .split('\n');

test('bowlers and players share one table, with rates as percentages', () => {
  const rates = { strikeRate: 1 / 3, spareRate: 0, splitConversionRate: null };
  const bowler = { name: 'Lee, Jo', games: 2, average: 150, highGame: 160, highSeries: null, handicap: 63, ...rates };
  expect(csv({ bowlers: [bowler], players: [player('B')] })).toEqual([
    header,
    'bowling,"Lee, Jo",2,150,160,,33.3,0.0,,63,,',
    'tetris,B,3,,1200,,,,,,2,14',
  ]);
});

test('empty standings still have their header', () => {
  expect(csv({})).toEqual([header]);
});

test.each(['=1+1', '+1', '-1', '@A1', '007', 'May 5'])('the name %s stays text in a spreadsheet', name => {
  expect(csv({ players: [player(name)] })[1]).toContain(`,'${name},`);
});
