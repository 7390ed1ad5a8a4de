import { pick } from '../bowling/settings.js';
import { authorOf, type Recorded } from '../history.js';
import type { ForfeitMatch, Pairing, Ruling } from './commands.js';
import type { LeagueEvent } from './events.js';
import { usualRules, type LeagueRules } from './settings.js';
import { bowlerKey, keyOf, matchOf, weekOf, type LeagueState, type Match, type Week } from './state.js';

/** A recorded event also tells who sent it. That is for views: no rule depends on it. */
export function evolve(state: LeagueState, event: LeagueEvent & Partial<Pick<Recorded, 'command'>>): LeagueState {
  const { type, data, command } = event;
  switch (type) {
    case 'LeagueStarted':
      return { ...state, name: data.name, rules: { ...usualRules, ...data.rules } };
    case 'RulesAmended': {
      const amended = withRules(state, data.now, data.fromWeek ?? 1);
      return data.now.handicapsStand === false ? withWeeks(amended, () => ({ posted: new Map() })) : amended;
    }
    case 'TeamEntered':
      return { ...state, teams: [...state.teams, data.team] };
    case 'TeamRenamed':
      return replaceTeam(state, data.team, data.name);
    case 'TeamRemoved':
      return replaceTeam(state, data.team, null);
    case 'TeamWithdrawn':
      return withdrawTeam(state, data.team, data.fromWeek);
    case 'TeamReadmitted':
      return { ...state, withdrawals: new Map([...state.withdrawals].filter(([team]) => team !== data.team)) };
    case 'BowlerEntered': {
      const key = keyOf(data.bowler);
      const entry = { ...state.entries.get(key), ...pick(data, ['team', 'average', 'games']) };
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
        ...(data.round !== undefined && { round: data.round, waiting: data.waiting ?? false }),
        planned: week.planned || (data.week > 1 && weekOf(state, data.week - 1).games.size === 0),
        matches: data.matches?.map(pairing => matchFor(pairing, week)) ?? week.matches,
      }));
    case 'SeasonSplit':
      return { ...state, splits: [...state.splits, data.week].sort((a, b) => a - b) };
    case 'SplitRemoved':
      return { ...state, splits: state.splits.filter(week => week !== data.week) };
    case 'MatchPostponed':
      return withMatch(state, data, () => ({ postponed: { until: data.until ?? null } }));
    case 'MatchForfeited':
      return withMatch(state, data, match => withForfeit(match, weekOf(state, data.week), data));
    case 'MatchReinstated':
      return withMatch(state, data, ({ postponed, forfeits }) => ({
        postponed: data.game === undefined ? null : postponed,
        forfeits: forfeits.filter(
          ({ team, game }) => team !== data.team || (data.game !== undefined && game !== data.game),
        ),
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
    case 'GameCopied':
      return withCopy(state, data.game, data.copy);
    case 'GamesReleased':
      return { ...withoutGames(state, data.games), released: new Set([...state.released, ...data.games]) };
    case 'AveragesPosted': {
      const averages = data.averages.map(({ bowler, average }) => [keyOf(bowler), average] as const);
      return withWeek(state, data.week, ({ posted }) => ({ posted: new Map([...posted, ...averages]) }));
    }
  }
}

function withRules(state: LeagueState, rules: Partial<LeagueRules>, fromWeek: number): LeagueState {
  // What was to change in that week or later is overruled.
  const ruleChanges = state.ruleChanges.flatMap(change => {
    const kept = Object.entries(change.rules).filter(([rule]) => change.fromWeek < fromWeek || !(rule in rules));
    return kept.length > 0 ? { ...change, rules: Object.fromEntries(kept) } : [];
  });
  if (fromWeek === 1) return { ...state, rules: { ...state.rules, ...rules }, ruleChanges };
  return { ...state, ruleChanges: [...ruleChanges, { fromWeek, rules }] };
}

function withForfeit(match: Match, week: Week, { team, game, declared }: Omit<ForfeitMatch, 'type'>): Partial<Match> {
  const hasScores = [...week.games.values()].some(
    ({ number, lines }) => number === (game ?? number) && lines.some(line => line.team === team),
  );
  const others = match.forfeits.filter(each => each.team !== team || each.game !== (game ?? null));
  return {
    postponed: game === undefined ? null : match.postponed,
    forfeits: [
      ...others,
      { team, game: game ?? null, declared: declared ?? (hasScores ? 'after scores' : 'beforehand') },
    ],
  };
}

function withdrawTeam(state: LeagueState, team: string, fromWeek: number): LeagueState {
  const without = (match: Match): Match => ({
    ...match,
    teams: match.teams.filter(each => each !== team),
    forfeits: match.forfeits.filter(each => each.team !== team),
  });
  return withWeeks({ ...state, withdrawals: new Map(state.withdrawals).set(team, fromWeek) }, ({ matches }, week) =>
    week < fromWeek ? {} : { matches: matches.map(without).filter(({ teams }) => teams.length > 0) },
  );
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

function withCopy(state: LeagueState, game: string, copy: string): LeagueState {
  const [released, copies] = [new Set(state.released).add(game), new Map(state.copies).set(game, copy)];
  return withWeeks({ ...state, released, copies }, ({ games }) => {
    if (!games.has(game)) return {};
    const placements = [...games.values()].map(each => (each.game === game ? { ...each, game: copy } : each));
    return { games: new Map(placements.map(each => [each.game, each])) };
  });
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
  const { postponed = null, forfeits = [] } = before && samePair(before, pairing) ? before : {};
  return { teams: pairing.teams, lanes: pairing.lanes ?? null, postponed, forfeits };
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
      .map(match => ({
        ...match,
        teams: allAfterwards(match.teams),
        forfeits: match.forfeits.flatMap(each => allAfterwards([each.team]).map(now => ({ ...each, team: now }))),
      }))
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
    // A team that is merged into another goes on as that one does.
    withdrawals: new Map(
      [...state.withdrawals].flatMap(([each, week]) => {
        if (each !== team) return [[each, week]];
        return name === null || state.teams.includes(name) ? [] : [[name, week]];
      }),
    ),
    formerTeams: new Map(former.flatMap(([key, present]) => allAfterwards([present]).map(now => [key, now]))),
    entries: new Map(
      [...state.entries].map(([key, each]) => [key, each.team === team ? { ...each, team: name } : each]),
    ),
    adjustments: state.adjustments.map(each => ({ ...each, team: afterwards(each.team) ?? each.team })),
  };
}
