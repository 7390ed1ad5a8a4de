import { sum } from '../../domain/bowling/scoring.js';
import { shareOf } from '../../domain/league/points.js';
import type { LeagueRules } from '../../domain/league/settings.js';
import type { Forfeit, Match, Week } from '../../domain/league/state.js';
import { decide, isPresent, pinsOf, type TeamGame } from './contests.js';
import { sameLines } from './unchanged.js';
import type { Contest, CountedLine, MatchResult, Side } from './view.js';

type Lines = readonly CountedLine[];

/** By team, and then by game of the night. */
type TeamLines = ReadonlyMap<string, readonly Lines[]>;

interface TeamNight {
  readonly team: string;
  readonly games: readonly TeamGame[];
  readonly points: Record<'won' | 'lost' | 'unearned', number>;
}

/** One team's lines, for each game of the night. */
export function gamesOfTeams(rules: LeagueRules, lines: Lines): Map<string, CountedLine[][]> {
  const teams = new Map<string, CountedLine[][]>();
  for (const line of lines) {
    if (line.team === null) continue;
    let games = teams.get(line.team);
    if (!games) {
      games = Array.from({ length: rules.games }, (): CountedLine[] => []);
      teams.set(line.team, games);
    }
    games[line.number - 1]?.push(line);
  }
  return teams;
}

/** What these lines count for their team. */
export function teamPinsOf(lines: Lines): { pins: number; pinsWithHandicap: number } {
  return pinsOf(lines.filter(({ forfeited }) => !forfeited));
}

/** A team's total with handicap in each game of the night, or null for one that it has not begun. */
export function gameTotals({ games }: LeagueRules, lines: Lines): (number | null)[] {
  return Array.from({ length: games }, (_, index) => {
    const own = lines.filter(({ number }) => number === index + 1);
    return own.length > 0 ? teamPinsOf(own).pinsWithHandicap : null;
  });
}

function isLegal(rules: LeagueRules, lines: Lines): boolean {
  // A line that the whole team shares is nobody's, and so has no average.
  const isWholeTeam = lines.some(({ kind, average }) => kind === 'shared' && average === null);
  return isWholeTeam || lines.filter(isPresent).length >= rules.legalLineUp;
}

/** Whether a team forfeits one game, by a ruling or by too short a line-up, and whether the other team knew. */
function forfeitOf(rules: LeagueRules, rulings: readonly Forfeit[], number: number, lines: Lines): TeamGame['forfeit'] {
  const own = rulings.filter(({ game }) => game === null || game === number);
  if (own.length === 0) return lines.length > 0 && !isLegal(rules, lines) ? 'beforehand' : null;
  const wasBowled = isLegal(rules, lines) && lines.some(line => isPresent(line) && line.finished);
  const isAfterwards = ({ declared }: Forfeit): boolean =>
    declared === 'afterwards' || (declared === 'after scores' && wasBowled);
  return own.every(isAfterwards) ? 'afterwards' : 'beforehand';
}

/** Marks the lines of each game that was forfeited. One that an earlier season shares is marked so already. */
export function markForfeited(rules: LeagueRules, matches: readonly Match[], teams: TeamLines): void {
  const rulings = matches.flatMap(({ forfeits }) => forfeits);
  for (const [team, games] of teams) {
    const own = rulings.filter(each => each.team === team);
    for (const [index, game] of games.entries())
      if (forfeitOf(rules, own, index + 1, game)) for (const line of game) Object.assign(line, { forfeited: true });
  }
}

