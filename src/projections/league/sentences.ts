import type { Pairing } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { ruleNames } from '../../domain/league/settings.js';
import { count, valueInWords } from '../count.js';
import type { LeagueTable, ScheduledMatch, ScheduledWeek, Segment } from './view.js';

const roundsInWords = { position: 'a position round', 'roll-off': 'a roll-off', none: 'an ordinary round' };

export function describeLeague({ type, data }: LeagueEvent): string {
  switch (type) {
    case 'LeagueStarted':
      return `The league ${data.name} starts.`;
    case 'RulesAmended': {
      const changes = ruleNames
        .filter(rule => rule in data.now)
        .map(rule => `${ruleInWords(rule)} from ${valueInWords(data.was[rule])} to ${valueInWords(data.now[rule])}`);
      return `${data.by} amends the rules${data.fromWeek ? ` as of week ${data.fromWeek}` : ''}, ${changes.join(', ')}: ${data.reason}`;
    }
    case 'TeamEntered':
      return `The team ${data.team} is entered.`;
    case 'TeamRemoved':
      return `The team ${data.team} is removed.`;
    case 'TeamWithdrawn':
      return `${data.by} withdraws the team ${data.team} from week ${data.fromWeek} on: ${data.reason}`;
    case 'TeamReadmitted':
      return `${data.by} readmits the team ${data.team}: ${data.reason}`;
    case 'TeamRenamed':
      return `${data.by} ${renames(`the team ${data.team}`, data)}: ${data.reason}`;
    case 'BowlerEntered': {
      const team = data.team === undefined ? '' : data.team === null ? ' as a substitute' : ` for ${data.team}`;
      const average = data.average === undefined ? '' : `, with an entering average of ${valueInWords(data.average)}`;
      const games = data.games === undefined ? '' : `, with ${count(data.games, 'game')} carried over`;
      return signed(`${data.bowler} is entered${team}${average}${games}`, data);
    }
    case 'BowlerRemoved':
      return `${data.bowler} is taken off the roster.`;
    case 'BowlerRenamed':
      return `${data.by} ${renames(data.bowler, data)}: ${data.reason}`;
    case 'SpellingAdded':
      return `${data.spelling} is another way to write ${data.bowler}.`;
    case 'BowlerIdentified':
      return data.name === data.bowler
        ? `${data.bowler} also bowls for ${data.team ?? 'no team'}.`
        : `${data.bowler} is known as ${data.name} ${data.team === null ? 'among the substitutes' : `at ${data.team}`}.`;
    case 'BowlerSeparated':
      return `${data.by} separates ${data.bowler} from ${data.from}: ${data.reason}`;
    case 'WeekScheduled': {
      const date = data.date === undefined ? [] : [data.date === null ? 'no date' : `the date ${data.date}`];
      const round = data.round === undefined ? [] : [roundsInWords[data.round ?? 'none']];
      const none = data.waiting ? 'with pairings that follow the standings until it is bowled' : 'no matches';
      const matches = data.waiting || data.matches?.length === 0 ? [none] : (data.matches?.map(pairing) ?? []);
      return signed(`Week ${data.week} has ${[...date, ...round, ...matches].join(', ')}`, data);
    }
    case 'SeasonSplit':
      return signed(`A new segment starts with week ${data.week}`, data);
    case 'SplitRemoved':
      return signed(`Week ${data.week} no longer starts a segment`, data);
    case 'MatchPostponed':
      return `${data.by} postpones ${match(data)}${data.until ? ` until ${data.until}` : ''}: ${data.reason}`;
    case 'MatchForfeited': {
      const when = data.declared
        ? `, as ${data.declared === 'beforehand' ? 'known beforehand' : 'found afterwards'}`
        : '';
      return `${data.by} rules that ${data.team} forfeit ${gameOf(data)}week ${data.week}${when}: ${data.reason}`;
    }
    case 'MatchReinstated':
      return `${data.by} reinstates ${gameOf(data)}${match(data)}: ${data.reason}`;
    case 'PointsAdjusted': {
      const points = count(Math.abs(data.points), 'point');
      const verb = data.points > 0 ? `gives ${points} to` : `takes ${points} from`;
      return `${data.by} ${verb} ${data.team} in week ${data.week}: ${data.reason}`;
    }
    case 'GamesTaken':
      return `Week ${data.week} takes ${count(data.games.length, 'game')}.`;
    case 'GameCopied':
      return `Game ${data.game} also counts in another league, so this league goes on with a copy of its own.`;
    case 'GamesReleased':
      return `${data.by} releases ${count(data.games.length, 'game')}: ${data.reason}`;
    case 'AveragesPosted':
      return `Week ${data.week} is bowled with ${count(data.averages.length, 'average')} that will stand.`;
  }
}

export function ruleInWords(rule: string): string {
  return rule.replace(/[A-Z]/g, ' $&').toLowerCase();
}

function renames(from: string, { name, merged }: { name: string; merged: boolean }): string {
  return merged ? `merges ${from} into ${name}` : `renames ${from} to ${name}`;
}

function signed(sentence: string, { by, reason }: { by?: string; reason?: string }): string {
  return `${sentence}${by ? `, by ${by}` : ''}${reason ? `: ${reason}` : '.'}`;
}

function pairing({ teams }: Pairing): string {
  return teams.length === 1 ? `a bye for ${teams[0]}` : teams.join(' against ');
}

function gameOf({ game }: { game?: number }): string {
  return game === undefined ? '' : `game ${game} of `;
}

function match({ team, week }: { team: string; week: number }): string {
  return `the match of ${team} in week ${week}`;
}

/** Who forfeited what, such as `forfeited by Larks` or `game 2 forfeited by Owls, with too few bowlers`. */
export function forfeitsInWords({ forfeited, forfeits }: Pick<ScheduledMatch, 'forfeited' | 'forfeits'>): string {
  const whole = forfeited.map(team => ({ team, game: null, ruled: forfeits.some(it => it.team === team && it.ruled) }));
  return [...whole, ...forfeits.filter(({ team }) => !forfeited.includes(team))]
    .map(
      ({ team, game, ruled }) =>
        `${game ? `game ${game} ` : ''}forfeited by ${team}${ruled ? '' : ', with too few bowlers'}`,
    )
    .join('; ');
}

/** Such as `Weeks 1 to 16`, for the segment at an index. */
export function segmentInWords(segments: readonly Segment[], index: number): string {
  const [from, next] = [segments[index]?.fromWeek ?? 1, segments[index + 1]?.fromWeek];
  if (next === undefined) return `From week ${from}`;
  return next === from + 1 ? `Week ${from}` : `Weeks ${from} to ${next - 1}`;
}

/** Who has won the segment at an index, if anyone. More weeks may yet be added to the last, until its title is due. */
export function winnersInWords({ segments, schedule, champion }: LeagueTable, index: number): string | undefined {
  const { fromWeek = 1, winners = [] } = segments[index] ?? {};
  if (winners.length === 0) return undefined;
  const hasRollOff = schedule.some(({ week, round }) => week >= fromWeek && round === 'roll-off');
  const isFinal = index < segments.length - 1 || champion !== null || hasRollOff;
  return isFinal ? `Won by ${winners.join(' and ')}` : `Led by ${winners.join(' and ')}, with no match left to bowl`;
}

/** Such as `position round, as the standings are now`. Empty for an ordinary week. */
export function roundInWords({ round, provisional }: Pick<ScheduledWeek, 'round' | 'provisional'>): string {
  if (round === null) return '';
  return `${round === 'position' ? 'position round' : round}${provisional ? ', as the standings are now' : ''}`;
}
