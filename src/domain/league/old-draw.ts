import { isRefusal, type Decision } from '../decider.js';
import { pairOfLanes, turnOfCircle, weeksInRound } from './circle.js';
import type { DrawSchedule, Pairing } from './commands.js';
import { weekAfter, weeksToDraw } from './draw.js';
import type { LeagueEvent } from './events.js';
import { lastWeekWithGames, type LeagueState } from './state.js';

/**
 * How a stored `DrawSchedule` was decided, which its audit must repeat. A draw is now stored as the `ScheduleWeek`
 * commands that `draw.ts` gives, so that the way of drawing can improve.
 */
export function decideOldDraw(state: LeagueState, command: DrawSchedule): Decision<LeagueEvent> {
  const weeks = weeksToDraw(state, {
    firstWeek: command.firstWeek ?? lastWeekWithGames(state) + 1,
    weeks: command.weeks ?? weeksInRound(state.teams.length),
  });
  if (isRefusal(weeks)) return weeks;
  const events: LeagueEvent[] = [];
  let date = command.firstDate;
  for (const [turn, week] of weeks.entries()) {
    const matches = matchesOf(state.teams, turn, command.firstLane ?? 1);
    events.push({ type: 'WeekScheduled', data: { week, ...(date && { date }), matches } });
    date &&= weekAfter(date);
  }
  for (const [week, later] of state.weeks)
    if (week > Math.max(...weeks) && (later.date || later.matches.length > 0))
      events.push({ type: 'WeekScheduled', data: { week, date: null, matches: [] } });
  return events;
}

function matchesOf(teams: readonly string[], turn: number, firstLane: number): Pairing[] {
  const pairs = turnOfCircle(teams, turn);
  const playing = pairs.filter(pair => pair.length === 2);
  const matches = playing.map((_, index) => {
    const pair = playing[(index + turn) % playing.length] ?? [];
    return { teams: turn % 2 === 0 ? pair : pair.toReversed(), lanes: pairOfLanes(firstLane, index) };
  });
  return [...matches, ...pairs.filter(pair => pair.length === 1).map(pair => ({ teams: pair }))];
}
