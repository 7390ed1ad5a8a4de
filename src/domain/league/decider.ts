import type { Signed } from '../bowling/commands.js';
import { pick } from '../bowling/settings.js';
import { refuse, type Decider, type Decision } from '../decider.js';
import { clashIn } from './clashes.js';
import type { AmendRules, AnyLeagueCommand, Placement, PostAverages, Ruling, TakeGames } from './commands.js';
import type { LeagueEvent } from './events.js';
import { evolve } from './evolve.js';
import { identifyBowler } from './namesakes.js';
import { enterBowler, enterTeam, removeBowler, removeTeam, renameBowler, renameTeam } from './roster.js';
import { addSpelling, separateBowler } from './roster.js';
import { decideOldDraw } from './old-draw.js';
import { scheduleWeek, splitSeason, withdrawn, withdrawTeam } from './schedule.js';
import { alwaysRecorded, limits, ruleNames, type LeagueRules } from './settings.js';
import { findTeam, hasWithdrawn, initial, keyOf, matchOf, rulesIn, unknownTeam, weekOf, weekWith } from './state.js';
import type { LeagueState } from './state.js';

type Decided = Decision<LeagueEvent>;

/** A league decides who is in it and which games count. It has no scores: its tables are derived from those games. */
export const league = {
  initial,
  decide,
  evolve,
  scores: () => new Map<string, number>(),
  status: () => 'playing' as const,
} satisfies Decider<LeagueState, AnyLeagueCommand, LeagueEvent>;

function decide(state: LeagueState, command: AnyLeagueCommand): Decided {
  if (command.type === 'StartLeague') {
    if (state.name) return refuse('league.exists', `There is already a league called ${state.name}.`);
    const rules = { ...alwaysRecorded, ...(pick(command, ruleNames) as Partial<LeagueRules>) };
    return [{ type: 'LeagueStarted', data: { name: command.name, rules } }];
  }
  if (!state.name) return refuse('league.unknown', 'This league has not started: send StartLeague first.');

  switch (command.type) {
    case 'AmendRules':
      return amendRules(state, command);
    case 'EnterTeam':
      return enterTeam(state, command.team);
    case 'RenameTeam':
      return renameTeam(state, command.team, command.name, signature(command));
    case 'RemoveTeam':
      return removeTeam(state, command.team);
    case 'WithdrawTeam':
      return withdrawTeam(state, command);
    case 'ReadmitTeam':
      return readmitTeam(state, command.team, signature(command));
    case 'SplitSeason':
      return splitSeason(state, command);
    case 'EnterBowler':
      return enterBowler(state, command);
    case 'RemoveBowler':
      return removeBowler(state, command.bowler);
    case 'RenameBowler':
      return renameBowler(state, command);
    case 'AddSpelling':
      return addSpelling(state, command);
    case 'IdentifyBowler':
      return identifyBowler(state, command);
    case 'SeparateBowler':
      return separateBowler(state, command.bowler, signature(command));
    case 'DrawSchedule':
      return decideOldDraw(state, command);
    case 'ScheduleWeek':
      return scheduleWeek(state, command);
    case 'PostponeMatch':
    case 'ForfeitMatch':
    case 'ReinstateMatch':
    case 'AdjustPoints':
      return decideRuling(state, command);
    case 'TakeGames':
      return takeGames(state, command);
    case 'CopyGame':
      return copyGame(state, command.game, command.copy);
    case 'ReleaseGames':
      return releaseGames(state, command.games, signature(command));
    case 'PostAverages':
      return postAverages(state, command);
  }
}

function signature({ by, reason }: Signed): Signed {
  return { by, reason };
}

function amendRules(state: LeagueState, command: AmendRules): Decided {
  const { fromWeek = 1, games = limits.games } = command;
  const laterChanges = state.ruleChanges.map(change => change.fromWeek).filter(week => week > fromWeek);
  const inForce = [fromWeek, ...laterChanges].map(week => rulesIn(state, week));
  const changed = ruleNames.filter(
    name => command[name] !== undefined && inForce.some(rules => command[name] !== rules[name]),
  );
  if (changed.length === 0) return [];
  if (fromWeek > 1 && changed.includes('handicapsStand'))
    return refuse('command.invalid', 'Whether handicaps stand is one rule for the whole season, so give it no week.');
  const longer = [...state.weeks].find(
    ([week, { games: taken }]) => week >= fromWeek && [...taken.values()].some(({ number }) => number > games),
  );
  if (longer) return refuse('league.game-number', `Week ${longer[0]} has more than ${games} games a night.`);
  const was = pick(rulesIn(state, fromWeek), changed);
  const now = pick(command, changed) as Partial<LeagueRules>;
  return [{ type: 'RulesAmended', data: { was, now, ...(fromWeek > 1 && { fromWeek }), ...signature(command) } }];
}

function readmitTeam(state: LeagueState, given: string, signed: Signed): Decided {
  const team = findTeam(state, given);
  if (team === undefined) return unknownTeam(state, given);
  return state.withdrawals.has(team) ? [{ type: 'TeamReadmitted', data: { team, ...signed } }] : [];
}

