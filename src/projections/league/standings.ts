import { byStanding } from '../../domain/league/points.js';
import { lastWeekOf, type Season } from './season.js';
import type { TeamRow } from './view.js';

type RunningRow = { -readonly [Field in keyof TeamRow]: TeamRow[Field] } & { weeks: TeamRow['weeks'][number][] };

// Cached, because a season's latest standings are needed for its sheet, and to compare it with the seasons around it.
const latest = new WeakMap<Season, readonly TeamRow[]>();

/** The teams as they stood after a week, the leader first. */
export function standingsOf(season: Season, until: number): readonly TeamRow[] {
  if (until !== lastWeekOf(season)) return teamRowsUpTo(season, until);
  const rows = latest.get(season) ?? teamRowsUpTo(season, until);
  latest.set(season, rows);
  return rows;
}

function teamRowsUpTo({ state, weeks, bowlers }: Season, until: number): TeamRow[] {
  const rosters = new Map<string | null, string[]>(state.teams.map(team => [team, []]));
  for (const bowler of bowlers.values())
    if (bowler.entry || bowler.nights.some(({ week }) => week <= until)) rosters.get(bowler.team)?.push(bowler.name);
  const rows = state.teams.map((name): RunningRow => {
    const roster = rosters.get(name) ?? [];
    return { name, rank: 1, points: 0, pointsLost: 0, pins: 0, pinsWithHandicap: 0, roster, weeks: [] };
  });
  const teams = new Map<string | null | undefined, RunningRow>(rows.map(row => [row.name, row]));

  for (let week = 1; week <= until; week++) {
    const { lines = [], matches = [] } = weeks.find(each => each.week === week) ?? {};
    const adjustments = state.adjustments.filter(each => each.week === week);
    if (lines.length + adjustments.length === 0) continue;
    for (const { team, finished, score, handicap } of lines) {
      const row = teams.get(team);
      if (!row || !finished) continue;
      row.pins += score;
      row.pinsWithHandicap += score + handicap;
    }
    for (const match of matches) {
      for (const { settled, worth, points } of match.contests) {
        for (const [side, won] of settled ? points.entries() : []) {
          const row = teams.get(match.teams[side]);
          if (!row) continue;
          row.points += won;
          row.pointsLost += worth - won;
        }
      }
    }
    for (const { team, points } of adjustments) {
      const row = teams.get(team);
      if (row) row.points += points;
    }

    rows.sort((a, b) => byStanding(a, b) || state.teams.indexOf(a.name) - state.teams.indexOf(b.name));
    for (const [index, row] of rows.entries()) {
      const above = rows[index - 1];
      row.rank = above && byStanding(above, row) === 0 ? above.rank : index + 1;
      row.weeks.push({ week, points: row.points - (row.weeks.at(-1)?.total ?? 0), total: row.points, rank: row.rank });
    }
  }
  return rows;
}
