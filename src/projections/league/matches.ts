import { sum } from '../../domain/bowling/scoring.js';
import { againstTarget, headToHead, targetOf } from '../../domain/league/points.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import type { Match } from '../../domain/league/state.js';
import type { Contest, CountedLine, MatchResult, Side } from './view.js';

type Lines = readonly CountedLine[];

/** The points at stake between the teams, and between the bowlers in each position. */
type Worth = Readonly<Record<'team' | 'position', number>>;

/** One team's lines, for each game of the night. */
export function gamesOfTeams(rules: LeagueRules, lines: Lines): Map<string, CountedLine[][]> {
  const teams = new Map<string, CountedLine[][]>();
  for (const line of lines) {
    if (line.team === null) continue;
    const games = teams.get(line.team) ?? Array.from({ length: rules.games }, (): CountedLine[] => []);
    teams.set(line.team, games);
    games[line.number - 1]?.push(line);
  }
  return teams;
}

export function pinsOf(lines: Lines): { pins: number; pinsWithHandicap: number } {
  let pins = 0;
  let pinsWithHandicap = 0;
  for (const { score, handicap } of lines) {
    pins += score;
    pinsWithHandicap += score + handicap;
  }
  return { pins, pinsWithHandicap };
}

/** A team's total with handicap in each game of the night, or null for one that it has not begun. */
export function gameTotals({ games }: LeagueRules, lines: Lines): (number | null)[] {
  return Array.from({ length: games }, (_, index) => {
    const own = lines.filter(({ number }) => number === index + 1);
    return own.length > 0 ? pinsOf(own).pinsWithHandicap : null;
  });
}

export function isComplete(lines: Lines): boolean {
  return lines.length > 0 && lines.every(({ finished }) => finished);
}

export function resultsOf(rules: LeagueRules, week: number, matches: readonly Match[], lines: Lines): MatchResult[] {
  const teams = gamesOfTeams(rules, lines);
  return matches.map(match => {
    const games = match.teams.map(team => teams.get(team) ?? []);
    const { contests, over } = contestsOf(rules, match, games);
    const sides = match.teams.map((team, side): Side => {
      const own = games[side]?.flat() ?? [];
      const won = (some: readonly Contest[]): number => sum(some.map(({ points }) => points[side] ?? 0));
      const points = won(contests.filter(({ settled }) => settled));
      return { team, points, pointsSoFar: won(contests), ...pinsOf(own), lines: own };
    });
    const begun = sides.some(side => side.lines.length > 0);
    return {
      week,
      teams: match.teams,
      lanes: match.lanes,
      status: over ? 'over' : match.postponed && !begun ? 'postponed' : begun ? 'playing' : 'scheduled',
      postponedUntil: match.postponed?.until ?? null,
      forfeited: match.forfeited,
      sides,
      contests,
    };
  });
}

function contestsOf(
  rules: LeagueRules,
  match: Match,
  games: readonly (readonly Lines[])[],
): { contests: Contest[]; over: boolean } {
  const competes = match.teams.map(team => !match.forfeited.includes(team));
  const contests: Contest[] = [];

  // A game is contested once every team that competes has begun it.
  const rounds = Array.from({ length: rules.games }, (_, index) => ({
    number: index + 1,
    sides: games.map((own, side) => (competes[side] ? (own[index] ?? []) : [])),
  })).filter(({ sides }) => competes.includes(true) && sides.every((own, side) => own.length > 0 || !competes[side]));
  const isSettled = ({ sides }: { sides: Lines[] }): boolean => sides.every(own => own.every(line => line.finished));
  const over = !competes.includes(true) || (rounds.length === rules.games && rounds.every(isSettled));

  /** Adds the teams' contest over some games, and then one for each position. `number` is null for the series. */
  function addContests(number: number | null, some: typeof rounds, settled: boolean, worth: Worth): void {
    const add = (position: number | null, points: number): void => {
      const linesIn = (own: Lines = []): Lines => (position === null ? own : own.slice(position - 1, position));
      const sides = games.map((_, side) =>
        ([] as CountedLine[]).concat(...some.map(each => linesIn(each.sides[side]))),
      );
      const names = position === null ? match.teams : sides.map(bowlersOf);
      contests.push({ number, position, worth: points, settled, ...decide(rules, names, points, sides) });
    };
    if (worth.team !== 0) add(null, worth.team);
    if (worth.position === 0) return;
    const positions = Math.max(...some.flatMap(({ sides }) => sides.map(own => own.length)));
    for (let position = 1; position <= positions; position++) add(position, worth.position);
  }
  const forGame = { team: rules.gamePoints, position: rules.positionPoints };
  const forSeries = { team: rules.seriesPoints, position: rules.positionSeriesPoints };
  for (const round of rounds) addContests(round.number, [round], isSettled(round), forGame);
  if (rounds.length > 0) addContests(null, rounds, over, forSeries);
  return { contests, over };
}

function bowlersOf(lines: Lines): string {
  return [...new Set(lines.map(({ bowler, line }) => bowler ?? line))].join(' and ');
}

function decide(
  rules: LeagueRules,
  names: readonly string[],
  worth: number,
  sides: readonly Lines[],
): Pick<Contest, 'totals' | 'target' | 'points' | 'explanation'> {
  const scored = sides.map((lines, side) => {
    const { pins, pinsWithHandicap: total } = pinsOf(lines);
    const handicap = total < pins ? `− ${pins - total}` : `+ ${total - pins}`;
    return { lines, total, working: `${names[side]} ${pins} ${handicap} = ${total}` };
  });
  const totals = scored.map(({ total }) => total);
  const [first, second] = scored.filter(({ lines }) => lines.length > 0);
  if (first && second) {
    const [high, low] = first.total < second.total ? [second, first] : [first, second];
    const verb = high.total === low.total ? 'tied with' : 'beat';
    const explanation = `${high.working} ${verb} ${low.working}.`;
    return { totals, target: null, points: headToHead(worth, first.total, second.total), explanation };
  }

  const target = sum(first?.lines.map(line => targetOf(rules, line)) ?? []);
  const points = scored.map(side => (side === first ? againstTarget(worth, side.total, target) : 0));
  const verb = sum(points) > 0 ? 'reached' : 'missed';
  const how = `each average less ${rules.byePenalty}, with handicap`;
  return { totals, target, points, explanation: `${first?.working}, with no opponent, ${verb} ${target}: ${how}.` };
}
