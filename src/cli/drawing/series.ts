import { count } from '../../projections/count.js';
import { byRank, hasHandicaps, isDecided, type Series, type SeriesPlayer } from '../../projections/series/series.js';
import { bestAttempt, isRace, resultIn } from '../../projections/series/wording.js';
import { paragraphs, shorten, table, wrap, type Column } from './layout.js';
import type { Style } from './style.js';

const longestName = 20;
/** Beyond these, a column for each game would not fit a line. */
const mostScoreColumns = 6;
const mostTimeColumns = 4;

export function drawSeries(series: Series, style: Style, { listsGames = true } = {}): string[] {
  const { attempts } = series;
  const align = 'right';
  const scores = series.rounds.map((round, index): Column<SeriesPlayer> => {
    return { heading: String(index + 1), cell: ({ name }) => resultIn(round, name), align };
  });
  const players = table<SeriesPlayer>(
    byRank(series),
    [
      { heading: 'Player', cell: ({ name }) => shorten(name, longestName) },
      ...scores.slice(-(isRace(series) ? mostTimeColumns : mostScoreColumns)),
      { heading: 'Total', cell: ({ total }) => (attempts || isRace(series) ? null : total), align },
      { heading: 'Best', cell: () => attempts && bestAttempt(attempts), align },
      { heading: 'With handicap', cell: player => (hasHandicaps(series) ? player.totalWithHandicap : null), align },
      { heading: 'Wins', cell: ({ wins }) => (attempts ? null : wins), align },
    ],
    style,
  );
  const games = table<number>(
    listsGames ? [...series.games.keys()] : [],
    [
      { heading: 'No.', cell: index => index + 1, align },
      { heading: 'Game', cell: index => series.games[index] },
      { heading: 'Status', cell: index => series.rounds[index]?.status },
    ],
    style,
  );
  const heading = wrap(headingOf(series), style.columns).map(line => style.paint('bold', line));
  return paragraphs([...heading, ...players], games);
}

function headingOf(series: Series): string {
  const { games, firstTo, winners, attempts, awardedIn } = series;
  if (attempts) return count(attempts.count, 'attempt');
  const how = awardedIn === undefined ? `${isDecided(series) ? 'won' : 'led'} by` : 'awarded to';
  const length = `Series of ${count(games.length, 'game')}`;
  const result = winners.length > 0 && `${how} ${winners.join(' and ')}`;
  return [length, firstTo !== null && `first to ${firstTo}`, result].filter(Boolean).join(' · ');
}
