import type { Decision } from '../decider.js';
import type { IdentifyBowler } from './commands.js';
import type { LeagueEvent } from './events.js';
import { isSameName } from './spelling.js';
import { bowlerKey, bowlerName, findTeam, keyOf, unknownTeam, type LeagueState } from './state.js';

const longestName = 64;

/** Each bowler's number, by key. It is that of the first name that the league knew them by, so a rename keeps it. */
export function idsOf(state: LeagueState): Map<string, number> {
  const ids = new Map<string, number>();
  for (const [index, spelling] of [...state.spellings.keys()].entries()) {
    const key = bowlerKey(state, spelling);
    if (!ids.has(key)) ids.set(key, index + 1);
  }
  return ids;
}

/** The bowler whom the league was told that a name means on a team. */
export function meantOn(state: LeagueState, name: string, team: string | null): string | undefined {
  const present = (each: string | null): string | null => each && (findTeam(state, each) ?? each);
  const told = state.identified.findLast(each => present(each.team) === present(team) && isSameName(each.name, name));
  return told && bowlerName(state, told.bowler);
}

/** A name that nobody has had, for another bowler who is called `name`: with their team, or else with a number. */
export function nameForNamesake(state: LeagueState, name: string, team: string | null): string {
  for (let number = team === null ? 2 : 1; ; number++) {
    const mark = ` (${number === 1 ? team : number})`;
    const own = name + mark;
    const fits = own.length <= longestName;
    if (!fits && number === 1) continue;
    const fitted = fits ? own : name.slice(0, longestName - mark.length).replace(/[\p{Cs}\s]+$/u, '') + mark;
    if (!state.spellings.has(keyOf(fitted))) return fitted;
  }
}

export function identifyBowler(state: LeagueState, command: IdentifyBowler): Decision<LeagueEvent> {
  const team = command.team && findTeam(state, command.team);
  if (team === undefined) return unknownTeam(state, command.team ?? '');
  const bowler = bowlerName(state, command.bowler);
  if (meantOn(state, command.name, team) === bowler) return [];
  return [{ type: 'BowlerIdentified', data: { name: command.name, team, bowler } }];
}