function decideRuling(state: LeagueState, command: Extract<AnyLeagueCommand, Ruling>): Decided {
  const team = findTeam(state, command.team);
  if (team === undefined) return unknownTeam(state, command.team);
  const data = { week: command.week, team, ...signature(command) };
  if (command.type === 'AdjustPoints') return [{ type: 'PointsAdjusted', data: { ...data, points: command.points } }];

  const match = matchOf(weekOf(state, command.week), team);
  if (!match) return refuse('league.no-match', `${team} has no match in week ${command.week}.`);
  const forfeits = match.forfeits.filter(each => each.team === team);
  switch (command.type) {
    case 'PostponeMatch':
      if (match.postponed?.until === (command.until ?? null)) return [];
      return [{ type: 'MatchPostponed', data: { ...data, ...pick(command, ['until']) } }];
    case 'ForfeitMatch': {
      const { game = null, declared } = command;
      const { games } = rulesIn(state, command.week);
      if (game !== null && game > games)
        return refuse('league.game-number', `A night has ${games} games, so there is no game ${game}.`);
      const earlier = forfeits.find(each => each.game === game);
      if (earlier && earlier.declared === (declared ?? earlier.declared)) return [];
      return [{ type: 'MatchForfeited', data: { ...data, ...pick(command, ['game', 'declared']) } }];
    }
    case 'ReinstateMatch': {
      const { game } = command;
      if (game === undefined) return forfeits.length > 0 || match.postponed ? [{ type: 'MatchReinstated', data }] : [];
      if (forfeits.some(each => each.game === null)) {
        const message = `${team} forfeited all of week ${command.week}. Lift that, and forfeit the other games one by one.`;
        return refuse('command.invalid', message);
      }
      return forfeits.some(each => each.game === game) ? [{ type: 'MatchReinstated', data: { ...data, game } }] : [];
    }
  }
}

function takeGames(state: LeagueState, { week, games: given }: TakeGames): Decided {
  const lines = given.flatMap(placement => placement.lines);
  if (lines.length > limits.linesACommand)
    return refuse('league.full', `One command takes at most ${limits.linesACommand} lines, not ${lines.length}.`);
  const unknown = lines.find(({ team }) => team !== null && findTeam(state, team) === undefined)?.team;
  if (unknown) return unknownTeam(state, unknown);
  const teams = lines.flatMap(({ team }) => (team === null ? [] : (findTeam(state, team) ?? [])));
  const gone = teams.find(team => hasWithdrawn(state, team, week));
  if (gone) return withdrawn(state, gone, week);
  const { games: aNight } = rulesIn(state, week);
  const extra = given.find(({ number }) => number > aNight);
  if (extra) {
    const message = `${extra.lines[0]?.name} has a game ${extra.number} in week ${week}, but ${state.name} bowls ${aNight} a night.`;
    return refuse('league.game-number', `${message} Amend the league's rules if it bowls more.`);
  }

  const games = given
    .map(({ game, number, position, lines: each }) => ({
      game,
      number,
      ...(position && { position }),
      lines: each.map(({ name, team, vacant }) => ({
        name,
        team: team === null ? null : (findTeam(state, team) ?? team),
        ...(vacant && { vacant }),
      })),
    }))
    .filter(placement => serialise(placement) !== serialise(weekOf(state, week).games.get(placement.game)));
  if (games.length === 0) return [];
  const taken: LeagueEvent = { type: 'GamesTaken', data: { week, games } };
  const after = evolve(state, taken);
  if ([...weekOf(after, week).games.values()].flatMap(placement => placement.lines).length > limits.linesAWeek)
    return refuse(
      'league.full',
      `Week ${week} would have more than the ${limits.linesAWeek} scores that a week holds.`,
    );
  return clashIn(after, week) ?? [taken];
}

function serialise(placement: Placement | undefined): string {
  const { number, position, lines = [] } = placement ?? {};
  return JSON.stringify([number, position, lines.map(({ name, team, vacant }) => [name, team, !!vacant])]);
}

function copyGame(state: LeagueState, game: string, copy: string): Decided {
  if (weekWith(state, game) === undefined)
    return refuse('league.unknown-game', `Game ${game} does not count in ${state.name}.`);
  if (weekWith(state, copy) !== undefined) return refuse('league.unfit-game', `Game ${copy} counts already.`);
  return [{ type: 'GameCopied', data: { game, copy } }];
}

function releaseGames(state: LeagueState, given: readonly string[], signed: Signed): Decided {
  const games = [...new Set(given)].filter(game => !state.released.has(game));
  const unknown = games.find(game => weekWith(state, game) === undefined);
  if (unknown) return refuse('league.unknown-game', `Game ${unknown} does not count in ${state.name}.`);
  return games.length > 0 ? [{ type: 'GamesReleased', data: { games, ...signed } }] : [];
}

function postAverages(state: LeagueState, { week, averages: given }: PostAverages): Decided {
  if (!state.rules.handicapsStand)
    return refuse('league.not-standing', `${state.name} recomputes its handicaps, so it posts no averages.`);
  const averages = given.filter(({ bowler }) => !weekOf(state, week).posted.has(keyOf(bowler)));
  return averages.length > 0 ? [{ type: 'AveragesPosted', data: { week, averages } }] : [];
}
