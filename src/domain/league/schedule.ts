import { pick } from '../bowling/settings.js';
import { isRefusal, refuse, type Decision, type Refusal } from '../decider.js';
import { clashIn, pairedTwice } from './clashes.js';
import type { DrawSchedule, Pairing, ScheduleWeek } from './commands.js';
import type { LeagueEvent } from './events.js';
import { evolve, samePair } from './evolve.js';
import { limits } from './settings.js';
import { findTeam, hasBowled, lastWeekWithGames, unknownTeam, weekOf, type LeagueState, type Match } from './state.js';

export function drawSchedule(state: LeagueState, command: DrawSchedule): Decision<LeagueEvent> {
  const { teams } = state;
  if (teams.length < 2) return refuse('league.too-few-teams', 'A schedule needs two teams or more. Enter them first.');
  const bowled = lastWeekWithGames(state);
  const { weeks = teams.length - 1 + (teams.length % 2), firstWeek = bowled + 1, firstLane = 1 } = command;
  if (firstWeek <= bowled)
    return refuse('league.has-bowled', `Week ${bowled} has games, so a draw can start in week ${bowled + 1} or later.`);
  const last = firstWeek + weeks - 1;
  if (last > limits.weeks)
    return refuse('league.too-long', `A season has at most ${limits.weeks} weeks, and this would end in week ${last}.`);

  const events: LeagueEvent[] = [];
  for (let week = firstWeek, date = command.firstDate; week <= last; week++, date &&= weekAfter(date)) {
    const matches = round(teams, week - firstWeek, firstLane);
    events.push({ type: 'WeekScheduled', data: { week, ...(date && { date }), matches } });
  }
  for (const [week, { date, matches }] of state.weeks)
    if (week > last && (date || matches.length > 0))
      events.push({ type: 'WeekScheduled', data: { week, date: null, matches: [] } });
  return events;
}

/** The circle method: one place stays put while the others turn. With an odd number of teams, that place is the bye. */
function round(teams: readonly string[], turn: number, firstLane: number): Pairing[] {
  const circle = teams.length - 1 + (teams.length % 2);
  const at = (place: number): number => (place + turn) % circle;
  const pairs = Array.from({ length: (circle + 1) / 2 }, (_, place) =>
    [at(place), place === 0 ? circle : at(circle - place)].flatMap(index => teams[index] ?? []),
  );
  const playing = pairs.filter(pair => pair.length === 2);
  const matches = playing.map((_, index) => {
    // The pairs move along the lanes too, or the team that stays put would never leave its own.
    const pair = playing[(index + turn) % playing.length] ?? [];
    const lane = firstLane + 2 * index;
    return { teams: turn % 2 === 0 ? pair : pair.toReversed(), lanes: `${lane}-${lane + 1}` };
  });
  return [...matches, ...pairs.filter(pair => pair.length === 1).map(pair => ({ teams: pair }))];
}

function weekAfter(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const length = month === 2 ? 28 + Number(leap) : [4, 6, 9, 11].includes(month) ? 30 : 31;
  const next =
    day + 7 <= length ? [year, month, day + 7] : [year + Math.floor(month / 12), (month % 12) + 1, day + 7 - length];
  return next.map((part, index) => String(part).padStart(index === 0 ? 4 : 2, '0')).join('-');
}

export function scheduleWeek(state: LeagueState, command: ScheduleWeek): Decision<LeagueEvent> {
  const { week: number } = command;
  const week = weekOf(state, number);
  const matches = command.matches && namedPairings(state, number, command.matches);
  if (matches && isRefusal(matches)) return matches;

  const parted = week.matches.find(
    match => matches?.every(each => !samePair(each, match)) && match.teams.some(team => hasBowled(week, team)),
  );
  if (parted && !(command.by && command.reason)) {
    const message = `The match of ${parted.teams.join(' and ')} in week ${number} has games. Say who changes it, and why.`;
    return refuse('league.reason-needed', message);
  }
  const changes = {
    ...(command.date !== week.date && pick(command, ['date'])),
    ...(matches && serialise(matches) !== serialise(week.matches) && { matches }),
  };
  if (Object.keys(changes).length === 0) return [];
  const data = { week: number, ...changes, ...pick(command, ['by', 'reason']) };
  const scheduled: LeagueEvent = { type: 'WeekScheduled', data };
  return clashIn(evolve(state, scheduled), number) ?? [scheduled];
}

function namedPairings(state: LeagueState, week: number, pairings: readonly Pairing[]): Pairing[] | Refusal {
  const paired = new Set<string>();
  for (const given of pairings.flatMap(({ teams }) => teams)) {
    const team = findTeam(state, given);
    if (team === undefined) return unknownTeam(state, given);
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
