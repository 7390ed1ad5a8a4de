import { bowlerKey, findTeam, matchOf, rosterOf, weekOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { LeagueReader } from '../leagues/reader.js';
import type { Holder } from './holders.js';

/** The bowlers whom a command, not yet parsed, would bring into a game. */
export function bowlersNamedBy(command: unknown): string[] {
  const { type, bowler, name } = Object(command) as Record<string, unknown>;
  const newcomer = type === 'AdmitBowler' ? bowler : name;
  return typeof newcomer === 'string' ? [newcomer] : [];
}

/** A lane's link scores its own match. A bowler whose team has another that week is the secretary's to bring in. */
export async function requireOwnBowlers(
  leagues: LeagueReader,
  { scope }: Holder,
  bowlers: readonly string[],
): Promise<void> {
  const { role, league = '', week = 0, team } = scope;
  if (role !== 'lane' || team === undefined || bowlers.length === 0) return;
  const { state } = await leagues.head(league);
  const [matches, roster] = [weekOf(state, week), rosterOf(state)];
  const own = matchOf(matches, findTeam(state, team) ?? team);
  for (const bowler of bowlers) {
    const theirTeam = roster.get(bowlerKey(state, bowler))?.team ?? null;
    const theirs = matchOf(matches, theirTeam);
    if (!theirs || theirs === own) continue;
    const message = `${bowler} bowls for ${theirTeam}, which has another match this week. Ask the secretary to enter them.`;
    throw new ScorebookError('access.forbidden', message);
  }
}
