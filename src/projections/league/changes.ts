import { bowlerKey, findTeam } from '../../domain/league/state.js';
import { count } from '../count.js';
import { figuresOn, inForceAfter } from './in-force.js';
import { lastWeekOf, type Season, type SeasonWeek } from './season.js';
import { standingsOf, titlesOf } from './standings.js';
import type { Contest, CountedLine, LeagueChange, MatchResult, Side } from './view.js';

/**
 * What differs between two seasons of one league, week by week and then in the standings. Scores and points that are
 * merely new are left out, unless their match was finished. Nothing here knows what was corrected: the consequences are found by comparing two replays.
 */
export function changesBetween(before: Season, after: Season): LeagueChange[] {
  const weekly = [...scores(before, after), ...handicaps(before, after), ...contests(before, after)];
  weekly.push(...pins(before, after, weekly), ...lost(before, after));
  const order = ['average', 'handicap', 'score', 'pins', 'contest', 'lost'];
  weekly.sort((a, b) => a.week - b.week || order.indexOf(a.figure) - order.indexOf(b.figure));
  return [...weekly, ...standings(before, after), ...titles(before, after)];
}

/** Whether any score, handicap, total or point differs in a match that was over. */
export function movesFinishedMatch(before: Season, after: Season): boolean {
  for (const [, then, now] of finishedSides(before, after)) if (figuresOf(then) !== figuresOf(now)) return true;
  return false;
}

function* finishedSides(before: Season, after: Season): Iterable<[week: number, then: Side, now: Side | undefined]> {
  const isOver = ({ status }: MatchResult): boolean => status === 'over';
  for (const { week, matches, later } of matchesThatMayDiffer(before, after)) {
    const sides = new Map(later.flatMap(match => match.sides.map(side => [side.team, side])));
    for (const side of matches.filter(isOver).flatMap(match => match.sides))
      yield [week, side, sides.get(findTeam(after.state, side.team) ?? side.team)];
  }
}

/** Two seasons share the weeks that were counted only once. */
function weeksThatMayDiffer(before: Season, after: Season): SeasonWeek[] {
  return before.weeks.filter((week, index) => week !== after.weeks[index]);
}

/** They share matches too. `later` has all of the week's matches afterwards. */
function matchesThatMayDiffer(
  before: Season,
  after: Season,
): { week: number; matches: MatchResult[]; later: readonly MatchResult[] }[] {
  return weeksThatMayDiffer(before, after).map(({ week, matches }) => {
    const later = after.weeks.find(each => each.week === week)?.matches ?? [];
    return { week, matches: matches.filter((match, index) => match !== later[index]), later };
  });
}

function figuresOf(side: Side | undefined): string {
  const lines = side?.lines.filter(({ finished }) => finished) ?? [];
  const each = lines.map(({ number, score, handicap }) => `${number} ${score} ${handicap}`);
  return [side?.points, side?.pointsLost, side?.pins, side?.pinsWithHandicap, ...each.sort()].join();
}

function* scores(before: Season, after: Season): Iterable<LeagueChange> {
  for (const { week, lines, matches } of weeksThatMayDiffer(before, after)) {
    const later = after.weeks.find(each => each.week === week)?.lines ?? [];
    const finishedTeams = matches.filter(({ status }) => status === 'over').flatMap(({ teams }) => teams);
    for (const [then, line] of pairedLines(lines, later)) {
      const was = then?.finished ? then.score : null;
      const now = line?.finished ? line.score : null;
      const { bowler, line: written, kind, number, team } = (then ?? line) as CountedLine;
      if (was === now || (was === null && !finishedTeams.includes(team ?? ''))) continue;
      const name = bowler ?? written;
      const gone = line ? 'is no longer finished' : 'no longer counts';
      const what =
        was === null ? `, ${now}, now counts` : now === null ? `, ${was}, ${gone}` : ` goes from ${was} to ${now}`;
      const sentence = `${name}'s ${kind === 'absent' ? 'absent score in ' : ''}game ${number} of week ${week}${what}.`;
      yield { figure: 'score', name, week, was, now, sentence };
    }
  }
}

