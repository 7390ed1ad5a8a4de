import { gamesEverTaken, gamesOf, keyOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { EventStore } from '../../store/event-store.js';
import type { Commit } from './unit-of-work.js';
import type { LoadedLeague } from './loaded-league.js';
import { readRecords } from './records.js';

/**
 * A secretary may correct whatever counts, so their token must not take or change a stored game that was never meant
 * for their league. The rehearsal shows every game that an act reaches, be it by its id or by a row of a sheet.
 */
export async function requireWithinReach(
  store: Pick<EventStore, 'read'>,
  { stream, state }: LoadedLeague['head'],
  { commits, after }: { readonly commits: readonly Commit[]; readonly after: LoadedLeague },
): Promise<void> {
  const created = commits.filter(({ revision }) => revision === 0).map(commit => commit.stream);
  const own = new Set([stream, ...gamesEverTaken(state), ...created]);
  const reached = new Set([...commits.map(commit => commit.stream), ...gamesOf(after.head.state)]);
  const others = [...reached].filter(game => !own.has(game));
  for (const { game, details } of await readRecords(store, others)) {
    if (keyOf(details.league ?? '') === keyOf(state.name)) continue;
    const advice = "It takes the operator's token, unless the game's host gives it that league.";
    throw new ScorebookError('access.forbidden', `Game ${game} does not name ${state.name} as its league. ${advice}`);
  }
}
