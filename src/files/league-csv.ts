import { stringify } from 'csv-stringify/sync';
import { comingAfter } from '../projections/league/coming.js';
import { highKinds } from '../projections/league/highs.js';
import { gameTotals } from '../projections/league/matches.js';
import type { LeagueTable } from '../projections/league/view.js';
import { hostInLeague, sentBy } from '../projections/senders.js';
import { formatText, spreadsheetCsv } from './sheets/reading/cells.js';

type Row = readonly (string | number | null | undefined)[];

/** The weekly sheet for a spreadsheet: one table after another, each with its header, and an empty row between. */
export function formatLeagueCsv(table: LeagueTable): string {
  const { week, teams, bowlers, matches, segments, champion, adjustments, highs } = table;
  const numbers = Array.from({ length: table.rules.games }, (_, index) => index + 1);
  const { next, postponed } = comingAfter(table);
  const sections: [header: Row, rows: Row[]][] = [
    [
      ['rank', 'team', 'points', 'points_lost', 'pins', 'pins_with_handicap', 'points_unearned'],
      teams.map(it => [it.rank, it.name, it.points, it.pointsLost, it.pins, it.pinsWithHandicap, it.pointsUnearned]),
    ],
    [
      ['bowler', 'team', 'games', 'pins', 'average', 'handicap', 'high_game', 'high_series', 'id'],
      bowlers.map(it => [
        it.name,
        it.team,
        it.games,
        it.pins,
        it.average,
        it.handicap,
        it.highGame,
        it.highSeries,
        it.id,
      ]),
    ],
    [
      ['week', 'team', 'opponent', 'status', ...numbers.map(it => `game_${it}`), 'pins_with_handicap', 'points'],
      matches.flatMap(({ sides, forfeited, status }) =>
        sides.map(({ team, lines, pinsWithHandicap, points }, side) => {
          const totals = gameTotals(table.rules, lines);
          const state = forfeited.includes(team) ? 'forfeited' : status;
          return [week, team, sides[1 - side]?.team ?? 'bye', state, ...totals, pinsWithHandicap, points];
        }),
      ),
    ],
    [
      ['next_week', 'date', 'lanes', 'team', 'opponent'],
      next.flatMap(it => it.matches.map(({ lanes, teams }) => [it.week, it.date, lanes, teams[0], teams[1] ?? 'bye'])),
    ],
    [
      ['high', 'name', 'week', 'score'],
      (['bowlers', 'teams'] as const).flatMap(who =>
        highKinds.flatMap(([kind, words]) =>
          highs[who][kind].map(it => [who === 'teams' ? `team ${words}` : words, it.name, it.week, it.score]),
        ),
      ),
    ],
    [
      ['adjusted_week', 'team', 'points', 'by', 'reason', 'sent'],
      adjustments.map(it => [
        it.week,
        it.team,
        it.points,
        it.by,
        it.reason,
        it.sender && sentBy(it.sender, it.actor, hostInLeague('league')),
      ]),
    ],
    [
      ['postponed_week', 'date', 'team', 'opponent'],
      postponed.flatMap(it =>
        it.matches.map(({ postponedUntil, teams }) => [it.week, postponedUntil, teams[0], teams[1] ?? 'bye']),
      ),
    ],
    [
      ['segment_from_week', 'rank', 'team', 'points', 'winner'],
      (segments.length > 1 ? segments : []).flatMap(({ fromWeek, teams: rows, winners }) =>
        rows.map(({ rank, name, points }) => [fromWeek, rank, name, points, winners.includes(name) ? 'yes' : 'no']),
      ),
    ],
    [['champion'], champion === null ? [] : [[champion]]],
  ];
  const cellsOf = (header: Row, row: Row): Row =>
    row.map((cell, index) => (typeof cell === 'string' && header[index] !== 'date' ? formatText(cell) : cell));
  const rows = sections
    .filter(([, body], index) => body.length > 0 || (index === 1 && teams.length === 0))
    .flatMap(([header, body], index) => [...(index > 0 ? [[]] : []), header, ...body.map(row => cellsOf(header, row))]);
  return stringify(rows, spreadsheetCsv);
}
