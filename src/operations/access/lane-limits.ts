// A lane's link scores its own match, and so does a game's token that was got with one.
import { bowlerKey, findTeam, matchOf, rosterOf, weekOf } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Identity } from '../../runtime/job.js';
import type { LeagueReader } from '../leagues/reader.js';
import type { Holder } from './holders.js';

/** Whether a command, not yet parsed, is one that this caller may send only after `requireOwnMatch`. */
export function needsLaneCheck(identity: Identity, command: unknown): boolean {
  return isOfLane(identity) && (movesGame(command) || bowlersNamedBy(command).length > 0);
}

export function isOfLane({ scope }: Identity): boolean {
  return scope?.role === 'lane';
}

export async function requireOwnMatch(
  leagues: LeagueReader,
  holder: Holder,
  game: string,
  command: unknown,
): Promise<void> {
  if (!needsLaneCheck(holder, command)) return;
  if (movesGame(command))
    throw new ScorebookError('access.forbidden', "Ask the secretary to change this game's league or place.");
  await requireOwnBowlers(leagues, holder, bowlersNamedBy(command), game);
}

/** A bowler whose team has another match that week is the secretary's to bring in. */
export async function requireOwnBowlers(
  leagues: LeagueReader,
  holder: Holder,
  bowlers: readonly string[],
  game = '',
): Promise<void> {
  if (!isOfLane(holder) || bowlers.length === 0) return;
  const { league = '', week = 0, team: linksTeam } = holder.scope;
  const { state } = await leagues.head(league);
  const [matches, roster] = [weekOf(state, week), rosterOf(state)];
  // A game's token that was got with a lane link of version 1.0.0 names only the week.
  const team = linksTeam ?? matches.games.get(game)?.lines.find(line => line.team !== null)?.team ?? '';
  const own = matchOf(matches, findTeam(state, team) ?? team);
  for (const bowler of bowlers) {
    const theirTeam = roster.get(bowlerKey(state, bowler))?.team ?? null;
    const theirs = matchOf(matches, theirTeam);
    if (!theirs || theirs === own) continue;
    const message = `${bowler} bowls for ${theirTeam}, which has another match this week. Ask the secretary to enter them.`;
    throw new ScorebookError('access.forbidden', message);
  }
}

function bowlersNamedBy(command: unknown): string[] {
  const { type, bowler, name } = Object(command) as Record<string, unknown>;
  const newcomer = type === 'AdmitBowler' ? bowler : name;
  return typeof newcomer === 'string' ? [newcomer] : [];
}

/** Another week would move nothing, because a league keeps its games in their weeks. */
function movesGame(command: unknown): boolean {
  const { league, place } = Object(command) as Record<string, unknown>;
  return league !== undefined || place !== undefined;
}
