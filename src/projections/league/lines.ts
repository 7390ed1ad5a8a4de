// What one line of a game counts for in a league.
import { absentScore, handicapOf, unfinishedScore } from '../../domain/league/averages.js';
import type { Placement } from '../../domain/league/commands.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import { findTeam, type Entry, type LeagueState } from '../../domain/league/state.js';
import { count } from '../count.js';
import type { RecordedLine } from './game-record.js';
import type { CountedLine } from './view.js';

/** The team that a line was taken for, under whichever of its names. Undefined for a line that came later. */
export function takenFor({ lines }: Placement, line: RecordedLine): string | null | undefined {
  return (lines.find(({ name }) => name === line.name) ?? lines.find(({ name }) => line.formerNames.includes(name)))
    ?.team;
}

export function teamOf(
  state: LeagueState,
  placement: Placement,
  line: RecordedLine,
  entry: Entry | undefined,
): string | null {
  const taken = takenFor(placement, line);
  if (taken !== undefined) return taken;
  // A late arrival can only have joined a team that is in the game.
  const team = line.teamName === null ? entry?.team : findTeam(state, line.teamName);
  return placement.lines.find(each => each.team === team)?.team ?? null;
}

export interface Placed {
  readonly week: number;
  readonly placement: Placement;
  readonly line: RecordedLine;
  readonly bowler: { readonly name: string } | undefined;
  readonly team: string | null;
}

/** `own` is the bowler's average for the night. */
export function countLine(rules: LeagueRules, placed: Placed, own: number | null): CountedLine {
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
