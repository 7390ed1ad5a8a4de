// A lane's link scores its own match, and so does a game's token that was got with one.
import { isSameName } from '../../domain/league/spelling.js';
import { bowlerKey, findTeam, matchOf, rosterOf, weekOf } from '../../domain/league/state.js';
import type { Answers } from '../../errors/question.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Identity } from '../../runtime/job.js';
import type { LeagueReader } from '../../services/leagues/reader.js';
import { nameTypedIn } from '../../services/leagues/typed-names.js';
import type { Holder } from './holders.js';

/** The input of a call that sends a command, which is not parsed yet. */
export interface WithCommand {
  readonly command: unknown;
  readonly answers?: Answers | undefined;
}

/** Whether a command, not yet parsed, is one that this caller may send only after `requireOwnMatch`. */
export function needsLaneCheck(identity: Identity, command: unknown): boolean {
  return isOfLane(identity) && (movesGame(command) || nameTypedIn(command) !== undefined);
}

export function isOfLane({ scope }: Identity): boolean {
  return scope?.role === 'lane';
}

export async function requireOwnMatch(
  leagues: LeagueReader,
  holder: Holder,
  game: string,
  command: unknown,
  answers: Answers | undefined,
): Promise<void> {
  if (!needsLaneCheck(holder, command)) return;
  if (movesGame(command))
    throw new ScorebookError('access.forbidden', "Ask the secretary to change this game's league or place.");
  await requireOwnBowlers(leagues, holder, [nameTypedIn(command) ?? ''], answers, game);
}

/** A bowler whose team has another match that week is the secretary's to bring in. */
export async function requireOwnBowlers(
  leagues: LeagueReader,
  holder: Holder,
  typed: readonly string[],
  answers: Answers = {},
  game = '',
): Promise<void> {
  if (!isOfLane(holder) || typed.length === 0) return;
  const { league = '', week = 0, team: linksTeam } = holder.scope;
  const { state } = await leagues.head(league);
  const [matches, roster] = [weekOf(state, week), rosterOf(state)];
  // A game's token that was got with a lane link of version 1.0.0 names only the week.
  const team = linksTeam ?? matches.games.get(game)?.lines.find(line => line.team !== null)?.team ?? '';
  const own = matchOf(matches, findTeam(state, team) ?? team);
  // A name may come to mean another by an answer, or by differing from it only in punctuation.
  const chosen = Object.values(answers).flatMap(answer => /^same:(.*)/s.exec(answer)?.[1] ?? []);
  const known = [...roster.keys(), ...state.renames.keys()];
  const alike = typed.flatMap(name =>
    roster.has(bowlerKey(state, name)) ? [] : known.filter(it => isSameName(it, name)),
  );
  for (const bowler of [...typed, ...chosen, ...alike]) {
    const theirTeam = roster.get(bowlerKey(state, bowler))?.team ?? null;
    const theirs = matchOf(matches, theirTeam);
    if (!theirs || theirs === own) continue;
    const message = `${bowler} bowls for ${theirTeam}, which has another match this week. Ask the secretary to enter them.`;
    throw new ScorebookError('access.forbidden', message);
  }
}

/** Another week would move nothing, because a league keeps its games in their weeks. */
function movesGame(command: unknown): boolean {
  const { league, place } = Object(command) as Record<string, unknown>;
  return league !== undefined || place !== undefined;
}
