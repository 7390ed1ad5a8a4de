import { bowlerKey, findTeam } from '../../domain/league/state.js';
import { count } from '../count.js';
import { figuresOn, inForceAfter } from './in-force.js';
import { lastWeekOf, type Season } from './season.js';
import { standingsOf } from './standings.js';
import type { Contest, CountedLine, LeagueChange } from './view.js';

/**
 * What differs between two seasons of one league, week by week and then in the standings. Scores and points that are
 * merely new are left out. Nothing here knows what was corrected: the consequences are found by comparing two replays.
 */
export function changesBetween(before: Season, after: Season): LeagueChange[] {
  const weekly = [...scores(before, after), ...handicaps(before, after), ...contests(before, after)];
  const order = ['average', 'handicap', 'score', 'contest'];
  weekly.sort((a, b) => a.week - b.week || order.indexOf(a.figure) - order.indexOf(b.figure));
  return [...weekly, ...standings(before, after)];
}

function* scores(before: Season, after: Season): Iterable<LeagueChange> {
  for (const { week, lines } of before.weeks) {
    const now = after.weeks.find(each => each.week === week)?.lines ?? [];
    let games: Map<string, CountedLine[]> | undefined;
    for (const [index, line] of lines.entries()) {
      // Nearly every line is still at its index, which saves building the map.
      const inPlace = now[index]?.game === line.game && now[index].line === line.line;
      const game = inPlace ? now.slice(index, index + 1) : (games ??= byGame(now)).get(line.game);
      // Null if the game no longer counts, and undefined if its line was renamed.
      const score = game ? game.find(each => each.line === line.line)?.score : null;
      if (!line.finished || score === undefined || score === line.score) continue;
      const name = line.bowler ?? line.line;
      const what = score === null ? `, ${line.score}, no longer counts` : ` goes from ${line.score} to ${score}`;
      const sentence = `${name}'s ${line.kind === 'absent' ? 'absent score in ' : ''}game ${line.number} of week ${week}${what}.`;
      yield { figure: 'score', name, week, was: line.score, now: score, sentence };
    }
  }
}

function byGame(lines: readonly CountedLine[]): Map<string, CountedLine[]> {
  const games = new Map<string, CountedLine[]>();
  for (const line of lines) games.set(line.game, [...(games.get(line.game) ?? []), line]);
  return games;
}

function* handicaps(before: Season, after: Season): Iterable<LeagueChange> {
  const last = lastWeekOf(after);
  const sameWeek = lastWeekOf(before) === last;
  for (const [key, then] of before.bowlers) {
    const bowler = after.bowlers.get(bowlerKey(after.state, key));
    if (!bowler) continue;
    const pairs: { week: number; was: Figures; now: Figures }[] = [];
    for (const [index, night] of then.nights.entries()) {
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
  for (const { week, matches } of before.weeks) {
    const later = after.weeks.find(each => each.week === week)?.matches ?? [];
    const byTeam = new Map(later.flatMap(match => match.teams.map(team => [team, match])));
    for (const match of matches) {
      for (const [side, team] of match.teams.entries()) {
        const name = findTeam(after.state, team) ?? team;
        const { teams = [], contests: fresh = [] } = byTeam.get(name) ?? {};
        for (const then of match.contests.filter(({ settled }) => settled)) {
          const contest = fresh.find(it => it.settled && it.number === then.number && it.position === then.position);
          const [was = null, now = null] = [then.points[side], contest?.points[teams.indexOf(name)]];
          if (was === now || (was === 0 && now === null)) continue;
          const sentence = `${name} ${outcome(now, then.worth, contest?.worth)} ${nameOf(then)} of week ${week}.`;
          yield { figure: 'contest', name, week, was, now, sentence };
        }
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
