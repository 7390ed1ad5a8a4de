import { hasWithdrawn, teamsIn, weekOf, type LeagueState } from '../../domain/league/state.js';
import { Ranking } from './ranking.js';
import type { SeasonWeek } from './season.js';
import type { Adjustment, MatchResult, Segment } from './view.js';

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

/** A roll-off in any segment but the last settles a tie for that segment. In the last it is for the title. */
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

function hasBegun({ weeks, until }: SoFar, span: Span): boolean {
  return weeks.some(week => isWithin(span, week) && week.week <= until && week.begun && week.round !== 'roll-off');
}

function isOver(soFar: SoFar, span: Span): boolean {
  const { weeks, until } = soFar;
  const isOpen = ({ week, status, teams, forfeited }: MatchResult): boolean => {
    if (week > until || status === 'postponed') return true;
    if (week < until || status === 'over') return false;
    // A team with nobody to bowl against may stay at home.
    return status === 'playing' || teams.length - forfeited.length > 1;
  };
  const regular = weeks.filter(week => isWithin(span, week) && week.round !== 'roll-off');
  const isReached = isLast(span) || until >= span.toWeek || weeks.some(week => week.week === span.toWeek);
  return hasBegun(soFar, span) && isReached && !regular.some(({ matches }) => matches.some(isOpen));
}

function leadersOf(soFar: SoFar, span: Span, teams = tableOf(soFar, span)): string[] {
  const decided = isLast(span) ? undefined : rollOffWinners(soFar, span);
  return decided ?? teams.filter(({ rank }) => rank === 1).map(({ name }) => name);
}

/** Of the last roll-off that is over: the highest total with handicap, over all of its matches. */
function rollOffWinners(soFar: SoFar, span: Span): string[] | undefined {
  const rollOffs = soFar.weeks.filter(it => isWithin(span, it) && it.week <= soFar.until && it.round === 'roll-off');
  for (const { week, matches: all } of rollOffs.toReversed()) {
    // Other teams may bowl on the same night, for no title.
    const adjustments = soFar.adjustments.filter(each => each.week < week);
    const entrants = all.length > 1 ? entrantsOf({ ...soFar, adjustments, until: week - 1 }, 'roll-off') : [];
    const theirs = all.filter(({ teams }) => teams.some(team => entrants.includes(team)));
    const matches = entrants.length > 1 && theirs.length > 0 ? theirs : all;
    const sides = matches.flatMap(match => match.sides.filter(({ team }) => !match.forfeited.includes(team)));
    if (sides.length === 0 || matches.some(({ status }) => status !== 'over')) continue;
    const best = Math.max(...sides.map(({ pinsWithHandicap }) => pinsWithHandicap));
    return sides.filter(({ pinsWithHandicap }) => pinsWithHandicap === best).map(({ team }) => team);
  }
  return undefined;
}

/** The roll-off's winner, or else the team that won every segment of a schedule that is bowled to its end. */
export function championOf(soFar: SoFar, segments: readonly Segment[]): string | null {
  const { state, weeks, until } = soFar;
  const span = spansOf(state).at(-1) as Span;
  const scheduled = weeks.filter(week => isWithin(span, week) && week.matches.length > 0);
  // Where each week is entered only as it is bowled, nothing tells the last from any other.
  const hasEnded =
    weekOf(state, scheduled.at(-1)?.week ?? 0).planned &&
    scheduled.every(({ round }) => round !== 'roll-off') &&
    segments.every(({ winners }) => winners.length > 0);
  const winners = hasEnded
    ? segments.flatMap(each => each.winners).filter(team => !hasWithdrawn(state, team, until))
    : [];
  const [champion = null, other] = new Set(rollOffWinners(soFar, span) ?? winners);
  return other === undefined ? champion : null;
}

/** Who bowls in a position round or a roll-off in the week after `until`, in the order in which they are paired. */
export function entrantsOf(soFar: SoFar, round: 'position' | 'roll-off'): string[] {
  const { state, until } = soFar;
  const spans = spansOf(state);
  const begun = spans.filter(span => hasBegun(soFar, span));
  const latest = begun.at(-1);
  if (!latest) return [];
  const active = teamsIn(state, until + 1);
  if (round === 'position')
    return tableOf(soFar, latest)
      .map(({ name }) => name)
      .filter(team => active.includes(team));
  const leaders = isLast(latest)
    ? (rollOffWinners(soFar, latest) ?? begun.flatMap(span => leadersOf(soFar, span)))
    : leadersOf(soFar, latest);
  return [...new Set(leaders)].filter(team => active.includes(team));
}
