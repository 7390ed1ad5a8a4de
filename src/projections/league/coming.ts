import type { LeagueTable, ScheduledMatch, ScheduledWeek } from './view.js';

/** What a weekly sheet says is still to be bowled. */
export interface Coming {
  /** The matches that were put off from the sheet's week or before. */
  readonly postponed: readonly ScheduledWeek[];
  /** Those weeks' other matches that are not begun, and then the week after the sheet's. */
  readonly next: readonly ScheduledWeek[];
}

export function comingAfter({ schedule, week }: Pick<LeagueTable, 'schedule' | 'week'>): Coming {
  const past = (isWanted: (match: ScheduledMatch) => boolean): ScheduledWeek[] =>
    schedule
      .filter(each => each.week <= week)
      .map(each => ({ ...each, matches: each.matches.filter(isWanted) }))
      .filter(({ matches }) => matches.length > 0);
  // A team with nobody to bowl against may have stayed at home.
  const unbowled = past(
    ({ status, teams, forfeited }) => status === 'scheduled' && teams.length - forfeited.length > 1,
  );
  const following = schedule.find(each => each.week > week && each.matches.length > 0);
  return {
    postponed: past(({ status }) => status === 'postponed'),
    next: [...unbowled, ...(following ? [following] : [])],
  };
}
