import { refuse, type Refusal } from '../decider.js';
import type { Author } from '../history.js';
import type { IdentifyBowler, Placement, Ruling } from './commands.js';
import { usualRules, type LeagueRules } from './settings.js';

export interface Match {
  /** Two, or one with a bye. */
  readonly teams: readonly string[];
  readonly lanes: string | null;
  readonly postponed: { readonly until: string | null } | null;
  readonly forfeits: readonly Forfeit[];
}

/** A ruling that a team forfeits. Too short a line-up needs none. */
export interface Forfeit {
  readonly team: string;
  /** Null for the whole match. */
  readonly game: number | null;
  /** `after scores` is afterwards only where those scores show a legal line-up, and not a team that never came. */
  readonly declared: 'beforehand' | 'afterwards' | 'after scores';
}

export type Round = 'position' | 'roll-off';

/** Rules that hold from a week on. */
export interface RuleChange {
  readonly fromWeek: number;
  readonly rules: Partial<LeagueRules>;
}

export interface Week {
  readonly date: string | null;
  readonly matches: readonly Match[];
  readonly round: Round | null;
  /** Its round is not paired for good yet, so its matches follow the standings. */
  readonly waiting: boolean;
  /** It was scheduled before the week ahead of it had games, and so not just as its own scores came in. */
  readonly planned: boolean;
  /** By id, in the order of the line-ups. */
  readonly games: ReadonlyMap<string, Placement>;
  /** By key, where handicaps stand. */
  readonly posted: ReadonlyMap<string, number>;
}

/** What the secretary has said of a bowler. */
export interface Entry {
  readonly team?: string | null;
  readonly average?: number | null;
  readonly games?: number;
}

export interface LeagueState {
  /** Empty until the league has started. */
  readonly name: string;
  /** Those of week 1. `rulesIn` gives any week's. */
  readonly rules: LeagueRules;
  /** In the order that they were made. */
  readonly ruleChanges: readonly RuleChange[];
  readonly teams: readonly string[];
  /** The first week without each team that has quit. */
  readonly withdrawals: ReadonlyMap<string, number>;
  /** The weeks with which a new segment starts, in order. */
  readonly splits: readonly number[];
  /** The present name for the key of each former one. */
  readonly formerTeams: ReadonlyMap<string, string>;
  /** How each bowler's key is spelt. */
  readonly spellings: ReadonlyMap<string, string>;
  /** From a former key to the next. Games keep the names that they were stored with, which are looked up here. */
  readonly renames: ReadonlyMap<string, string>;
  /** The former keys that were only renamed, not merged. Their entries went along to the new key. */
  readonly moved: ReadonlySet<string>;
  /** Whom a name that several bowlers share means on a team. The last word holds. */
  readonly identified: readonly Omit<IdentifyBowler, 'type'>[];
  /** By key, in the order of entry. A merged bowler's stays, so that the merge can be undone. */
  readonly entries: ReadonlyMap<string, Entry>;
  readonly weeks: ReadonlyMap<number, Week>;
  readonly adjustments: readonly (Ruling & Partial<Author> & { readonly points: number })[];
  /** The games that once counted, and no longer do. */
  readonly released: ReadonlySet<string>;
  /** For each game that was shared with another league, the copy that took its place. */
  readonly copies: ReadonlyMap<string, string>;
}

export const initial: LeagueState = {
  name: '',
  rules: usualRules,
  ruleChanges: [],
  teams: [],
  withdrawals: new Map(),
  splits: [],
  formerTeams: new Map(),
  spellings: new Map(),
  renames: new Map(),
  moved: new Set(),
  identified: [],
  entries: new Map(),
  weeks: new Map(),
  adjustments: [],
  released: new Set(),
  copies: new Map(),
};

const emptyWeek: Week = {
  date: null,
  matches: [],
  round: null,
  waiting: false,
  planned: false,
  games: new Map(),
  posted: new Map(),
};

export function weekOf(state: LeagueState, number: number): Week {
  return state.weeks.get(number) ?? emptyWeek;
}

export function rulesIn({ rules, ruleChanges }: Pick<LeagueState, 'rules' | 'ruleChanges'>, week: number): LeagueRules {
  let inForce = rules;
  for (const change of ruleChanges) if (change.fromWeek <= week) inForce = { ...inForce, ...change.rules };
  return inForce;
}

export function hasWithdrawn({ withdrawals }: LeagueState, team: string, week: number): boolean {
  return (withdrawals.get(team) ?? Infinity) <= week;
}

/** The teams that have not withdrawn by a week. */
export function teamsIn(state: LeagueState, week: number): string[] {
  return state.teams.filter(team => !hasWithdrawn(state, team, week));
}

export function matchOf({ matches }: Pick<Week, 'matches'>, team: string | null): Match | undefined {
  return matches.find(({ teams }) => team !== null && teams.includes(team));
}

/** The week in which a game counts. */
export function weekWith(state: LeagueState, game: string): number | undefined {
  for (const [number, { games }] of state.weeks) if (games.has(game)) return number;
  return undefined;
}

export function lastWeekWithGames(state: LeagueState): number {
  return Math.max(0, ...[...state.weeks].filter(([, { games }]) => games.size > 0).map(([number]) => number));
}

export function gamesOf(state: LeagueState): string[] {
  const all: string[] = [];
  for (const { games } of state.weeks.values()) for (const game of games.keys()) all.push(game);
  return all;
}

/** The games that count, and those that were released. */
export function gamesEverTaken(state: LeagueState): string[] {
  return [...gamesOf(state), ...state.released];
}

export function hasBowled({ games }: Week, team: string, except?: ReadonlySet<string>): boolean {
  for (const { game, lines } of games.values())
    if (!except?.has(game) && lines.some(line => line.team === team)) return true;
  return false;
}

/** Names that differ only in letter case or spacing are one name. */
export function keyOf(name: string): string {
  return name.trim().normalize('NFC').replace(/\s+/g, ' ').toLowerCase();
}

/** The key of whoever a name stands for, after every rename and merge. */
export function bowlerKey({ renames }: LeagueState, name: string): string {
  let key = keyOf(name);
  // The decider allows no circle of renames, but a history that was tampered with may hold one.
  for (let steps = renames.size; steps > 0 && renames.has(key); steps--) key = renames.get(key) ?? key;
  return key;
}

export function bowlerName(state: LeagueState, name: string): string {
  return state.spellings.get(bowlerKey(state, name)) ?? name;
}

/** By key. What was entered under a bowler's present name comes before what a merge brought. */
export function rosterOf(state: LeagueState): Map<string, Entry> {
  const roster = new Map<string, Entry>();
  for (const [entered, entry] of state.entries) {
    const key = bowlerKey(state, entered);
    roster.set(key, { ...entry, ...roster.get(key), ...state.entries.get(key) });
  }
  return roster;
}

/** A team's present name, from any spelling of one that it has had. */
export function findTeam({ teams, formerTeams }: LeagueState, name: string): string | undefined {
  const key = keyOf(name);
  return teams.includes(name) ? name : (teams.find(team => keyOf(team) === key) ?? formerTeams.get(key));
}

export function unknownTeam(state: LeagueState, name: string): Refusal {
  const known = state.teams.length > 0 ? `It has ${state.teams.join(', ')}.` : 'It has no teams yet.';
  return refuse('league.unknown-team', `${state.name} has no team called ${name}. ${known}`);
}
