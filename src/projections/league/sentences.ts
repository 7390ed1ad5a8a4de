import type { Pairing } from '../../domain/league/commands.js';
import type { LeagueEvent } from '../../domain/league/events.js';
import { ruleNames } from '../../domain/league/settings.js';
import { count, valueInWords } from '../count.js';

export function describeLeague({ type, data }: LeagueEvent): string {
  switch (type) {
    case 'LeagueStarted':
      return `The league ${data.name} starts.`;
    case 'RulesAmended': {
      const changes = ruleNames
        .filter(rule => rule in data.now)
        .map(
          rule =>
            `${rule.replace(/[A-Z]/g, ' $&').toLowerCase()} from ${valueInWords(data.was[rule])} to ${valueInWords(data.now[rule])}`,
        );
      return `${data.by} amends the rules, ${changes.join(', ')}: ${data.reason}`;
    }
    case 'TeamEntered':
      return `The team ${data.team} is entered.`;
    case 'TeamRemoved':
      return `The team ${data.team} is removed.`;
    case 'TeamRenamed':
      return `${data.by} ${renames(`the team ${data.team}`, data)}: ${data.reason}`;
    case 'BowlerEntered': {
      const team = data.team === undefined ? '' : data.team === null ? ' as a substitute' : ` for ${data.team}`;
      const average = data.average === undefined ? '' : `, with an entering average of ${valueInWords(data.average)}`;
      return signed(`${data.bowler} is entered${team}${average}`, data);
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
      const matches = data.matches?.length === 0 ? ['no matches'] : (data.matches?.map(pairing) ?? []);
      return signed(`Week ${data.week} has ${[...date, ...matches].join(', ')}`, data);
    }
    case 'MatchPostponed':
      return `${data.by} postpones ${match(data)}${data.until ? ` until ${data.until}` : ''}: ${data.reason}`;
    case 'MatchForfeited':
      return `${data.by} rules that ${data.team} forfeit week ${data.week}: ${data.reason}`;
    case 'MatchReinstated':
      return `${data.by} reinstates ${match(data)}: ${data.reason}`;
    case 'PointsAdjusted': {
      const points = count(Math.abs(data.points), 'point');
      const verb = data.points > 0 ? `gives ${points} to` : `takes ${points} from`;
      return `${data.by} ${verb} ${data.team} in week ${data.week}: ${data.reason}`;
    }
    case 'GamesTaken':
      return `Week ${data.week} takes ${count(data.games.length, 'game')}.`;
    case 'GamesReleased':
      return `${data.by} releases ${count(data.games.length, 'game')}: ${data.reason}`;
    case 'AveragesPosted':
      return `Week ${data.week} is bowled with ${count(data.averages.length, 'average')} that will stand.`;
  }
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

function match({ team, week }: { team: string; week: number }): string {
  return `the match of ${team} in week ${week}`;
}
