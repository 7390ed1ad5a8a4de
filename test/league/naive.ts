/**
 * A second calculation of a league, written from the rule book and sharing no code with the real one. It keeps nothing
 * between questions and searches every list each time, so that each function reads as its rule does.
 */

export interface NaiveRules {
  games: number;
  basis: number;
  percentage: number;
  maximumHandicap: number | null;
  negativeHandicaps: boolean;
  establishedAfter: number;
  absentPenalty: number;
  vacancyScore: number;
  byePenalty: number;
  gamePoints: number;
  seriesPoints: number;
  positionPoints: number;
  positionSeriesPoints: number;
  legalLineUp: number;
  tieBreak: 'pins' | 'head-to-head' | 'none';
}

/** One finished line. A team's lines of one game are listed in the order of its line-up. */
export interface NaiveLine {
  week: number;
  game: number;
  team: string | null;
  /** Null for a vacancy. For a shared game, the bowler who began it. */
  bowler: string | null;
  kind: 'bowled' | 'absent' | 'vacant' | 'unfinished' | 'shared';
  pins?: number;
  framesMissed?: number;
}

export interface NaiveLeague {
  rules?: Partial<NaiveRules>;
  /** In the order that they were made. One for the whole season is from week 1. */
  ruleChanges?: { fromWeek: number; rules: Partial<NaiveRules> }[];
  teams: string[];
  /** Entering averages, and the games that they were carried over from. */
  bowlers?: { name: string; average?: number | null; games?: number }[];
  matches: { week: number; teams: [string, string | null] }[];
  lines: NaiveLine[];
  /** `afterwards`: the team's scores for that match, or that one game, were in when the ruling was made. */
  forfeits?: { week: number; team: string; game?: number; afterwards: boolean }[];
  adjustments?: { week: number; team: string; points: number }[];
  withdrawals?: { team: string; fromWeek: number }[];
  /** The weeks with which a new segment starts. */
  splits?: number[];
  rollOffWeeks?: number[];
}

export interface NaiveTeam {
  name: string;
  rank: number;
  won: number;
  lost: number;
  unearned: number;
  /** Won, with adjustments. */
  points: number;
  scratchPins: number;
  handicapPins: number;
}

const USUAL: NaiveRules = {
  games: 3,
  basis: 220,
  percentage: 90,
  maximumHandicap: null,
  negativeHandicaps: false,
  establishedAfter: 9,
  absentPenalty: 10,
  vacancyScore: 120,
  byePenalty: 10,
  gamePoints: 1,
  seriesPoints: 1,
  positionPoints: 0,
  positionSeriesPoints: 0,
  legalLineUp: 1,
  tieBreak: 'pins',
};

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);

function rulesIn(league: NaiveLeague, week: number): NaiveRules {
  let rules = { ...USUAL, ...league.rules };
  for (const change of league.ruleChanges ?? []) if (change.fromWeek <= week) rules = { ...rules, ...change.rules };
  return rules;
}

const gamesOf = (league: NaiveLeague, bowler: string | null): NaiveLine[] =>
  league.lines.filter(line => line.bowler === bowler && line.kind === 'bowled');
const pinsOf = (lines: NaiveLine[]): number => sum(lines.map(line => line.pins ?? 0));

/** The average that a bowler brings to a week, or null if they have none. */
function averageBefore(league: NaiveLeague, bowler: string | null, week: number): number | null {
  const entered = league.bowlers?.find(each => each.name === bowler);
  const entering = entered?.average ?? null;
  const carried = entering === null ? 0 : (entered?.games ?? 0);
  const earlier = gamesOf(league, bowler).filter(line => line.week < week);
  const games = carried + earlier.length;
  if (games === 0) return entering;
  if (entering !== null && games < rulesIn(league, week).establishedAfter) return entering;
  return Math.floor((carried * (entering ?? 0) + pinsOf(earlier)) / games);
}

function averageFor(league: NaiveLeague, line: NaiveLine): number | null {
  if (line.kind === 'vacant') return null;
  const tonight = gamesOf(league, line.bowler).filter(each => each.week === line.week);
  const own = tonight.length > 0 ? Math.floor(pinsOf(tonight) / tonight.length) : null;
  return averageBefore(league, line.bowler, line.week) ?? own;
}

function handicapFor(rules: NaiveRules, average: number): number {
  const hundredths = BigInt(rules.percentage.toFixed(2).replace('.', ''));
  let handicap = Number((BigInt(rules.basis - average) * hundredths) / 10_000n);
  if (handicap < 0 && !rules.negativeHandicaps) handicap = 0;
  if (rules.maximumHandicap !== null && handicap > rules.maximumHandicap) handicap = rules.maximumHandicap;
  return handicap;
}