/** Each line with what became of it: itself, the same bowler's in another game that replaced it, or itself renamed. */
function pairedLines(before: readonly CountedLine[], after: readonly CountedLine[]): (CountedLine | undefined)[][] {
  // Nearly every week is as it was, which saves building the maps.
  const isInPlace = (line: CountedLine, index: number): boolean =>
    after[index]?.game === line.game && after[index].line === line.line;
  if (before.length === after.length && before.every(isInPlace))
    return before.map((line, index) => [line, after[index]]);

  const keys: ((line: CountedLine) => string)[] = [
    ({ game, line }) => `${game} ${line}`,
    ({ team, number, bowler, line }) => JSON.stringify([team, number, bowler ?? line]),
    ({ game }) => game,
  ];
  const [pairs, left] = [new Map<CountedLine, CountedLine>(), new Set(after)];
  for (const keyOf of keys) {
    const byKey = new Map<string, CountedLine[]>();
    for (const line of left) byKey.set(keyOf(line), [...(byKey.get(keyOf(line)) ?? []), line]);
    for (const line of before.filter(each => !pairs.has(each))) {
      const successor = byKey.get(keyOf(line))?.shift();
      if (successor && left.delete(successor)) pairs.set(line, successor);
    }
  }
  return [...before.map(line => [line, pairs.get(line)]), ...[...left].map(line => [undefined, line])];
}

/** The totals of finished matches that moved though none of their bowlers' figures is among those `told`. */
function pins(before: Season, after: Season, told: readonly LeagueChange[]): LeagueChange[] {
  const explained = new Set(
    told.filter(({ figure }) => figure === 'score' || figure === 'handicap').map(it => `${it.week} ${it.name}`),
  );
  return [...finishedSides(before, after)].flatMap(([week, then, side]): LeagueChange[] => {
    const [name, was, now] = [side?.team ?? then.team, then.pinsWithHandicap, side?.pinsWithHandicap ?? null];
    const lines = was === now ? [] : [...then.lines, ...(side?.lines ?? [])];
    if (was === now || lines.some(({ bowler, line }) => explained.has(`${week} ${bowler ?? line}`))) return [];
    const sentence = `The week ${week} total of ${name}, with handicap, goes from ${was} to ${now ?? 'none'}.`;
    return [{ figure: 'pins', name, week, was, now, sentence }];
  });
}

function* handicaps(before: Season, after: Season): Iterable<LeagueChange> {
  const last = lastWeekOf(after);
  const sameWeek = lastWeekOf(before) === last;
  for (const [key, then] of before.bowlers) {
    const bowler = after.bowlers.get(bowlerKey(after.state, key));
    if (!bowler) continue;
    const pairs: { week: number; was: Figures; now: Figures }[] = [];
    for (const [index, night] of then.nights.entries()) {
      if (night === bowler.nights[index]) continue;
      const { week } = night;
      const same =
        bowler.nights[index]?.week === week ? bowler.nights[index] : bowler.nights.find(it => it.week === week);
      const was = figuresOn(before.state, night);
      const now = same && figuresOn(after.state, same);
      if (now && (was.average !== now.average || was.handicap !== now.handicap)) pairs.push({ week, was, now });
    }
    // If two bowlers were merged, the coming week is reported once, for the one whose name remains.
    if (sameWeek && (after.bowlers.has(key) || !before.bowlers.has(bowlerKey(after.state, key))))
      pairs.push({
        week: last + 1,
        was: inForceAfter(before.state, then, last),
        now: inForceAfter(after.state, bowler, last),
      });

    const { name } = bowler;
    for (const { week, ...pair } of pairs) {
      for (const figure of ['average', 'handicap'] as const) {
        const was = pair.was[figure];
        const now = pair.now[figure];
        if (was === now) continue;
        const sentence = `${name}'s week ${week} ${figure} goes from ${was ?? 'none'} to ${now ?? 'none'}.`;
        yield { figure, name, week, was, now, sentence };
      }
    }
  }
}

type Figures = Readonly<Record<'average' | 'handicap', number | null>>;

function* contests(before: Season, after: Season): Iterable<LeagueChange> {
  for (const { week, matches, later } of matchesThatMayDiffer(before, after)) {
    const byTeam = new Map(later.flatMap(match => match.teams.map(team => [team, match])));
    for (const match of matches) {
      for (const [side, team] of match.teams.entries()) {
        const name = findTeam(after.state, team) ?? team;
        const { teams = [], contests: fresh = [] } = byTeam.get(name) ?? {};
        for (const then of match.contests.filter(({ settled }) => settled)) {
          const contest = fresh.find(it => it.settled && it.number === then.number && it.position === then.position);
          const [was = null, now = null] = [then.points[side], contest?.points[teams.indexOf(name)]];
          if (was === now || (was === 0 && now === null)) continue;
          const isUnearned = contest?.outcomes[teams.indexOf(name)] === 'unearned';
          const sentence = `${name} ${isUnearned ? 'do not earn' : outcome(now, then.worth, contest?.worth)} ${nameOf(then)} of week ${week}.`;
          yield { figure: 'contest', name, week, was, now, sentence };
        }
      }
    }
  }
}

