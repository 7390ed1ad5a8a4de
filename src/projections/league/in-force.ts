import { absentScore, averageInForce, handicapOf, type Average, type Pinfall } from '../../domain/league/averages.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import { bowlerKey, weekOf } from '../../domain/league/state.js';
import { count } from '../count.js';
import { averageOn, lastWeekOf, pinfallAfter, type Night, type Season, type SeasonBowler } from './season.js';
import type { BowlerRecord, InForce, LineUps, MatchResult, ScheduledMatch } from './view.js';

/** The average and handicap of a night that was bowled. */
export function figuresOn(rules: LeagueRules, night: Night): { average: number | null; handicap: number } {
  const average = averageOn(night);
  return { average, handicap: night.lines[0]?.handicap ?? (average === null ? 0 : handicapOf(rules, average)) };
}

/** What a bowler would bowl with after the nights up to a week. */
export function inForceAfter(rules: LeagueRules, bowler: SeasonBowler, week: number): InForce {
  const last = bowler.nights.findLast(night => night.week <= week);
  const before = pinfallAfter(last);
  const derived = averageInForce(rules, bowler.entry?.average ?? null, before);
  const { average } = derived;
  const stated = last?.lines.at(-1)?.handicap ?? null;
  const handicap = rules.sheetHandicaps ? stated : average === null ? null : handicapOf(rules, average);
  const explanation = {
    average: explainAverage(rules, derived, before, before),
    handicap: rules.sheetHandicaps ? 'as the last sheet states it' : explainHandicap(rules, average),
  };
  return { average, handicap, explanation };
}

function inForceOn(rules: LeagueRules, night: Night): InForce {
  const { average, handicap } = figuresOn(rules, night);
  const working = explainAverage(rules, night.derived, night.before, night.tonight);
  const explanation = {
    average: average === night.derived.average ? working : `${average} was bowled with, and stands (now ${working})`,
    handicap: rules.sheetHandicaps ? 'as the sheet states it' : explainHandicap(rules, average),
  };
  return { average, handicap, explanation };
}

function explainAverage(rules: LeagueRules, { from, average }: Average, before: Pinfall, tonight: Pinfall): string {
  const of = ({ pins, games }: Pinfall): string => `${count(pins, 'pin')} in ${count(games, 'game')}`;
  switch (from) {
    case 'none':
      return 'no games yet, and no entering average';
    case 'entering':
      return `entering average, with ${before.games} of ${count(Math.max(1, rules.establishedAfter), 'game')} bowled: ${average}`;
    case 'earlier weeks':
      return `${of(before)}: ${average}`;
    case 'tonight':
      return `the first night's own ${of(tonight)}: ${average}`;
  }
}

export function explainHandicap(rules: LeagueRules, average: number | null): string {
  if (average === null) return "it will come from the first night's own average";
  const { basis, percentage } = rules;
  const exact = ((basis - average) * percentage) / 100;
  const handicap = handicapOf(rules, average);
  const formula = `${percentage}% of (${basis} − ${average}) = ${exact}`;
  if (exact === handicap) return formula;
  if (Math.trunc(exact) === handicap) return `${formula}, fraction dropped: ${handicap}`;
  return `${formula}, but ${exact < 0 ? 'never below' : 'at most'} ${handicap}`;
}

export function recordOfBowler(season: Season, bowler: SeasonBowler): BowlerRecord {
  const { state } = season;
  const key = bowlerKey(state, bowler.name);
  const former = [...state.renames.keys()].filter(each => bowlerKey(state, each) === key);
  return {
    id: bowler.id,
    name: bowler.name,
    formerNames: former.map(each => state.spellings.get(each) ?? each),
    nights: bowler.nights.map(night => ({ week: night.week, ...inForceOn(state.rules, night), lines: night.lines })),
    next: inForceAfter(state.rules, bowler, lastWeekOf(season)),
  };
}

export function scheduled({ teams, lanes, status, postponedUntil, forfeited }: MatchResult): ScheduledMatch {
  return { teams, lanes, status, postponedUntil, forfeited };
}

export function lineUpsOf({ state, weeks, bowlers }: Season, week: number): LineUps {
  const { rules } = state;
  return {
    week,
    date: weekOf(state, week).date,
    matches: weeks.find(each => each.week === week)?.matches.map(scheduled) ?? [],
    bowlers: [...bowlers.values()].map(bowler => {
      const night = bowler.nights.find(each => each.week === week && averageOn(each) !== null);
      const inForce = night ? inForceOn(rules, night) : inForceAfter(rules, bowler, week - 1);
      const absent = absentScore(rules, inForce.average);
      return { id: bowler.id, name: bowler.name, team: bowler.team, ...inForce, absentScore: absent };
    }),
    vacancy: { score: rules.vacancyScore, handicap: handicapOf(rules, rules.vacancyScore) },
  };
}