/** What a line counts for its team, and the pins that are asked of it when there is no opponent. */
function scoreOf(league: NaiveLeague, line: NaiveLine): { scratch: number; total: number; target: number } {
  const rules = rulesIn(league, line.week);
  const known = averageFor(league, line);
  const average = known ?? rules.vacancyScore;
  const blind = known === null ? rules.vacancyScore : Math.max(0, known - rules.absentPenalty);
  let scratch = line.pins ?? 0;
  if (line.kind === 'absent' || line.kind === 'vacant') scratch = blind;
  if (line.kind === 'unfinished') scratch += Math.floor((blind * (line.framesMissed ?? 0)) / 10);
  return { scratch, total: scratch + handicapFor(rules, average), target: Math.max(0, average - rules.byePenalty) };
}

const isPresent = (line: NaiveLine): boolean => line.kind !== 'absent' && line.kind !== 'vacant';

/** One team's side of one game. */
function sideOf(league: NaiveLeague, week: number, team: string, game: number) {
  const lines = league.lines.filter(line => line.week === week && line.team === team && line.game === game);
  const rulings = (league.forfeits ?? []).filter(
    each => each.week === week && each.team === team && (each.game === undefined || each.game === game),
  );
  const isLegal = lines.filter(isPresent).length >= rulesIn(league, week).legalLineUp;
  return {
    lines,
    forfeited: rulings.length > 0 || (lines.length > 0 && !isLegal),
    afterwards: isLegal && rulings.length > 0 && rulings.every(each => each.afterwards),
  };
}

type Outcome = 'won' | 'tied' | 'lost' | 'unearned' | 'open';

/** One point, for a team: over one game or all of them, and for the whole line-up or one position in it. */
function outcomeOf(
  league: NaiveLeague,
  week: number,
  [team, opponent]: [string, string | null],
  games: number[],
  position?: number,
): Outcome {
  const ours = games.map(game => sideOf(league, week, team, game));
  const theirs = opponent === null ? [] : games.map(game => sideOf(league, week, opponent, game));
  type Side = (typeof ours)[number];
  const linesOf = (sides: Side[]): NaiveLine[] =>
    sides.flatMap(side => side.lines.filter((_, index) => position === undefined || index === position));
  const counting = (sides: Side[]): NaiveLine[] => linesOf(sides.filter(side => !side.forfeited));
  const add = (lines: NaiveLine[], what: 'scratch' | 'total' | 'target'): number =>
    sum(lines.map(line => scoreOf(league, line)[what]));

  if (ours.every(side => side.forfeited)) return 'lost';
  if ([...ours, ...theirs].some(side => !side.forfeited && side.lines.length === 0)) return 'open';
  if (!counting(ours).some(isPresent)) {
    const isTaken =
      opponent !== null &&
      counting(theirs).some(isPresent) &&
      outcomeOf(league, week, [opponent, team], games, position) === 'won';
    return isTaken ? 'lost' : 'unearned';
  }
  if (theirs.every(side => side.forfeited) && theirs.some(side => side.afterwards)) return 'won';
  if (!counting(theirs).some(isPresent)) {
    // An absent bowler's score can be beaten, though it wins nothing.
    if (counting(theirs).length > 0 && add(counting(ours), 'total') > add(counting(theirs), 'total')) return 'won';
    // A game that the team forfeited counts 0, and asks as much of it as the first that it bowled.
    const first = ours.filter(side => !side.forfeited).slice(0, 1);
    const asked = sum(ours.map(side => add(linesOf(side.forfeited ? first : [side]), 'target')));
    return add(counting(ours), 'scratch') >= asked ? 'won' : 'unearned';
  }
  const lead = add(counting(ours), 'total') - add(counting(theirs), 'total');
  if (lead === 0) return 'tied';
  return lead > 0 ? 'won' : 'lost';
}

/** The team's opponent in a week: null for a bye, and undefined if it has no match for points. */
function opponentOf(league: NaiveLeague, week: number, team: string): string | null | undefined {
  const hasQuit = (name: string | null): boolean =>
    (league.withdrawals ?? []).some(each => each.team === name && each.fromWeek <= week) &&
    !league.lines.some(line => line.week === week && line.team === name);
  const match = league.matches.find(each => each.week === week && each.teams.includes(team));
  if (!match || hasQuit(team) || league.rollOffWeeks?.includes(week)) return undefined;
  const other = match.teams[0] === team ? match.teams[1] : match.teams[0];
  return hasQuit(other) ? null : other;
}

