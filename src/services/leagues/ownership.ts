// A game counts in one league, which owns it. Earlier releases let leagues share games, and those part when corrected.
import type { Sending } from '../../commands/handler.js';
import type { StartBowling } from '../../domain/bowling/commands.js';
import { keyOf, weekWith, type LeagueState } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { readEvents, type StreamSource } from '../../history/loader.js';
import type { LeagueHead } from '../../projections/league/history.js';
import type { LeagueReader } from './reader.js';
import type { UnitOfWork } from './unit-of-work.js';

export async function leaguesBeside(reader: LeagueReader, { stream }: LeagueHead): Promise<LeagueState[]> {
  const others: LeagueState[] = [];
  for await (const head of reader.heads()) if (head.stream !== stream) others.push(head.state);
  return others;
}

export function ownerAmong(leagues: readonly LeagueState[], game: string): LeagueState | undefined {
  return leagues.find(league => weekWith(league, game) !== undefined);
}

export function hasEverTaken(state: LeagueState, game: string): boolean {
  return weekWith(state, game) !== undefined || state.released.has(game);
}

export function requireUnowned(others: readonly LeagueState[], games: Iterable<string>): void {
  for (const game of others.length > 0 ? games : []) {
    const owner = ownerAmong(others, game);
    if (!owner) continue;
    const message = `Game ${game} counts in ${owner.name}, and a game counts in one league. Release it there first.`;
    throw new ScorebookError('league.unfit-game', message);
  }
}

/** The league's own copy of a game that it once shared, or else the game itself. */
export function ownVersion({ state }: LeagueHead, game: string): string {
  return state.copies.get(game) ?? game;
}

/** Stores a shared game's commands again as a new game, which takes its place in this league. */
export async function copyGame(unit: UnitOfWork, head: LeagueHead, game: string, sending: Sending): Promise<void> {
  const { sender, actor } = sending;
  const [opener, ...rest] = (await readEvents(unit, game)).flatMap(({ command }) => command?.body ?? []);
  const commands = [{ ...opener, league: head.state.name }, ...rest];
  const made = await unit.create(commands, { sender: 'local', actor, via: 'copy' });
  await unit.send(head.stream, [{ type: 'CopyGame', game, copy: made.game }], { category: 'league', sender, actor });
}

/**
 * Whether an official gave a game this league's name, and left it for the league to take. Any host can write a league's
 * name on their own game later, and from there it passes down a series, so only its start or the operator counts.
 */
export async function isMeantFor(store: StreamSource, league: string, game: string): Promise<boolean> {
  const events = await readEvents(store, game);
  const opener = events[0]?.command;
  // What a deed stored and did not take is left over from a crash.
  if (!opener || opener.deed !== undefined) return false;
  const naming = events.findLast(({ command }) => command && 'league' in command.body)?.command;
  if (keyOf((naming?.body as StartBowling | undefined)?.league ?? '') !== keyOf(league)) return false;
  if (naming !== opener) return naming?.sender === 'local' || naming?.sender === 'operator';
  return opener.follows ? isMeantFor(store, league, opener.follows.game) : true;
}
