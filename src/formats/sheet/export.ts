import { stringify } from 'csv-stringify/sync';
import type { BowlerView, BowlingView } from '../../projections/bowling-view.js';
import { formatMarks } from '../marks.js';
import { formatText } from './cells.js';

type Cell = string | number | null;

const columns: Readonly<Record<string, (bowler: BowlerView, game: BowlingView) => Cell>> = {
  bowler: ({ name }) => name,
  team: ({ name, team }) => (team ? name : null),
  date: (_, { playedOn }) => playedOn,
  place: (_, { place }) => place,
  game: (_, { gameNumber }) => gameNumber,
  league: (_, { league }) => league,
  title: (_, { title }) => title,
  marks: ({ frames }, game) =>
    formatMarks(
      frames.map(({ boxes }) => boxes.map(({ ball }) => ball)),
      game,
    ),
  score: ({ score, frames, totalOnly }) => (frames.length > 0 || totalOnly ? score : null),
  handicap: ({ handicap }) => handicap,
  scoring: (_, { scoring }) => scoring,
  no_tap: (_, { noTap }) => noTap,
  status: (_, { status }) => status,
  scorebook_id: (_, { game }) => game,
};

/** Games as CSV, in pieces: the header, then a row for each bowler of each game. */
export async function* formatSheet(games: AsyncIterable<BowlingView> | Iterable<BowlingView>): AsyncIterable<string> {
  // Without a byte-order mark, Excel reads UTF-8 as a legacy encoding.
  yield stringify([Object.keys(columns)], { bom: true });
  for await (const game of games) {
    const rows = game.bowlers.map(bowler =>
      Object.entries(columns).map(([column, read]) => {
        const cell = read(bowler, game);
        return typeof cell === 'string' && column !== 'date' ? formatText(cell) : cell;
      }),
    );
    // Some spreadsheets split on semicolons too, and could find a formula after one that is not quoted.
    yield stringify(rows, { quoted_match: /;/ });
  }
}
