import {
  absentScore,
  averageInForce,
  carriedOver,
  handicapOf,
  together,
  unfinishedScore,
} from '../../domain/league/averages.js';
import type { Average, Pinfall } from '../../domain/league/averages.js';
import type { Placement } from '../../domain/league/commands.js';
import { idsOf } from '../../domain/league/namesakes.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import { bowlerKey, bowlerName, findTeam, rosterOf, rulesIn } from '../../domain/league/state.js';
import type { Entry, LeagueState, Round } from '../../domain/league/state.js';
import { count } from '../count.js';
import { isPresent } from './contests.js';
import type { GameRecord, GameRecords, RecordedLine } from './game-record.js';
import { gamesOfTeams, markForfeited, resultsOf } from './matches.js';
import { regularsOf } from './regulars.js';
import { matchesIn } from './rounds.js';
import { earlierResults, unchangedWeeks, weeksInOrder } from './unchanged.js';
import type { Adjustment, CountedLine, MatchResult } from './view.js';

/** Every figure of a league. It follows from the league's state and its games, and is in no history. */
export interface Season {
  readonly state: LeagueState;
  readonly games: GameRecords;
  /** In order. */
  readonly weeks: readonly SeasonWeek[];
  /** By key, those on the roster first. */
  readonly bowlers: ReadonlyMap<string, SeasonBowler>;
}

export interface SeasonWeek {
  readonly week: number;
  readonly round: Round | null;
  /** One of its games has a result. */
  readonly begun: boolean;
  readonly lines: readonly CountedLine[];
  readonly matches: readonly MatchResult[];
}

export interface SeasonBowler {
  id: number | null;
  /** Null for a substitute. */
  team: string | null;
  readonly name: string;
  readonly entry: Entry | undefined;
  readonly nights: Night[];
  /** How many lines they have had for each team. */
  readonly gamesFor: Map<string, number>;
}

/** One bowler's week. */
export interface Night {
  readonly week: number;
  readonly before: Pinfall;
  readonly tonight: { games: number; pins: number };
  /** What the games give. */
  derived: Average;
  /** The average that the night was bowled with, in a league whose handicaps stand. */
  posted: number | undefined;
  readonly lines: CountedLine[];
}

/**
 * The heart of a league. Each week is counted with the averages of the weeks before it, so a ball that is corrected in
 * week 2 reaches week 9 with no code to carry it there. `earlier` only saves time: the first weeks, and matches of later
 * ones, are taken from it, as far as all that they follow from is the same.
 */
export function seasonOf(state: LeagueState, games: GameRecords, earlier?: Season): Season {
  const bowlers = new Map<string, SeasonBowler>();
  for (const [key, entry] of rosterOf(state)) bowlers.set(key, newBowler(bowlerName(state, key), entry));
  const bowlerCalled = finderOf(state, bowlers);

  const weeks = earlier ? unchangedWeeks(earlier, state, games) : [];
  if (earlier) carryNights(earlier, weeks.at(-1)?.week ?? 0, bowlers);
  for (const [week, { games: placements, posted, round }] of weeksInOrder(state).slice(weeks.length)) {
    const rules = rulesIn(state, week);
    const present: SeasonBowler[] = [];
    const placed: Placed[] = [];
    let begun = false;
    for (const placement of placements.values()) {
      const record = games.get(placement.game);
      begun ||= hasResult(record);
      for (const line of !record || record.abandoned ? [] : record.lines) {
        const bowler = line.starter === null ? undefined : bowlerCalled(line.starter);
        if (bowler && bowler.nights.at(-1)?.week !== week) present.push(addNight(bowler, week));
        const night = bowler?.nights.at(-1);
        if (night && line.kind === 'bowled' && line.finished) {
          night.tonight.games += 1;
          night.tonight.pins += line.score;
        }
        const team = teamOf(state, placement, line, bowler?.entry);
        if (team) bowler?.gamesFor.set(team, (bowler.gamesFor.get(team) ?? 0) + 1);
        placed.push({ week, placement, line, bowler, team });
      }
    }

    const postedAverages = new Map<SeasonBowler | undefined, number>();
    for (const [key, average] of posted) {
      const bowler = bowlers.get(bowlerKey(state, key));
      if (!postedAverages.has(bowler)) postedAverages.set(bowler, average);
    }
    for (const bowler of present) {
      const night = bowler.nights.at(-1) as Night;
      const before = together(carriedOver(bowler.entry), night.before);
      night.derived = averageInForce(rules, bowler.entry?.average ?? null, before, night.tonight);
      night.posted = postedAverages.get(bowler);
    }

    const lines = placed.map(each => {
      const night = each.bowler?.nights.at(-1);
      const line = countLine(rules, each, night ? averageOn(night) : null);
      night?.lines.push(line);
      return line;
    });
    const matches = matchesIn(state, weeks, week);
    const teams = gamesOfTeams(rules, lines);
    markForfeited(rules, matches, teams);
    const known = earlier ? earlierResults(earlier, state, week) : [];
    weeks.push({ week, round, begun, lines, matches: resultsOf(rules, week, { matches, round }, teams, known) });
  }
  const ids = idsOf(state);
  for (const [key, bowler] of bowlers) bowler.id = ids.get(key) ?? null;
  for (const [bowler, team] of regularsOf(weeks, bowlers.values())) bowler.team = team;
  return { state, games, weeks, bowlers };
}

