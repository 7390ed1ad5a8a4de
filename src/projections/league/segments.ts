import { hasWithdrawn, teamsIn, weekOf, type LeagueState, type Round } from '../../domain/league/state.js';
import { isOpen } from './coming.js';
import { Ranking } from './ranking.js';
import type { SeasonWeek } from './season.js';
import type { Adjustment, Segment } from './view.js';

/** A season as far as a week. Later weeks may be there too, for their schedule. */
export interface SoFar {
  readonly state: LeagueState;
  readonly weeks: readonly SeasonWeek[];
  readonly adjustments: readonly Adjustment[];
  readonly until: number;
}

interface Span {
  readonly fromWeek: number;
  readonly toWeek: number;
}

function spansOf({ splits }: LeagueState): Span[] {
  return [1, ...splits].map((fromWeek, index) => ({ fromWeek, toWeek: (splits[index] ?? Infinity) - 1 }));
}

function isWithin({ fromWeek, toWeek }: Span, { week }: { readonly week: number }): boolean {
  return fromWeek <= week && week <= toWeek;
}

/** A roll-off after any segment but the last settles a tie for that segment. After the last it is for the title. */
function isLast({ toWeek }: Span): boolean {
  return toWeek === Infinity;
}

export function segmentsOf(soFar: SoFar): Segment[] {
  return spansOf(soFar.state).map(span => {
    const teams = tableOf(soFar, span);
    return { fromWeek: span.fromWeek, teams, winners: isOver(soFar, span) ? leadersOf(soFar, span, teams) : [] };
  });
}

function tableOf({ state, weeks, adjustments, until }: SoFar, span: Span): Segment['teams'] {
  const ranking = new Ranking(state, teamsIn(state, span.fromWeek));
  for (const week of weeks) if (isWithin(span, week) && week.week <= until) ranking.add(week);
  for (const adjustment of adjustments) if (isWithin(span, adjustment)) ranking.adjust(adjustment);
  return ranking.after(Math.min(until, span.toWeek)).map(({ name, rank, points }) => ({ name, rank, points }));
}

function isRegular({ round }: SeasonWeek): boolean {
  return round !== 'roll-off';
}

/** The segment's last week with results, leaving out roll-offs. It is 0 for a segment that has not begun. */
function lastWeekIn({ weeks, until }: SoFar, span: Span): number {
  return weeks.findLast(it => isWithin(span, it) && it.week <= until && it.begun && isRegular(it))?.week ?? 0;
}

function isOver(soFar: SoFar, span: Span): boolean {
  const { weeks, until } = soFar;
  const matches = weeks.filter(week => isWithin(span, week) && isRegular(week)).flatMap(week => week.matches);
  const isReached = isLast(span) || until >= span.toWeek || weeks.some(week => week.week === span.toWeek);
  return lastWeekIn(soFar, span) > 0 && isReached && !matches.some(match => match.week > until || isOpen(match));
}

/** A team that quit before the segment's end keeps its place in the table, and cannot win. */
function leadersOf(soFar: SoFar, span: Span, teams = tableOf(soFar, span)): string[] {
  const stayed = teams.filter(({ name }) => !hasWithdrawn(soFar.state, name, lastWeekIn(soFar, span)));
  const leaders = stayed.filter(({ rank }) => rank === stayed[0]?.rank).map(({ name }) => name);
  return isLast(span) ? leaders : (rollOffWinners(soFar, span, leaders) ?? leaders);
}

/** The roll-offs between the segment's last week with results and the next week of ordinary matches that has any. */
function rollOffsAfter(soFar: SoFar, span: Span): SeasonWeek[] {
  const last = lastWeekIn(soFar, span);
  const later = last > 0 ? soFar.weeks.filter(({ week }) => last < week && week <= soFar.until) : [];
  const end = later.find(week => week.begun && isRegular(week))?.week ?? Infinity;
  return later.filter(week => week.week < end && !isRegular(week));
}

/**
 * Who is left of the contenders: the highest total with handicap, over all of a roll-off's matches. One that leaves a
 * contender out decides nothing, as when a correction has since given a segment to another team.
 */
function rollOffWinners(soFar: SoFar, span: Span, contenders: readonly string[]): string[] | undefined {
  let winners: string[] | undefined;
  for (const { week, matches: all } of rollOffsAfter(soFar, span)) {
    const entrants = (winners ?? contenders).filter(team => !hasWithdrawn(soFar.state, team, week));
    // Other teams may bowl on the same night, for no title.
    const matches = all.filter(({ teams }) => teams.some(team => entrants.includes(team)));
    const isComplete = entrants.every(team => matches.some(({ teams }) => teams.includes(team)));
    const sides = matches.flatMap(match => match.sides.filter(({ team }) => !match.forfeited.includes(team)));
    if (!isComplete || sides.length === 0 || matches.some(({ status }) => status !== 'over')) continue;
    const best = Math.max(...sides.map(({ pinsWithHandicap }) => pinsWithHandicap));
    winners = sides.filter(({ pinsWithHandicap }) => pinsWithHandicap === best).map(({ team }) => team);
  }
  return winners;
}

function leadersOfAll(soFar: SoFar): string[] {
  const begun = spansOf(soFar.state).filter(span => lastWeekIn(soFar, span) > 0);
  return [...new Set(begun.flatMap(span => leadersOf(soFar, span)))];
}

/** The roll-off's winner, or else the team that won every segment of a schedule that is bowled to its end. */
export function championOf(soFar: SoFar, segments: readonly Segment[]): string | null {
  const { state, weeks, until } = soFar;
  const span = spansOf(state).at(-1) as Span;
  const last = weeks.findLast(week => isWithin(span, week) && week.matches.length > 0);
  if (!last) return null;
  // Where each week is entered only as it is bowled, only a roll-off after it tells the last from any other.
  const isKnownEnd = weekOf(state, last.week).planned || weeks.some(it => it.week >= last.week && !isRegular(it));
  const hasEnded = isKnownEnd && segments.every(({ winners }) => winners.length > 0);
  const outright = hasEnded ? [...new Set(segments.flatMap(({ winners }) => winners))] : [];
  const hasRollOff = !isRegular(last) && last.matches.some(({ teams }) => teams.length > 1);
  const decided = isRegular(last) ? undefined : rollOffWinners(soFar, span, leadersOfAll(soFar));
  const left = decided ?? (hasRollOff ? [] : outright);
  // A team that quits gives up a title that is still contested, and not one that it has won.
  const [champion = null, other] = left.length > 1 ? left.filter(team => !hasWithdrawn(state, team, until + 1)) : left;
  return other === undefined ? champion : null;
}

/** Who bowls in a position round or a roll-off in the week after `until`, in the order in which they are paired. */
export function entrantsOf(soFar: SoFar, round: Round): string[] {
  const { state, until } = soFar;
  const latest = spansOf(state).findLast(span => lastWeekIn(soFar, span) > 0);
  if (!latest) return [];
  const isActive = (team: string): boolean => !hasWithdrawn(state, team, until + 1);
  if (round === 'position')
    return tableOf(soFar, latest)
      .map(({ name }) => name)
      .filter(isActive);
  if (!isLast(latest)) return leadersOf(soFar, latest).filter(isActive);
  const leaders = leadersOfAll(soFar);
  return (rollOffWinners(soFar, latest, leaders) ?? leaders).filter(isActive);
}
