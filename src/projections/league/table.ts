import { weekOf } from '../../domain/league/state.js';
import { bestsOfBowler, bestsOfTeams, counts, highsOf, type Bests } from './highs.js';
import { figuresOn, inForceAfter, scheduled } from './in-force.js';
import { lastWeekOf, pinfallAfter, type Season } from './season.js';
import { standingsOf } from './standings.js';
import type { BowlerRow, LeagueTable } from './view.js';

/** The weekly sheet, after the last week with results or as of another. */
export function tableOf(
  season: Season,
  { stream, revision }: Pick<LeagueTable, 'stream' | 'revision'>,
  week = lastWeekOf(season),
): LeagueTable {
  const { state } = season;
  const { rules } = state;
  const bowlers: BowlerRow[] = [];
  const bests: Bests[] = [];
  for (const bowler of season.bowlers.values()) {
    const nights = bowler.nights.filter(night => night.week <= week);
    if (!bowler.entry && nights.length === 0) continue;
    const best = bestsOfBowler(rules, bowler.name, nights);
    const { average, handicap } = inForceAfter(rules, bowler, week);
    bests.push(best);
    bowlers.push({
      id: bowler.id,
      name: bowler.name,
      team: bowler.team,
      ...pinfallAfter(nights.at(-1)),
      average,
      handicap,
      enteringAverage: bowler.entry?.average ?? null,
      highGame: best.game?.score ?? null,
      highSeries: best.series?.score ?? null,
      weeks: nights.map(night => {
        const figures = figuresOn(rules, night);
        const bowled = night.lines.filter(counts).sort((a, b) => a.number - b.number);
        const scores = bowled.map(line => line.score);
        return { week: night.week, average: figures.average, handicap: figures.handicap, scores };
      }),
    });
  }

  const past = season.weeks.filter(each => each.week <= week);
  return {
    name: state.name,
    stream,
    revision,
    rules,
    week,
    teams: standingsOf(season, week),
    bowlers: bowlers.sort((a, b) => (b.average ?? -1) - (a.average ?? -1) || b.pins - a.pins),
    matches: past.find(each => each.week === week)?.matches ?? [],
    schedule: season.weeks
      .map(each => ({ ...each, date: weekOf(state, each.week).date }))
      .filter(({ date, matches, lines }) => date !== null || matches.length + lines.length > 0)
      .map(each => ({ week: each.week, date: each.date, matches: each.matches.map(scheduled) })),
    adjustments: state.adjustments.filter(each => each.week <= week),
    highs: { bowlers: highsOf(bests), teams: highsOf(bestsOfTeams(rules, past)) },
  };
}
