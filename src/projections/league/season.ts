import { idsOf } from '../../domain/league/namesakes.js';
import { rulesIn, type LeagueState, type Round } from '../../domain/league/state.js';
import { isPresent } from './contests.js';
import type { GameRecord, GameRecords } from './game-record.js';
import { gamesOfTeams, markForfeited, resultsOf } from './matches.js';
import { regularsOf } from './regulars.js';
import { matchesIn } from './rounds.js';
import { Tally, type CountedWeek, type SeasonBowler } from './tally.js';
import { earlierResults, unchangedWeeks, weeksInOrder } from './unchanged.js';
import type { Adjustment, MatchResult } from './view.js';

/** Every figure of a league. It follows from the league's state and its games, and is in no history. */
export interface Season {
  readonly state: LeagueState;
  readonly games: GameRecords;
  /** In order. */
  readonly weeks: readonly SeasonWeek[];
  /** By key, those on the roster first. */
  readonly bowlers: ReadonlyMap<string, SeasonBowler>;
}

export interface SeasonWeek extends CountedWeek {
  readonly week: number;
  readonly round: Round | null;
  /** One of its games has a result. */
  readonly begun: boolean;
  readonly matches: readonly MatchResult[];
}

/**
 * The heart of a league. Each week is counted with the averages of the weeks before it, so a ball that is corrected in
 * week 2 reaches week 9 with no code to carry it there. `earlier` only saves time: weeks, nights and matches are
 * taken from it, as far as all that they follow from is the same.
 */
export function seasonOf(state: LeagueState, games: GameRecords, earlier?: Season): Season {
  const tally = new Tally(state, games);
  const unchanged = earlier && unchangedWeeks(earlier, state, games);
  const weeks: SeasonWeek[] = [];
  for (const [week, { games: placements, round }] of weeksInOrder(state)) {
    const known = unchanged?.get(week);
    const { lines, present } = known ? tally.recount(known) : tally.count(week);
    if (lines === known?.lines) {
      weeks.push(known);
      continue;
    }
    const rules = rulesIn(state, week);
    const begun = [...placements.keys()].some(game => hasResult(games.get(game)));
    const matches = matchesIn(state, weeks, week);
    const teams = gamesOfTeams(rules, lines);
    markForfeited(rules, matches, teams);
    const before = earlier ? earlierResults(earlier, state, week) : [];
    const results = resultsOf(rules, week, { matches, round }, teams, before);
    weeks.push({ week, round, begun, lines, present, matches: results });
  }
  const { bowlers } = tally;
  const ids = idsOf(state);
  for (const [key, bowler] of bowlers) bowler.id = ids.get(key) ?? null;
  for (const [bowler, team] of regularsOf(weeks, bowlers.values())) bowler.team = team;
  return { state, games, weeks, bowlers };
}

/** Somebody has bowled in a game, or it only records absences. A game that is merely opened has no result. */
export function hasResult(record: GameRecord | undefined): boolean {
  if (!record || record.abandoned) return false;
  const { lines } = record;
  return (
    lines.every(({ finished }) => finished) || lines.some(line => isPresent(line) && (line.finished || line.frames > 0))
  );
}

/** The last week with results, or 0. The weeks that follow it count too, where forfeits alone have settled a match. */
export function lastWeekOf({ weeks }: Season): number {
  let last = weeks.findLast(({ begun }) => begun)?.week ?? 0;
  const isSettled = ({ status, teams }: MatchResult): boolean => status === 'over' && teams.length > 1;
  for (const { week, matches } of weeks) if (week === last + 1 && matches.some(isSettled)) last = week;
  return last;
}

/** The adjustments that count after a week. One that is dated beyond the last results counts at once. */
export function adjustmentsUpTo(season: Season, until: number): readonly Adjustment[] {
  const { adjustments } = season.state;
  return until >= lastWeekOf(season) ? adjustments : adjustments.filter(({ week }) => week <= until);
}