/** `earlier` are results of these matches under these rules. One stands if all its lines are the same. */
export function resultsOf(
  rules: LeagueRules,
  week: number,
  { matches, round }: Pick<Week, 'matches' | 'round'>,
  teams: TeamLines,
  earlier: readonly MatchResult[],
): MatchResult[] {
  return matches.map((match, place) => {
    const known = earlier[place];
    if (known?.sides.every(({ team, lines }) => sameLines(lines, teams.get(team) ?? []))) return known;
    const nights = match.teams.map((team): TeamNight => {
      const rulings = match.forfeits.filter(each => each.team === team);
      const games = Array.from({ length: rules.games }, (_, index) => {
        const own = teams.get(team)?.[index] ?? [];
        return { lines: own, forfeit: forfeitOf(rules, rulings, index + 1, own) };
      });
      return { team, games, points: { won: 0, lost: 0, unearned: 0 } };
    });
    const contests = stakesOf(rules, round === 'roll-off').flatMap(stake => contestsFor(rules, stake, nights));
    const sides = nights.map(({ team, games, points }, side): Side => {
      const own = ([] as CountedLine[]).concat(...games.map(game => game.lines));
      return {
        team,
        points: points.won,
        pointsLost: points.lost,
        pointsUnearned: points.unearned,
        pointsSoFar: sum(contests.map(contest => contest.points[side] ?? 0)),
        ...teamPinsOf(own),
        lines: own,
      };
    });
    const begun = sides.some(side => side.lines.length > 0);
    const forfeited = nights.filter(({ games }) => games.every(({ forfeit }) => forfeit)).map(({ team }) => team);
    // A roll-off sets no target, so the one team that is left in it need not bowl.
    const isWalkover = round === 'roll-off' && matches.length === 1 && forfeited.length > 0;
    const over = isWalkover || nights.every(({ games }) => games.every(isDone));
    return {
      week,
      teams: match.teams,
      lanes: match.lanes,
      status: over ? 'over' : match.postponed && !begun ? 'postponed' : begun ? 'playing' : 'scheduled',
      postponedUntil: match.postponed?.until ?? null,
      forfeited,
      forfeits: nights.flatMap(night => forfeitsOf(match, night)),
      sides,
      contests,
    };
  });
}

function forfeitsOf({ forfeits }: Match, { team, games }: TeamNight): MatchResult['forfeits'] {
  const ruled = forfeits.filter(each => each.team === team).map(({ game }) => ({ team, game, ruled: true }));
  const short = games.flatMap(({ forfeit }, index) =>
    forfeit && !ruled.some(({ game }) => game === null || game === index + 1)
      ? { team, game: index + 1, ruled: false }
      : [],
  );
  return [...ruled, ...short];
}

function isDone({ lines, forfeit }: TeamGame): boolean {
  return forfeit !== null || (lines.length > 0 && lines.every(({ finished }) => finished));
}

/** The points that hang on one game, or with a `number` of null on all of them. */
interface Stake {
  readonly number: number | null;
  /** Null if the teams do not contest it. */
  readonly forTeam: number | null;
  readonly forPosition: number;
}

function stakesOf(rules: LeagueRules, isRollOff: boolean): Stake[] {
  if (isRollOff) return [{ number: null, forTeam: 0, forPosition: 0 }];
  const game = { forTeam: rules.gamePoints || null, forPosition: rules.positionPoints };
  return [
    ...Array.from({ length: rules.games }, (_, index) => ({ number: index + 1, ...game })),
    { number: null, forTeam: rules.seriesPoints || null, forPosition: rules.positionSeriesPoints },
  ];
}

/** The teams' contest and then each position's, as far as they are bowled. What is settled is added to the nights. */
function contestsFor(rules: LeagueRules, stake: Stake, nights: readonly TeamNight[]): Contest[] {
  const { number, forTeam, forPosition } = stake;
  const isAtStake = (_: TeamGame, index: number): boolean => number === null || number === index + 1;
  // A game is contested once every team that has not forfeited it has begun it.
  const isContested = (game: TeamGame, index: number): boolean =>
    isAtStake(game, index) && nights.every(({ games }) => games[index]?.forfeit || games[index]?.lines.length);
  const atStake = ([] as TeamGame[]).concat(...nights.map(({ games }) => games.filter(isAtStake)));
  const settled = atStake.every(isDone);
  const sides = nights.map(({ team, games }) => ({ team, games: games.filter(isContested) }));
  const positions = forPosition > 0 ? Math.max(...atStake.map(({ lines }) => lines.length)) : 0;
  const prizes = [
    ...(forTeam === null ? [] : [{ position: null, worth: forTeam }]),
    ...Array.from({ length: positions }, (_, index) => ({ position: index + 1, worth: forPosition })),
  ];

  return prizes.flatMap(prize => {
    const decided = sides[0]?.games.length ? decide(rules, prize, sides) : undefined;
    for (const [side, { games, points }] of nights.entries()) {
      // A team that forfeits has lost at once, however long the other takes to bowl.
      const hasForfeited = games.filter(isAtStake).every(({ forfeit }) => forfeit);
      const outcome = hasForfeited ? 'lost' : settled && decided?.outcomes[side];
      if (!outcome) continue;
      const { won, lost, unearned } = shareOf(prize.worth, outcome);
      points.won += won;
      points.lost += lost;
      points.unearned += unearned;
    }
    return decided ? { number, ...prize, settled, ...decided } : [];
  });
}
