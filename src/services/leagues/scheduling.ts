import type { Sending } from '../../commands/handler.js';
import { isRefusal } from '../../domain/decider.js';
import type { AnyLeagueCommand, LeagueCommand, ScheduleWeek } from '../../domain/league/commands.js';
import { draw } from '../../domain/league/draw.js';
import { weekOf, type LeagueState } from '../../domain/league/state.js';
import { refused, ScorebookError } from '../../errors/scorebook-error.js';
import { isOpen } from '../../projections/league/coming.js';
import { entrantsIn, pairInOrder } from '../../projections/league/rounds.js';
import { lastWeekOf, type Season } from '../../projections/league/season.js';
import { titlesOf } from '../../projections/league/standings.js';
import type { UnitOfWork } from './unit-of-work.js';

/** What is stored for a secretary's command. Pairings that the league works out are stored as data. */
export function commandsFor(season: Season, command: LeagueCommand): AnyLeagueCommand[] {
  switch (command.type) {
    case 'DrawSchedule': {
      const weeks = draw(season.state, { ...command, firstWeek: command.firstWeek ?? lastWeekOf(season) + 1 });
      if (isRefusal(weeks)) throw refused(weeks);
      return weeks;
    }
    case 'ScheduleWeek':
      return [withPairings(season, command)];
    case 'PostponeMatch':
    case 'ForfeitMatch':
      return [...pairedForGood(season, command.week), command];
    default:
      return [command];
  }
}

/** Pairs a position round or a roll-off, unless it must wait for the week before it. */
function withPairings(season: Season, command: ScheduleWeek): ScheduleWeek {
  const { week, positionRound, rollOff, matches } = command;
  if (matches || Boolean(positionRound) === Boolean(rollOff)) return command;
  const { state, weeks } = season;
  const previous = weeks.find(each => each.week === week - 1)?.matches ?? [];
  const isUnderWay = previous.some(match => match.status !== 'postponed' && isOpen(match));
  if (lastWeekOf(season) < week && (isUnderWay || lastWeekOf(season) < week - 1)) return command;

  const entrants = entrantsIn(state, weeks, week, rollOff ? 'roll-off' : 'position');
  if (entrants.length > 1) return { ...command, matches: pairInOrder(state, week, entrants) };
  // A roll-off that nobody need bowl still marks the end of a season whose weeks were not scheduled ahead.
  const { segments, champion } = titlesOf(season, lastWeekOf(season));
  const isAfterAll = lastWeekOf(season) < week;
  if (rollOff && isAfterAll && champion === null && segments.every(({ winners }) => winners.length > 0)) return command;
  const why =
    rollOff && entrants.length === 1
      ? `${entrants[0]} won outright, so there is nobody to roll off against.`
      : `There are no standings before week ${week} to pair its teams by.`;
  throw new ScorebookError('league.too-few-teams', why);
}

/** Fixes the pairings of a round that has been following the standings. */
function pairedForGood({ state, weeks }: Season, week: number): ScheduleWeek[] {
  const { waiting, round } = weekOf(state, week);
  const matches = weeks.find(each => each.week === week)?.matches ?? [];
  if (!waiting || matches.length === 0) return [];
  const pairings = matches.map(({ teams, lanes }) => ({ teams, ...(lanes && { lanes }) }));
  return [
    {
      type: 'ScheduleWeek',
      week,
      matches: pairings,
      positionRound: round === 'position',
      rollOff: round === 'roll-off',
    },
  ];
}

/** Does that before a week takes its first games, and gives the league's state after it. */
export async function beginWeek(
  unit: UnitOfWork,
  state: LeagueState,
  week: number,
  { sender, actor }: Sending,
): Promise<LeagueState> {
  if (!weekOf(state, week).waiting) return state;
  const { head, season } = await unit.league();
  const commands = pairedForGood(season, week);
  if (commands.length > 0) await unit.send(head.stream, commands, { category: 'league', sender, actor });
  return (await unit.league()).head.state;
}
