// A league's stream knows the names that its games had when they were taken. Only the season knows who has come in since.
import type { Refusal } from '../../domain/decider.js';
import { clashesIn, type Appearance } from '../../domain/league/clashes.js';
import { weekOf } from '../../domain/league/state.js';
import { refused } from '../../errors/scorebook-error.js';
import type { Season } from '../../projections/league/season.js';

/** Refuses an act that gives a bowler two scores in one game, or puts them on both sides of a match. */
export function requireNoNewClash(before: Season, after: Season): void {
  const isRenaming = after.state.renames !== before.state.renames;
  for (const { week } of after.weeks) {
    if (isRenaming || weekOf(after.state, week) !== weekOf(before.state, week))
      requireNoMore(() => clashesOf(before, week), clashesOf(after, week));
  }
}

/** The same for a bowler who is about to get a line. */
export function requireFree(season: Season, week: number, arrival: Appearance): void {
  requireNoMore(() => clashesOf(season, week), clashesOf(season, week, arrival));
}

/** They are counted, since a clash that a league has already changes its words when a bowler is renamed. */
function requireNoMore(before: () => Refusal[], after: readonly Refusal[]): void {
  const known = after.length > 0 ? before() : [];
  const fresh = after.find(({ message }) => known.every(each => each.message !== message)) ?? after[0];
  if (fresh && after.length > known.length) throw refused(fresh);
}

function clashesOf({ state, weeks }: Season, week: number, ...more: Appearance[]): Refusal[] {
  const lines = weeks.find(each => each.week === week)?.lines ?? [];
  const named = lines.flatMap(({ bowler, team, number }) => (bowler === null ? [] : [{ bowler, team, number }]));
  return [...clashesIn(week, weekOf(state, week), [...named, ...more])];
}