/** Points that a forfeit makes lost, or its lifting no longer does, though the team had not won them before or after. */
function* lost(before: Season, after: Season): Iterable<LeagueChange> {
  const finishedIn = ({ sides }: MatchResult): number =>
    sides.flatMap(({ lines }) => lines).filter(({ finished }) => finished).length;
  for (const { week, matches, later } of matchesThatMayDiffer(before, after)) {
    const byTeam = new Map(later.flatMap(match => match.sides.map(side => [side.team, { match, side }])));
    for (const match of matches) {
      for (const { team, points, pointsLost: was } of match.sides) {
        const found = byTeam.get(findTeam(after.state, team) ?? team);
        if (!found || found.side.points !== points || found.side.pointsLost === was) continue;
        if (finishedIn(found.match) !== finishedIn(match)) continue;
        const { team: name, pointsLost: now } = found.side;
        const sentence = `${name} go from ${was} to ${count(now, 'point')} lost in week ${week}.`;
        yield { figure: 'lost', name, week, was, now, sentence };
      }
    }
  }
}

function outcome(now: number | null, worthThen: number, worth = worthThen): string {
  if (now === null) return 'have no points for';
  if (now === 0) return 'lose';
  if (worth !== worthThen) return `take ${count(now, 'point')} for`;
  return now < worth ? 'tie' : 'win';
}

export function nameOf({ number, position }: Pick<Contest, 'number' | 'position'>): string {
  return `${position === null ? '' : `position ${position} in `}${number === null ? 'the series' : `game ${number}`}`;
}

function* standings(before: Season, after: Season): Iterable<LeagueChange> {
  const week = lastWeekOf(after);
  const earlier = standingsOf(before, lastWeekOf(before));
  const rows = new Map(earlier.toReversed().map(row => [findTeam(after.state, row.name), row]));
  for (const { name, points, rank } of standingsOf(after, week)) {
    const was = rows.get(name);
    if (was && was.points !== points) {
      const sentence = `${name} go from ${was.points} to ${count(points, 'point')}.`;
      yield { figure: 'points', name, week, was: was.points, now: points, sentence };
    }
    if (was && was.weeks.length > 0 && was.rank !== rank) {
      const sentence = `${name} ${rank < was.rank ? 'rise' : 'fall'} from place ${was.rank} to place ${rank}.`;
      yield { figure: 'rank', name, week, was: was.rank, now: rank, sentence };
    }
  }
}

/** A title that was won, and now is someone else's or open again. One that is merely new is left out, unless a split gave it. */
function* titles(before: Season, after: Season): Iterable<LeagueChange> {
  const week = lastWeekOf(after);
  const then = titlesOf(before, lastWeekOf(before));
  const now = titlesOf(after, week);
  const isSplitAnew = then.segments.length !== now.segments.length;
  function* moved(title: string, earlier: readonly string[], holders: readonly string[]): Iterable<LeagueChange> {
    const former = earlier.map(team => findTeam(after.state, team) ?? team);
    for (const name of former.filter(team => !holders.includes(team)))
      yield { figure: 'title', name, week, was: 1, now: 0, sentence: `${name} no longer win ${title}.` };
    for (const name of former.length > 0 || isSplitAnew ? holders.filter(team => !former.includes(team)) : [])
      yield { figure: 'title', name, week, was: 0, now: 1, sentence: `${name} now win ${title}.` };
  }
  // A season that is not split has no title but the championship.
  const winnersFrom = ({ segments }: typeof now, first: number): readonly string[] =>
    (segments.length > 1 && segments.find(({ fromWeek }) => fromWeek === first)?.winners) || [];
  for (const first of new Set([...then.segments, ...now.segments].map(({ fromWeek }) => fromWeek))) {
    const holders = winnersFrom(now, first);
    // The last segment is open again whenever a week is added to it.
    if (first !== then.segments.at(-1)?.fromWeek || holders.length > 0)
      yield* moved(`the segment from week ${first}`, winnersFrom(then, first), holders);
  }
  yield* moved(
    'the championship',
    then.champion === null ? [] : [then.champion],
    now.champion === null ? [] : [now.champion],
  );
}
