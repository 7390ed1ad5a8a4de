import { isRefusal, refuse, type Refusal } from '../decider.js';
import { pairOfLanes, weeksInRound } from './circle.js';
import type { DrawSchedule, Pairing, ScheduleWeek } from './commands.js';
import { firstLaneOf, fixedChance, LanePlan, type Chance, type Seating } from './lanes.js';
import { fairestWeeks, leastOf, Meetings, searchedWeek, type Teams } from './meetings.js';
import { limits } from './settings.js';
import { teamsIn, weekOf, type LeagueState } from './state.js';

/** One way to fill the weeks. */
interface Attempt {
  readonly weeks: readonly (Seating & { readonly byes: readonly Teams[] })[];
  readonly plan: LanePlan;
  /** The meetings that it repeats. Early ones weigh more. */
  readonly repeats: number;
  /** In no week could any team have had a fresher opponent. */
  readonly isFreshest: boolean;
}

/** The turns of the circle in their order, or in whichever suits the lanes, or weeks that a search finds. */
type Way = 'in order' | 'reordered' | 'searched';

/**
 * A round robin that goes on from the weeks before it: teams that have met least meet first, and all move from pair to
 * pair. It leaves the weeks that it does not cover as they are, and any round that waits for the standings.
 */
export function draw(
  state: LeagueState,
  command: DrawSchedule & { readonly firstWeek: number },
): ScheduleWeek[] | Refusal {
  const { firstWeek, firstLane = firstLaneOf(state) } = command;
  const teams = teamsIn(state, firstWeek).length;
  const weeks = weeksToDraw(state, { firstWeek, weeks: command.weeks ?? weeksInRound(teams) });
  if (isRefusal(weeks)) return weeks;

  const open = weeks.filter(week => !weekOf(state, week).waiting);
  const drawn = new Map(bestAttempt(state, open, teams, firstLane).weeks.map(each => [each.week, each]));
  let date = command.firstDate;
  return weeks.map(week => {
    const scheduled = { type: 'ScheduleWeek', week, ...(date && { date }) } as const;
    date &&= weekAfter(date);
    const { matches, byes = [] } = drawn.get(week) ?? {};
    if (!matches) return scheduled;
    const sides = matches.map(pair => (week % 2 === 1 ? pair : pair.toReversed()));
    return { ...scheduled, matches: pairingsOf(sides, byes, firstLane), positionRound: false, rollOff: false };
  });
}

function bestAttempt(state: LeagueState, weeks: readonly number[], teams: number, firstLane: number): Attempt {
  const chance = fixedChance();
  const make = (way: Way): Attempt => attempt(state, weeks, firstLane, way, chance);
  const mended = (made: Attempt): Attempt => {
    made.plan.mend(made.weeks);
    return made;
  };
  const better = (one: Attempt, other: Attempt): Attempt =>
    (other.repeats - one.repeats || other.plan.faults() - one.plan.faults()) < 0 ? other : one;

  let best = make('in order');
  const tries = Math.min(60, Math.floor(200_000 / (weeks.length * teams ** 2)));
  for (let left = tries; left > 0 && !best.isFreshest; left--) best = better(best, make('searched'));
  // On three pairs the order of the weeks all but decides the lanes, and on four it can leave no fair way.
  const pairs = Math.floor(teams / 2);
  for (let left = pairs <= 3 ? tries : 0; left > 0 && best.plan.faults() > 0; left--)
    best = better(best, make('reordered'));
  mended(best);
  for (let left = pairs === 4 ? 6 : 0; left > 0 && best.plan.faults() > 0; left--)
    best = better(best, mended(make('reordered')));
  return best;
}