export function averageOn({ posted, derived }: Night): number | null {
  return posted ?? derived.average;
}

export function pinfallAfter(night: Night | undefined): Pinfall {
  if (!night) return { games: 0, pins: 0 };
  return { games: night.before.games + night.tonight.games, pins: night.before.pins + night.tonight.pins };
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

/** Finds or adds the bowler whom a name in a game stands for. A season asks for each name hundreds of times. */
function finderOf(state: LeagueState, bowlers: Map<string, SeasonBowler>): (name: string) => SeasonBowler {
  const found = new Map<string, SeasonBowler>();
  return name => {
    let bowler = found.get(name);
    if (bowler) return bowler;
    const key = bowlerKey(state, name);
    bowler = bowlers.get(key) ?? newBowler(bowlerName(state, name), undefined);
    bowlers.set(key, bowler);
    found.set(name, bowler);
    return bowler;
  };
}

function newBowler(name: string, entry: Entry | undefined): SeasonBowler {
  return { id: null, team: entry?.team ?? null, name, entry, nights: [], gamesFor: new Map() };
}

/** Gives the bowlers their nights up to a week, as if those weeks had just been counted. */
function carryNights(earlier: Season, until: number, bowlers: Map<string, SeasonBowler>): void {
  for (const [key, { name, nights }] of earlier.bowlers) {
    for (const night of nights.filter(({ week }) => week <= until)) {
      const bowler = bowlers.get(key) ?? newBowler(name, undefined);
      bowlers.set(key, bowler);
      bowler.nights.push(night);
      for (const { team } of night.lines) if (team) bowler.gamesFor.set(team, (bowler.gamesFor.get(team) ?? 0) + 1);
    }
  }
}

/** Begins a bowler's night. */
function addNight(bowler: SeasonBowler, week: number): SeasonBowler {
  const before = pinfallAfter(bowler.nights.at(-1));
  const derived = { from: 'none', average: null } as const;
  bowler.nights.push({ week, before, tonight: { games: 0, pins: 0 }, derived, posted: undefined, lines: [] });
  return bowler;
}

/** The team that a line was taken for, under whichever of its names. Undefined for a line that came later. */
export function takenFor({ lines }: Placement, line: RecordedLine): string | null | undefined {
  return (lines.find(({ name }) => name === line.name) ?? lines.find(({ name }) => line.formerNames.includes(name)))
    ?.team;
}

function teamOf(state: LeagueState, placement: Placement, line: RecordedLine, entry: Entry | undefined): string | null {
  const taken = takenFor(placement, line);
  if (taken !== undefined) return taken;
  // A late arrival can only have joined a team that is in the game.
  const team = line.teamName === null ? entry?.team : findTeam(state, line.teamName);
  return placement.lines.find(each => each.team === team)?.team ?? null;
}

interface Placed {
  readonly week: number;
  readonly placement: Placement;
  readonly line: RecordedLine;
  readonly bowler: SeasonBowler | undefined;
  readonly team: string | null;
}

function countLine(rules: LeagueRules, placed: Placed, own: number | null): CountedLine {
  const { week, placement, line, bowler, team } = placed;
  const { kind, stated } = line;
  // A line that a whole team shares has no average to derive a handicap from.
  const isWholeTeams = kind === 'shared' && !bowler;
  const standsIn = kind === 'vacant' || (kind !== 'bowled' && !isWholeTeams && own === null);
  const average = standsIn ? rules.vacancyScore : own;
  const asStated = rules.sheetHandicaps || isWholeTeams;
  const handicap = asStated ? (stated.handicap ?? 0) : average === null ? 0 : handicapOf(rules, average);
  const [score, explanation] = scoreOf(rules, line, own);
  return {
    game: placement.game,
    line: line.name,
    week,
    number: placement.number,
    bowler: kind === 'shared' ? null : (bowler?.name ?? null),
    team,
    kind,
    finished: line.finished,
    score,
    average,
    handicap,
    explanation,
  };
}

function scoreOf(rules: LeagueRules, line: RecordedLine, average: number | null): [number, string | null] {
  const { kind, score, frames, stated } = line;
  if (kind === 'bowled') return [score, null];
  if (kind === 'shared') return [score, 'shared, so it counts for the team only'];
  if (stated.total !== null && (rules.sheetHandicaps || kind === 'unfinished'))
    return [stated.total, `${kind}: recorded as ${stated.total}`];
  if (kind === 'vacant') return [rules.vacancyScore, `vacant: ${rules.vacancyScore}`];

  const absent = absentScore(rules, average);
  if (kind === 'absent') {
    const working = average === null ? 'no average yet, so the vacancy score' : `${average} − ${rules.absentPenalty}`;
    return [absent, `absent: ${working} = ${absent}`];
  }
  const total = unfinishedScore(score, frames, absent);
  return [total, `unfinished: ${score} in ${count(frames, 'frame')} + ${10 - frames}/10 of ${absent} = ${total}`];
}
