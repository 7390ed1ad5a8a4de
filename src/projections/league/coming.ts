import type { LeagueTable, ScheduledMatch, ScheduledWeek } from './view.js';

/** What a weekly sheet says is still to be bowled. */
export interface Coming {
  /** The matches that were put off from the sheet's week or before. */
  readonly postponed: readonly ScheduledWeek[];
  /** Those weeks' other matches that are not begun, or were left unfinished before it, and then the week after the sheet's. */
  readonly next: readonly ScheduledWeek[];
}

/** It is still to be bowled, or to be finished. A team with nobody to bowl against may stay at home. */
export function isOpen({ status, teams, forfeited }: Pick<ScheduledMatch, 'status' | 'teams' | 'forfeited'>): boolean {
  return status === 'scheduled' ? teams.length - forfeited.length > 1 : status !== 'over';
}

export function comingAfter({ schedule, week }: Pick<LeagueTable, 'schedule' | 'week'>): Coming {
  const past = (isWanted: (match: ScheduledMatch, isEarlier: boolean) => boolean): ScheduledWeek[] =>
    schedule
      .filter(each => each.week <= week)
      .map(each => ({ ...each, matches: each.matches.filter(match => isWanted(match, each.week < week)) }))
      .filter(({ matches }) => matches.length > 0);
  const unbowled = past((match, isEarlier) =>
    match.status === 'playing' ? isEarlier : match.status === 'scheduled' && isOpen(match),
  );
  const following = schedule.find(each => each.week > week && each.matches.length > 0);
  return {
    postponed: past(({ status }) => status === 'postponed'),
    next: [...unbowled, ...(following ? [following] : [])],
  };
}