function attempt(state: LeagueState, numbers: readonly number[], firstLane: number, way: Way, chance: Chance): Attempt {
  const [first = 1] = numbers;
  const matchesIn = (isWanted: (week: number) => boolean): Teams[] =>
    [...state.weeks]
      .filter(([week, { round }]) => isWanted(week) && round !== 'roll-off')
      .flatMap(([, { matches }]) => matches.map(({ teams }) => teams));
  const met = new Meetings(matchesIn(week => week < first));
  const later = new Meetings(matchesIn(week => week > Math.max(...numbers)));
  let lastWeek = new Meetings(matchesIn(week => week === first - 1));
  const pairs = Math.floor(teamsIn(state, first).length / 2);
  const plan = new LanePlan(state, numbers, firstLane, pairs, chance);
  let repeats = 0;
  let isFreshest = true;

  const weeks = numbers.map((week, index) => {
    const teams = teamsIn(state, week);
    const fairest = way === 'searched' ? [searchedWeek(teams, met, chance)] : fairestWeeks(teams, week, met, chance);
    const freshest = leastOf(fairest, matches => 2 * later.repeatsIn(matches) + lastWeek.repeatsIn(matches));
    const options = freshest
      .slice(0, way === 'reordered' ? undefined : 1)
      .map(matches => ({ ...plan.seat(week, matches), byes: matches.filter(each => each.length === 1) }));
    const [chosen] = leastOf(options, ({ cost }) => cost + chance(100) / 50_000) as [(typeof options)[number]];
    const matches = [...chosen.matches, ...chosen.byes];
    repeats += met.repeatsIn(matches) * (numbers.length - index);
    isFreshest &&= met.repeatsIn(matches) === met.fewestRepeats(teams);
    plan.add(chosen);
    met.add(matches);
    lastWeek = new Meetings(matches);
    return chosen;
  });
  return { weeks, plan, repeats, isFreshest };
}

/** Gives lanes to matches that are already paired, as fairly as the rest of the schedule allows. */
export function onLanes(state: LeagueState, week: number, matches: readonly Teams[]): Pairing[] {
  const firstLane = firstLaneOf(state);
  const plan = new LanePlan(state, [week], firstLane, Math.floor(teamsIn(state, week).length / 2), fixedChance());
  const byes = matches.filter(teams => teams.length === 1);
  return pairingsOf(plan.seat(week, matches).matches, byes, firstLane);
}

function pairingsOf(matches: readonly Teams[], byes: readonly Teams[], firstLane: number): Pairing[] {
  const playing = matches.map((teams, index) => ({ teams, lanes: pairOfLanes(firstLane, index) }));
  return [...playing, ...byes.map(teams => ({ teams }))];
}

export function weeksToDraw(
  state: LeagueState,
  { firstWeek, weeks }: { readonly firstWeek: number; readonly weeks: number },
): number[] | Refusal {
  const last = firstWeek + weeks - 1;
  if (teamsIn(state, last).length < 2)
    return refuse('league.too-few-teams', 'A schedule needs two teams or more. Enter them first.');
  if (last > limits.weeks)
    return refuse('league.too-long', `A season has at most ${limits.weeks} weeks, and this would end in week ${last}.`);
  const numbers = Array.from({ length: weeks }, (_, index) => firstWeek + index);
  const bowled = numbers.findLast(week => weekOf(state, week).games.size > 0);
  if (bowled === undefined) return numbers;
  const advice = `Start in week ${bowled + 1} or later, or draw fewer weeks.`;
  return refuse('league.has-bowled', `Week ${bowled} has games, so a draw cannot cover it. ${advice}`);
}

export function weekAfter(date: string): string {
  const [year = 0, month = 0, day = 0] = date.split('-').map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const length = month === 2 ? 28 + Number(leap) : [4, 6, 9, 11].includes(month) ? 30 : 31;
  const next =
    day + 7 <= length ? [year, month, day + 7] : [year + Math.floor(month / 12), (month % 12) + 1, day + 7 - length];
  return next.map((part, index) => String(part).padStart(index === 0 ? 4 : 2, '0')).join('-');
}
