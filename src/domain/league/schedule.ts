import { pick } from '../bowling/settings.js';
import { isRefusal, refuse, type Decision, type Refusal } from '../decider.js';
import { clashIn, pairedTwice } from './clashes.js';
import type { Pairing, ScheduleWeek, SplitSeason, WithdrawTeam } from './commands.js';
import type { LeagueEvent } from './events.js';
import { evolve, samePair } from './evolve.js';
import { findTeam, hasBowled, hasWithdrawn, unknownTeam, weekOf } from './state.js';
import type { LeagueState, Match, Round, Week } from './state.js';

export function scheduleWeek(state: LeagueState, command: ScheduleWeek): Decision<LeagueEvent> {
  const { week: number } = command;
  const week = weekOf(state, number);
  if (command.positionRound && command.rollOff)
    return refuse('command.invalid', 'A week is a position round or a roll-off, not both.');
  const round = roundOf(command, week);
  // A round that is given no pairings waits for the standings, and whatever was drawn for its week goes.
  const waits = Boolean(command.positionRound || command.rollOff) && !command.matches;
  const matches = waits ? [] : command.matches && namedPairings(state, number, command.matches);
  if (matches && isRefusal(matches)) return matches;

  const parted = week.matches.find(
    match => matches?.every(each => !samePair(each, match)) && match.teams.some(team => hasBowled(week, team)),
  );
  if (parted && !(command.by && command.reason)) {
    const message = `The match of ${parted.teams.join(' and ')} in week ${number} has games. Say who changes it, and why.`;
    return refuse('league.reason-needed', message);
  }
  if (
    (round === 'roll-off') !== (week.round === 'roll-off') &&
    week.games.size > 0 &&
    !(command.by && command.reason)
  ) {
    const message = `Week ${number} has games, and a roll-off gives no points. Say who changes it, and why.`;
    return refuse('league.reason-needed', message);
  }
  const waiting = waits || (week.waiting && round !== null && !command.positionRound && !command.rollOff);
  const changes = {
    ...((round !== week.round || waiting !== week.waiting) && { round, ...(waiting && { waiting }) }),
    ...(command.date !== week.date && pick(command, ['date'])),
    ...(matches && serialise(matches) !== serialise(week.matches) && { matches }),
  };
  if (Object.keys(changes).length === 0) return [];
  const data = { week: number, ...changes, ...pick(command, ['by', 'reason']) };
  const scheduled: LeagueEvent = { type: 'WeekScheduled', data };
  return clashIn(evolve(state, scheduled), number) ?? [scheduled];
}

function roundOf({ positionRound, rollOff }: ScheduleWeek, { round }: Week): Round | null {
  if (positionRound ?? (round === 'position' && !rollOff)) return 'position';
  return (rollOff ?? round === 'roll-off') ? 'roll-off' : null;
}

function namedPairings(state: LeagueState, week: number, pairings: readonly Pairing[]): Pairing[] | Refusal {
  const paired = new Set<string>();
  for (const given of pairings.flatMap(({ teams }) => teams)) {
    const team = findTeam(state, given);
    if (team === undefined) return unknownTeam(state, given);
    if (hasWithdrawn(state, team, week)) return withdrawn(state, team, week);
    if (paired.has(team)) return pairedTwice(team, week);
    paired.add(team);
  }
  return pairings.map(pairing => ({
    teams: pairing.teams.flatMap(team => findTeam(state, team) ?? []),
    ...pick(pairing, ['lanes']),
  }));
}

function serialise(matches: readonly (Pairing | Match)[]): string {
  return JSON.stringify(matches.map(({ teams, lanes }) => [teams, lanes ?? null]));
}

export function withdrawn(state: LeagueState, team: string, week: number): Refusal {
  const message = `${team} withdrew from week ${state.withdrawals.get(team)}, and so cannot bowl in week ${week}.`;
  return refuse('league.withdrawn', `${message} Readmit the team if it is back.`);
}

export function withdrawTeam(
  state: LeagueState,
  { fromWeek, by, reason, ...command }: WithdrawTeam,
): Decision<LeagueEvent> {
  const team = findTeam(state, command.team);
  if (team === undefined) return unknownTeam(state, command.team);
  if (state.withdrawals.get(team) === fromWeek) return [];
  const last = Math.max(0, ...[...state.weeks].filter(([, week]) => hasBowled(week, team)).map(([number]) => number));
  if (last >= fromWeek) {
    const message = `${team} has games in week ${last}, and results stand. It can withdraw from week ${last + 1}.`;
    return refuse('league.has-bowled', message);
  }
  return [{ type: 'TeamWithdrawn', data: { team, fromWeek, by, reason } }];
}

export function splitSeason(state: LeagueState, command: SplitSeason): Decision<LeagueEvent> {
  const { week, undo = false } = command;
  if (state.splits.includes(week) !== undo) return [];
  return [{ type: undo ? 'SplitRemoved' : 'SeasonSplit', data: { week, ...pick(command, ['by', 'reason']) } }];
}
