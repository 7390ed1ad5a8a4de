import { stringify } from 'csv-stringify/sync';
import { framesOf, type BowlerView, type BowlingView } from '../../projections/bowling/view.js';
import { formatMarks } from '../marks.js';
import { formatText, spreadsheetCsv } from './reading/cells.js';

type Cell = string | number | null;

const columns: Readonly<Record<string, (bowler: BowlerView, game: BowlingView) => Cell>> = {
  bowler: ({ name }) => name,
  team: ({ name, team, teamName }) => (team ? name : teamName),
  date: (_, { playedOn }) => playedOn,
  place: (_, { place }) => place,
  game: (_, { gameNumber }) => gameNumber,
  league: (_, { league }) => league,
  title: (_, { title }) => title,
  marks: (bowler, game) => formatMarks(framesOf(bowler), game),
  score: ({ score, frames, totalOnly }) => (frames.length > 0 || totalOnly ? score : null),
  handicap: ({ handicap }) => handicap,
  scoring: (_, { scoring }) => scoring,
  no_tap: (_, { noTap }) => noTap,
  status: ({ withdrawn }, { status }) => (withdrawn && status !== 'abandoned' ? 'withdrawn' : status),
  scorebook_id: (_, { game }) => game,
  week: (_, { week }) => week,
  set: (_, { set }) => set,
  match: (_, { match }) => match,
  opponent: ({ opponent }) => opponent,
  absent: ({ absent }) => (absent ? 'yes' : null),
  vacant: ({ vacant }) => (vacant ? 'yes' : null),
};

/** Games as CSV, in pieces: the header, then a row for each bowler of each game. */
export async function* formatSheet(games: AsyncIterable<BowlingView> | Iterable<BowlingView>): AsyncIterable<string> {
  yield stringify([Object.keys(columns)], spreadsheetCsv);
  for await (const game of games) {
    const rows = game.bowlers.map(bowler =>
      Object.entries(columns).map(([column, read]) => {
        const cell = read(bowler, game);
        return typeof cell === 'string' && column !== 'date' ? formatText(cell) : cell;
      }),
    );
    yield stringify(rows, { ...spreadsheetCsv, bom: false });
  }
}
