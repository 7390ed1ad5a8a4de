import { pick } from '../bowling/settings.js';
import { authorOf, type Recorded } from '../history.js';
import type { Pairing, Ruling } from './commands.js';
import type { LeagueEvent } from './events.js';
import { bowlerKey, keyOf, matchOf, weekOf, type LeagueState, type Match, type Week } from './state.js';

/** A recorded event also tells who sent it. That is for views: no rule depends on it. */
export function evolve(state: LeagueState, event: LeagueEvent & Partial<Pick<Recorded, 'command'>>): LeagueState {
  const { type, data, command } = event;
  switch (type) {
    case 'LeagueStarted':
      return { ...state, name: data.name, rules: data.rules };
    case 'RulesAmended': {
      const amended = { ...state, rules: { ...state.rules, ...data.now } };
      return data.now.handicapsStand === false ? withWeeks(amended, () => ({ posted: new Map() })) : amended;
    }
    case 'TeamEntered':
      return { ...state, teams: [...state.teams, data.team] };
    case 'TeamRenamed':
      return replaceTeam(state, data.team, data.name);
    case 'TeamRemoved':
      return replaceTeam(state, data.team, null);
    case 'BowlerEntered': {
      const key = keyOf(data.bowler);
      const entry = { ...state.entries.get(key), ...pick(data, ['team', 'average']) };
      return { ...withNames(state, [data.bowler]), entries: new Map(state.entries).set(key, entry) };
    }
    case 'BowlerRemoved': {
      const entries = [...state.entries].filter(([key]) => bowlerKey(state, key) !== keyOf(data.bowler));
      return { ...state, entries: new Map(entries) };
    }
    case 'BowlerRenamed':
      return renameBowler(withNames(state, [data.bowler]), data.bowler, data.name, data.merged);
    case 'SpellingAdded':
      return renameBowler(withNames(state, [data.spelling, data.bowler]), data.spelling, data.bowler, true);
    case 'BowlerIdentified':
      return { ...state, identified: [...state.identified, data] };
    case 'BowlerSeparated':
      return separateBowler(state, keyOf(data.bowler));
    case 'WeekScheduled':
      return withWeek(state, data.week, week => ({
        ...pick(data, ['date']),
        matches: data.matches?.map(pairing => matchFor(pairing, week)) ?? week.matches,
      }));
    case 'MatchPostponed':
      return withMatch(state, data, () => ({ postponed: { until: data.until ?? null } }));
    case 'MatchForfeited':
      return withMatch(state, data, ({ forfeited }) => ({ postponed: null, forfeited: [...forfeited, data.team] }));
    case 'MatchReinstated':
      return withMatch(state, data, ({ forfeited }) => ({
        postponed: null,
        forfeited: forfeited.filter(team => team !== data.team),
      }));
    case 'PointsAdjusted':
      return { ...state, adjustments: [...state.adjustments, { ...data, ...(command && authorOf(command)) }] };
    case 'GamesTaken': {
      const taken = new Map(data.games.map(placement => [placement.game, placement]));
      const names = data.games.flatMap(({ lines }) => lines.filter(line => !line.vacant).map(line => line.name));
      const released = new Set([...state.released].filter(game => !taken.has(game)));
      const cleared = withoutGames({ ...withNames(state, names), released }, [...taken.keys()], data.week);
      return withWeek(cleared, data.week, ({ games }) => ({
        games: new Map(
          [...new Map([...games, ...taken])].sort(([, a], [, b]) => (a.position ?? 0) - (b.position ?? 0)),
        ),
      }));
    }
    case 'GamesReleased':
      return { ...withoutGames(state, data.games), released: new Set([...state.released, ...data.games]) };
    case 'AveragesPosted': {
      const averages = data.averages.map(({ bowler, average }) => [keyOf(bowler), average] as const);
      return withWeek(state, data.week, ({ posted }) => ({ posted: new Map([...posted, ...averages]) }));
    }
  }
}

function withWeek(state: LeagueState, number: number, change: (week: Week) => Partial<Week>): LeagueState {
  const week = weekOf(state, number);
  return { ...state, weeks: new Map(state.weeks).set(number, { ...week, ...change(week) }) };
}

function withWeeks(state: LeagueState, change: (week: Week, number: number) => Partial<Week>): LeagueState {
  const weeks = [...state.weeks].map(([number, week]) => [number, { ...week, ...change(week, number) }] as const);
  return { ...state, weeks: new Map(weeks) };
}

