import type { GameSummary } from '../../projections/game-summary.js';
import { listedResult, teamsOf } from '../../projections/listed-players.js';
import type { PlainView } from '../../projections/plain.js';
import { lineName } from '../../projections/series/round.js';
import type { BowlerStanding, PlayerStanding, Standings } from '../../projections/standings.js';
import { bestsByMode, type NamedBest } from '../../projections/tetris/bests.js';
import { formatRaceTime } from '../../projections/durations.js';
import { paragraphs, shorten, table } from './layout.js';
import type { Style } from './style.js';

export function drawGames(games: readonly GameSummary[], style: Style): string[] {
  if (games.length === 0) return ['No games.'];
  return table<GameSummary>(
    games,
    [
      { heading: 'Game', cell: ({ game }) => game },
      { heading: 'Date', cell: ({ date }) => date },
      { heading: 'Kind', cell: ({ kind }) => kind },
      { heading: 'Status', cell: ({ status }) => status },
      {
        heading: 'Disputes',
        cell: game => (game.openDisputes ? style.paint('yellow', `${game.openDisputes} open`) : ''),
      },
      { heading: 'Hidden for', cell: ({ hidden }) => hidden?.reason ?? null },
      { heading: 'League', cell: ({ league }) => league },
      { heading: 'Place', cell: ({ place }) => place },
      { heading: 'No.', cell: ({ gameNumber }) => gameNumber, align: 'right' },
      { heading: 'Team', cell: ({ players }) => teamsOf(players).join(' v ') },
      { heading: 'Title', cell: ({ title }) => title },
      {
        heading: 'Winner',
        // A drawn round of Tetris is nobody's win.
        cell: ({ kind, winners = [] }) =>
          winners.length > (kind === 'tetris' ? 1 : 2) ? `${winners.length} tied` : winners.join(' and '),
      },
      {
        heading: 'Scores',
        cell: game => game.problem ?? game.players.map(each => `${lineName(each)} ${listedResult(each)}`).join(', '),
      },
    ],
    style,
  );
}

/** A game that has no drawing of its own. */
export function drawScores({ scores }: PlainView, style: Style): string[] {
  return table<[string, number]>(
    Object.entries(scores),
    [
      { heading: 'Player', cell: ([name]) => shorten(name, style.columns - 12) },
      { heading: 'Score', cell: ([, score]) => score, align: 'right' },
    ],
    style,
  );
}

export function drawStandings({ bowlers, players }: Standings, style: Style): string[] {
  if (bowlers.length + players.length === 0) return ['No finished games.'];
  const align = 'right';
  return paragraphs(
    table<BowlerStanding>(
      bowlers,
      [
        { heading: 'Bowler', cell: bowler => bowler.name },
        { heading: 'Games', cell: bowler => bowler.games, align },
        { heading: 'Average', cell: bowler => bowler.average, align },
        { heading: 'High', cell: bowler => bowler.highGame, align },
        { heading: 'Series', cell: bowler => bowler.highSeries, align },
        { heading: 'Strikes', cell: bowler => percent(bowler.strikeRate), align },
        { heading: 'Spares', cell: bowler => percent(bowler.spareRate), align },
        { heading: 'Splits', cell: bowler => percent(bowler.splitConversionRate), align },
        { heading: 'Handicap', cell: bowler => bowler.handicap, align },
      ],
      style,
    ),
    table<PlayerStanding>(
      players,
      [
        { heading: 'Tetris player', cell: player => player.name },
        { heading: 'Matches', cell: player => player.matches, align },
        { heading: 'Wins', cell: player => player.wins, align },
        { heading: 'Best', cell: player => player.bestScore, align },
        { heading: 'Lines', cell: player => player.lines, align },
      ],
      style,
    ),
    table<NamedBest>(
      bestsByMode(players).flatMap(([, bests]) => bests),
      [
        { heading: 'Mode', cell: best => best.mode },
        { heading: 'Player', cell: best => best.name },
        { heading: 'Best', cell: resultOf, align },
        { heading: 'Date', cell: best => best.date },
        { heading: 'Game', cell: best => best.game },
      ],
      style,
    ),
  );
}

function resultOf({ score, finishedMs = null }: { score: number; finishedMs?: number | null }): string | number {
  return finishedMs === null ? score : formatRaceTime(finishedMs);
}

function percent(rate: number | null): string | null {
  return rate === null ? null : `${Math.round(rate * 100)}%`;
}