function naivePoints(league: NaiveLeague, week: number, team: string): Pick<NaiveTeam, 'won' | 'lost' | 'unearned'> {
  const points = { won: 0, lost: 0, unearned: 0 };
  const opponent = opponentOf(league, week, team);
  if (opponent === undefined) return points;
  const rules = rulesIn(league, week);
  const night = upTo(rules.games);
  const contest = (games: number[], forTeam: number, forPosition: number): void => {
    const sides = [team, opponent].flatMap(name => (name === null ? [] : [name]));
    const longest = Math.max(
      ...sides.flatMap(name => games.map(game => sideOf(league, week, name, game).lines.length)),
    );
    for (const position of [undefined, ...upTo(longest).map(place => place - 1)]) {
      const worth = position === undefined ? forTeam : forPosition;
      const outcome = outcomeOf(league, week, [team, opponent], games, position);
      if (outcome === 'tied') {
        points.won += worth / 2;
        points.lost += worth / 2;
      } else if (outcome !== 'open') points[outcome] += worth;
    }
  };
  for (const game of night) contest([game], rules.gamePoints, rules.positionPoints);
  contest(night, rules.seriesPoints, rules.positionSeriesPoints);
  return points;
}

/** The standings over some weeks, best first. Teams that nothing parts share a rank, and are listed by name. */
function naiveStandings(league: NaiveLeague, fromWeek: number, toWeek: number): NaiveTeam[] {
  const weeks = upTo(toWeek).filter(week => week >= fromWeek);
  const rows = league.teams.map(name => {
    const nights = weeks.map(week => naivePoints(league, week, name));
    const scores = weeks
      .filter(week => !league.rollOffWeeks?.includes(week))
      .flatMap(week => upTo(rulesIn(league, week).games).map(game => sideOf(league, week, name, game)))
      .flatMap(side => (side.forfeited ? [] : side.lines.map(line => scoreOf(league, line))));
    const adjustments = (league.adjustments ?? []).filter(each => each.team === name && weeks.includes(each.week));
    const won = sum(nights.map(night => night.won));
    return {
      name,
      won,
      lost: sum(nights.map(night => night.lost)),
      unearned: sum(nights.map(night => night.unearned)),
      points: won + sum(adjustments.map(each => each.points)),
      scratchPins: sum(scores.map(score => score.scratch)),
      handicapPins: sum(scores.map(score => score.total)),
    };
  });
  type Row = (typeof rows)[number];
  const tieBreakOf = (row: Row): number => {
    const { tieBreak } = rulesIn(league, toWeek);
    if (tieBreak === 'none') return 0;
    if (tieBreak === 'pins') return row.handicapPins;
    const level = rows.filter(other => other.points === row.points).map(other => other.name);
    const meetings = weeks.filter(week => level.some(name => name === opponentOf(league, week, row.name)));
    return sum(meetings.map(week => naivePoints(league, week, row.name).won));
  };
  const isAbove = (one: Row, other: Row): boolean =>
    one.points === other.points ? tieBreakOf(one) > tieBreakOf(other) : one.points > other.points;
  return rows
    .map(row => ({ ...row, rank: 1 + rows.filter(other => isAbove(other, row)).length }))
    .toSorted((one, other) => one.rank - other.rank || one.name.localeCompare(other.name));
}

/** The sheet after a week. A bowler's average and handicap are those that they take into the next. */
export function naiveSheet(league: NaiveLeague, week: number) {
  const starts = [1, ...(league.splits ?? [])].toSorted((one, other) => one - other);
  const names = new Set([...(league.bowlers ?? []).map(each => each.name), ...league.lines.map(line => line.bowler)]);
  return {
    teams: naiveStandings(league, 1, week),
    segments: starts.map((fromWeek, index) => ({
      fromWeek,
      teams: naiveStandings(league, fromWeek, Math.min(week, (starts[index + 1] ?? Infinity) - 1)),
    })),
    bowlers: [...names]
      .filter(name => name !== null)
      .map(name => {
        const bowled = gamesOf(league, name).filter(line => line.week <= week);
        const average = averageBefore(league, name, week + 1);
        const handicap = average === null ? null : handicapFor(rulesIn(league, week + 1), average);
        return { name, games: bowled.length, pins: pinsOf(bowled), average, handicap };
      }),
  };
}
