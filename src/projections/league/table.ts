import { carriedOver } from '../../domain/league/averages.js';
import { rulesIn, weekOf } from '../../domain/league/state.js';
import { bestsOfBowler, bestsOfTeams, counts, highsOf, type Bests } from './highs.js';
import { figuresOn, inForceAfter, scheduled } from './in-force.js';
import { adjustmentsUpTo, lastWeekOf, type Season } from './season.js';
import { pinfallAfter } from './tally.js';
import { standingsOf, titlesOf } from './standings.js';
import type { BowlerRow, LeagueTable } from './view.js';

/** The weekly sheet, after the last week with results or as of another. */
export function tableOf(
  season: Season,
  { stream, revision }: Pick<LeagueTable, 'stream' | 'revision'>,
  week = lastWeekOf(season),
): LeagueTable {
  const { state } = season;
  const bowlers: BowlerRow[] = [];
  const bests: Bests[] = [];
  for (const bowler of season.bowlers.values()) {
    const nights = bowler.nights.filter(night => night.week <= week);
    if (!bowler.entry && nights.length === 0) continue;
    const best = bestsOfBowler(state, bowler.name, nights);
    const { average, handicap } = inForceAfter(state, bowler, week);
    bests.push(best);
    bowlers.push({
      id: bowler.id,
      name: bowler.name,
      team: bowler.team,
      ...pinfallAfter(nights.at(-1)),
      average,
      handicap,
      enteringAverage: bowler.entry?.average ?? null,
      gamesCarriedOver: carriedOver(bowler.entry).games,
      highGame: best.game?.score ?? null,
      highSeries: best.series?.score ?? null,
      weeks: nights.map(night => {
        const figures = figuresOn(state, night);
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
    rules: rulesIn(state, week),
    ruleChanges: state.ruleChanges,
    week,
    teams: standingsOf(season, week),
    ...titlesOf(season, week),
    bowlers: bowlers.sort((a, b) => (b.average ?? -1) - (a.average ?? -1) || b.pins - a.pins),
    matches: past.find(each => each.week === week)?.matches ?? [],
    schedule: season.weeks.flatMap(({ week: number, round, matches, lines }) => {
      const { date, waiting: provisional } = weekOf(state, number);
      const isEmpty = date === null && round === null && matches.length + lines.length === 0;
      return isEmpty ? [] : { week: number, date, round, provisional, matches: matches.map(scheduled) };
    }),
    adjustments: adjustmentsUpTo(season, week),
    highs: { bowlers: highsOf(bests), teams: highsOf(bestsOfTeams(state, past)) },
  };
}
