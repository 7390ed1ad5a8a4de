import type { Signed } from '../bowling/commands.js';
import { pick } from '../bowling/settings.js';
import { isRefusal, refuse, type Decision, type Refusal } from '../decider.js';
import { anyClash, pairedTwice } from './clashes.js';
import type { AddSpelling, EnterBowler, RenameBowler } from './commands.js';
import type { LeagueEvent } from './events.js';
import { evolve } from './evolve.js';
import { meantOn, nameForNamesake } from './namesakes.js';
import { limits } from './settings.js';
import { bowlerKey, bowlerName, findTeam, hasBowled, keyOf, matchOf, rosterOf, unknownTeam } from './state.js';
import type { LeagueState } from './state.js';

type Decided = Decision<LeagueEvent>;

export function enterTeam(state: LeagueState, team: string): Decided {
  if (findTeam(state, team) !== undefined) return [];
  if (state.teams.length >= limits.teams) return full(`${limits.teams} teams`, team);
  return [{ type: 'TeamEntered', data: { team } }];
}

export function renameTeam(state: LeagueState, given: string, typed: string, signed: Signed): Decided {
  const team = findTeam(state, given);
  if (team === undefined) return unknownTeam(state, given);
  if (team === typed) return [];
  const other = findTeam(state, typed);
  const merged = other !== undefined && other !== team;
  const name = merged ? other : typed;
  const both = [...state.weeks].find(([, week]) => merged && matchOf(week, team) && matchOf(week, name));
  if (both) return pairedTwice(name, both[0], `${team} has a match then too, so the two cannot be merged`);
  const renamed: LeagueEvent = { type: 'TeamRenamed', data: { team, name, merged, ...signed } };
  return anyClash(evolve(state, renamed)) ?? [renamed];
}

export function removeTeam(state: LeagueState, given: string): Decided {
  const team = findTeam(state, given);
  if (team === undefined) return unknownTeam(state, given);
  if ([...state.weeks.values()].some(week => hasBowled(week, team)) || state.adjustments.some(it => it.team === team))
    return refuse('league.has-bowled', `${team} has results, so it stays. Withdraw it instead.`);
  return [{ type: 'TeamRemoved', data: { team } }];
}

/** A team that is new is entered with its first bowler. */
export function enterBowler(state: LeagueState, command: EnterBowler): Decided {
  if (command.namesake && state.spellings.has(keyOf(command.bowler))) return enterNamesake(state, command);
  const bowler = bowlerName(state, command.bowler);
  const roster = rosterOf(state);
  const entry = roster.get(keyOf(bowler));
  if (!entry && roster.size >= limits.roster) return full(`${limits.roster} bowlers`, bowler);
  const teamEntered = command.team ? enterTeam(state, command.team) : [];
  if (isRefusal(teamEntered)) return teamEntered;

  const given = { ...command, team: command.team && (findTeam(state, command.team) ?? command.team) };
  const fields = (['team', 'average', 'games'] as const).filter(
    field => given[field] !== (field === 'games' ? (entry?.games ?? 0) : entry?.[field]),
  );
  const changes = pick(given, fields);
  if (entry && Object.keys(changes).length === 0) return [];
  if (changes.games && typeof { ...entry, ...changes }.average !== 'number')
    return refuse('command.invalid', `To carry over ${changes.games} games for ${bowler}, give their average too.`);
  const replacesAverage = ('average' in changes || 'games' in changes) && typeof entry?.average === 'number';
  if (replacesAverage && !(command.by && command.reason) && hasLines(state, bowler)) {
    const message = `${bowler} has bowled with an entering average of ${entry.average}. Say who changes it, and why.`;
    return refuse('league.reason-needed', message);
  }
  return [...teamEntered, { type: 'BowlerEntered', data: { bowler, ...changes, ...pick(command, ['by', 'reason']) } }];
}

/** To enter the same namesake for the same team again finds the one who was entered. */
function enterNamesake(state: LeagueState, command: EnterBowler): Decided {
  const name = command.bowler;
  const team = command.team ? (findTeam(state, command.team) ?? command.team) : null;
  const meant = meantOn(state, name, team);
  const isNew = meant === undefined || meant === bowlerName(state, name);
  const isTeamMate = rosterOf(state).get(bowlerKey(state, name))?.team === team;
  const bowler = isNew ? nameForNamesake(state, name, isTeamMate ? null : team) : meant;
  const entered = enterBowler(state, { ...command, bowler, namesake: false });
  if (isRefusal(entered) || !isNew) return entered;
  return [...entered, { type: 'BowlerIdentified', data: { name, team, bowler } }];
}

export function removeBowler(state: LeagueState, given: string): Decided {
  const bowler = bowlerName(state, given);
  if (!rosterOf(state).has(keyOf(bowler)))
    return refuse('league.unknown-bowler', `${given} is not on the roster of ${state.name}.`);
  if (hasLines(state, bowler))
    return refuse('league.has-bowled', `${bowler} has bowled, and so stays. Make them a substitute instead.`);
  return [{ type: 'BowlerRemoved', data: { bowler } }];
}

/** An unknown bowler is not refused here, because some names occur only in games, such as a late substitute's. */
export function renameBowler(state: LeagueState, { by, reason, ...command }: RenameBowler): Decided {
  const bowler = bowlerName(state, command.bowler);
  if (bowler === command.name) return [];
  if (keyOf(bowler) !== keyOf(command.bowler))
    return refuse('league.renamed', `${command.bowler} is already renamed to ${bowler}. Use that name.`);
  const other = bowlerKey(state, command.name);
  const merged = other !== keyOf(bowler) && state.spellings.has(other);
  const name = merged ? bowlerName(state, command.name) : command.name;
  const renamed: LeagueEvent = { type: 'BowlerRenamed', data: { bowler, name, merged, by, reason } };
  const clash = anyClash(evolve(state, renamed), keyOf(name));
  return clash
    ? refuse(clash.code, `${bowler} and ${name} cannot be one bowler, for then ${clash.message}`)
    : [renamed];
}

/** The bowler need not be known yet, since a sheet may bring a newcomer in two spellings. */
export function addSpelling(state: LeagueState, { spelling, ...command }: AddSpelling): Decided {
  const bowler = bowlerName(state, command.bowler);
  const other = bowlerName(state, spelling);
  if (keyOf(other) === keyOf(bowler)) return [];
  if (rosterOf(state).has(keyOf(other)) || hasLines(state, other))
    return refuse('league.name-taken', `${state.name} already has a bowler called ${spelling}. Merge the two instead.`);
  return [{ type: 'SpellingAdded', data: { bowler, spelling } }];
}

export function separateBowler(state: LeagueState, given: string, signed: Signed): Decided {
  const bowler = state.spellings.get(keyOf(given));
  if (bowler === undefined || !state.renames.has(keyOf(given)))
    return refuse('league.not-renamed', `${given} is not a former name of anyone in ${state.name}.`);
  return [{ type: 'BowlerSeparated', data: { bowler, from: bowlerName(state, given), ...signed } }];
}

function hasLines(state: LeagueState, bowler: string): boolean {
  const key = keyOf(bowler);
  return [...state.weeks.values()].some(({ games }) =>
    [...games.values()].some(({ lines }) =>
      lines.some(({ name, vacant }) => !vacant && bowlerKey(state, name) === key),
    ),
  );
}

function full(most: string, name: string): Refusal {
  return refuse('league.full', `A league has at most ${most}, so there is no room for ${name}.`);
}