function withMatch(state: LeagueState, { week, team }: Ruling, change: (match: Match) => Partial<Match>): LeagueState {
  return withWeek(state, week, ({ matches }) => ({
    matches: matches.map(match => (match.teams.includes(team) ? { ...match, ...change(match) } : match)),
  }));
}

function withNames(state: LeagueState, names: readonly string[]): LeagueState {
  const fresh = names.filter(name => !state.spellings.has(keyOf(name)));
  if (fresh.length === 0) return state;
  const spellings = new Map(state.spellings);
  // Of several spellings in one event, the first is kept.
  for (const name of fresh) if (!spellings.has(keyOf(name))) spellings.set(keyOf(name), name);
  return { ...state, spellings };
}

function withoutGames(state: LeagueState, gone: readonly string[], exceptWeek?: number): LeagueState {
  return withWeeks(state, ({ games }, number) => {
    if (number === exceptWeek || !gone.some(game => games.has(game))) return {};
    const left = new Map(games);
    for (const game of gone) left.delete(game);
    return left.size > 0 ? { games: left } : { games: left, posted: new Map() };
  });
}

export function samePair(a: Pick<Match, 'teams'>, b: Pick<Match, 'teams'>): boolean {
  return a.teams.length === b.teams.length && a.teams.every(team => b.teams.includes(team));
}

/** A match that only moves to other lanes keeps the rulings on it. */
function matchFor(pairing: Pairing, week: Week): Match {
  const before = matchOf(week, pairing.teams[0] ?? null);
  const { postponed = null, forfeited = [] } = before && samePair(before, pairing) ? before : {};
  return { teams: pairing.teams, lanes: pairing.lanes ?? null, postponed, forfeited };
}

function renameBowler(state: LeagueState, bowler: string, name: string, merged: boolean): LeagueState {
  const from = keyOf(bowler);
  const to = keyOf(name);
  const renames = new Map(state.renames).set(from, to);
  renames.delete(to);
  const moves = !merged && from !== to && state.entries.has(from);
  const moved = new Set([...state.moved].filter(key => key !== to));
  if (moves) moved.add(from);
  const entries = moves ? withEntryMoved(state, from, to) : state.entries;
  return { ...state, renames, moved, entries, spellings: new Map(state.spellings).set(to, name) };
}

/** Undoes a rename or a merge. If renames carried the roster entry to a later name, it moves back. */
function separateBowler(state: LeagueState, former: string): LeagueState {
  const renames = new Map(state.renames);
  const moved = new Set(state.moved);
  let holder = former;
  while (moved.delete(holder)) holder = renames.get(holder) ?? holder;
  renames.delete(former);
  return {
    ...state,
    renames,
    moved,
    entries: holder === former ? state.entries : withEntryMoved(state, holder, former),
  };
}

/** Moves an entry to another key, and keeps its place in the order of the roster. */
function withEntryMoved({ entries }: LeagueState, from: string, to: string): LeagueState['entries'] {
  return new Map([...entries].filter(([key]) => key !== to).map(([key, entry]) => [key === from ? to : key, entry]));
}

/** With no name the team is gone: its opponents have byes, and its bowlers are substitutes. */
function replaceTeam(state: LeagueState, team: string, name: string | null): LeagueState {
  const afterwards = <Other>(each: string | Other): string | Other | null => (each === team ? name : each);
  const allAfterwards = (teams: readonly string[]): string[] => [
    ...new Set(teams.flatMap(each => afterwards(each) ?? [])),
  ];
  const former = [...state.formerTeams, [keyOf(team), team] as const];
  const renamed = withWeeks(state, ({ matches, games }) => ({
    matches: matches
      .map(match => ({ ...match, teams: allAfterwards(match.teams), forfeited: allAfterwards(match.forfeited) }))
      .filter(({ teams }) => teams.length > 0),
    games: new Map(
      [...games].map(([game, placement]) => [
        game,
        { ...placement, lines: placement.lines.map(line => ({ ...line, team: afterwards(line.team) })) },
      ]),
    ),
  }));
  return {
    ...renamed,
    teams: allAfterwards(state.teams),
    formerTeams: new Map(former.flatMap(([key, present]) => allAfterwards([present]).map(now => [key, now]))),
    entries: new Map(
      [...state.entries].map(([key, each]) => [key, each.team === team ? { ...each, team: name } : each]),
    ),
    adjustments: state.adjustments.map(each => ({ ...each, team: afterwards(each.team) ?? each.team })),
  };
}
