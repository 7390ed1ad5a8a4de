import { Ranking } from './ranking.js';
import { adjustmentsUpTo, lastWeekOf, type Season } from './season.js';
import { championOf, segmentsOf } from './segments.js';
import type { LeagueTable, TeamRow } from './view.js';

type Titles = Pick<LeagueTable, 'segments' | 'champion'>;

/** The teams as they stood after a week, the leader first. */
export const standingsOf = keepingLatest(teamRowsUpTo);

/** The segments and the champion, as they stood after a week. */
export const titlesOf = keepingLatest(titlesUpTo);

/** A season's latest figures are needed for its sheet, and to compare it with the seasons around it. */
function keepingLatest<Figures>(
  workOut: (season: Season, until: number) => Figures,
): (season: Season, until: number) => Figures {
  const latest = new WeakMap<Season, Figures>();
  return (season, until) => {
    if (until !== lastWeekOf(season)) return workOut(season, until);
    const figures = latest.get(season) ?? workOut(season, until);
    latest.set(season, figures);
    return figures;
  };
}

function titlesUpTo(season: Season, until: number): Titles {
  const soFar = { state: season.state, weeks: season.weeks, adjustments: adjustmentsUpTo(season, until), until };
  const segments = segmentsOf(soFar);
  return { segments, champion: championOf(soFar, segments) };
}

function teamRowsUpTo(season: Season, until: number): readonly TeamRow[] {
  const { state, weeks, bowlers } = season;
  const rosters = new Map<string | null, string[]>(state.teams.map(team => [team, []]));
  for (const bowler of bowlers.values())
    if (bowler.entry || bowler.nights.some(({ week }) => week <= until)) rosters.get(bowler.team)?.push(bowler.name);

  const ranking = new Ranking(state);
  const adjustments = adjustmentsUpTo(season, until);
  const progress = new Map<string, TeamRow['weeks'][number][]>(state.teams.map(team => [team, []]));
  for (let week = 0; week <= until; week++) {
    const bowled = weeks.find(each => each.week === week);
    const adjusted = adjustments.filter(each => Math.min(each.week, until) === week);
    if (bowled) ranking.add(bowled);
    for (const adjustment of adjusted) ranking.adjust(adjustment);
    const isForfeited = bowled?.matches.some(({ forfeits }) => forfeits.length > 0);
    if (week === 0 || !(bowled?.begun || isForfeited || adjusted.length > 0)) continue;
    for (const { name, points, rank } of ranking.after(week)) {
      const own = progress.get(name) ?? [];
      own.push({ week, points: points - (own.at(-1)?.total ?? 0), total: points, rank });
    }
  }
  return ranking.after(until).map(standing => ({
    ...standing,
    withdrawnFrom: state.withdrawals.get(standing.name) ?? null,
    roster: rosters.get(standing.name) ?? [],
    weeks: progress.get(standing.name) ?? [],
  }));
}
