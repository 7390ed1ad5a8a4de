import { absentScore, averageInForce, carriedOver, exactHandicap } from '../../domain/league/averages.js';
import { handicapOf, together, type Average, type Pinfall } from '../../domain/league/averages.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import { bowlerKey, rulesIn, weekOf, type LeagueState } from '../../domain/league/state.js';
import { count } from '../count.js';
import { lastWeekOf, type Season } from './season.js';
import { averageOn, pinfallAfter, type Night, type SeasonBowler } from './tally.js';
import type { BowlerRecord, InForce, LineUps, MatchResult, ScheduledMatch } from './view.js';

/** The average and handicap of a night that was bowled. */
export function figuresOn(state: LeagueState, night: Night): { average: number | null; handicap: number } {
  const rules = rulesIn(state, night.week);
  const average = averageOn(night);
  return { average, handicap: night.lines[0]?.handicap ?? (average === null ? 0 : handicapOf(rules, average)) };
}

/** What a bowler would bowl with after the nights up to a week. */
export function inForceAfter(state: LeagueState, bowler: SeasonBowler, week: number): InForce {
  const rules = rulesIn(state, week + 1);
  const carried = carriedOver(bowler.entry);
  const last = bowler.nights.findLast(night => night.week <= week);
  const before = pinfallAfter(last);
  const derived = averageInForce(rules, bowler.entry?.average ?? null, together(carried, before));
  const { average } = derived;
  const stated = last?.lines.at(-1)?.handicap ?? null;
  const handicap = rules.sheetHandicaps ? stated : average === null ? null : handicapOf(rules, average);
  const explanation = {
    average: explainAverage(rules, derived, { carried, before, tonight: before }),
    handicap: rules.sheetHandicaps ? 'as the last sheet states it' : explainHandicap(rules, average),
  };
  return { average, handicap, explanation };
}

function inForceOn(state: LeagueState, { entry }: SeasonBowler, night: Night): InForce {
  const rules = rulesIn(state, night.week);
  const { average, handicap } = figuresOn(state, night);
  const working = explainAverage(rules, night.derived, { ...night, carried: carriedOver(entry) });
  const explanation = {
    average: average === night.derived.average ? working : `${average} was bowled with, and stands (now ${working})`,
    handicap: rules.sheetHandicaps ? 'as the sheet states it' : explainHandicap(rules, average),
  };
  return { average, handicap, explanation };
}

function explainAverage(
  rules: LeagueRules,
  { from, average }: Average,
  { carried, before, tonight }: Record<'carried' | 'before' | 'tonight', Pinfall>,
): string {
  const of = ({ pins, games }: Pinfall): string => `${count(pins, 'pin')} in ${count(games, 'game')}`;
  switch (from) {
    case 'none':
      return 'no games yet, and no entering average';
    case 'entering':
      return `entering average, with ${carried.games + before.games} of ${count(Math.max(1, rules.establishedAfter), 'game')} bowled: ${average}`;
    case 'earlier weeks':
      if (carried.games === 0) return `${of(before)}: ${average}`;
      return `${of(carried)} carried over${before.games > 0 ? `, and ${of(before)}` : ''}: ${average}`;
    case 'tonight':
      return `the first night's own ${of(tonight)}: ${average}`;
  }
}

export function explainHandicap(rules: LeagueRules, average: number | null): string {
  if (average === null) return "it will come from the first night's own average";
  const { basis, percentage } = rules;
  const exact = exactHandicap(rules, average);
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
    nights: bowler.nights.map(night => ({ week: night.week, ...inForceOn(state, bowler, night), lines: night.lines })),
    next: inForceAfter(state, bowler, lastWeekOf(season)),
  };
}

export function scheduled({ teams, lanes, status, postponedUntil, forfeited, forfeits }: MatchResult): ScheduledMatch {
  return { teams, lanes, status, postponedUntil, forfeited, forfeits };
}

export function lineUpsOf({ state, weeks, bowlers }: Season, week: number): LineUps {
  const rules = rulesIn(state, week);
  return {
    week,
    date: weekOf(state, week).date,
    matches: weeks.find(each => each.week === week)?.matches.map(scheduled) ?? [],
    bowlers: [...bowlers.values()].map(bowler => {
      const night = bowler.nights.find(each => each.week === week && averageOn(each) !== null);
      const inForce = night ? inForceOn(state, bowler, night) : inForceAfter(state, bowler, week - 1);
      const absent = absentScore(rules, inForce.average);
      return { id: bowler.id, name: bowler.name, team: bowler.team, ...inForce, absentScore: absent };
    }),
    vacancy: { score: rules.vacancyScore, handicap: handicapOf(rules, rules.vacancyScore) },
  };
}
