import { refuse, type Refusal } from '../decider.js';
import { bowlerKey, bowlerName, matchOf, weekOf, type LeagueState, type Week } from './state.js';

export interface Appearance {
  readonly bowler: string;
  readonly team: string | null;
  readonly number: number;
}

/** What cannot have happened in one week. To bowl for two teams in different matches is no clash. */
export function* clashesIn(
  number: number,
  week: Pick<Week, 'matches'>,
  appearances: Iterable<Appearance>,
): Iterable<Refusal> {
  const earlier = new Map<string, Appearance[]>();
  for (const appearance of appearances) {
    const { bowler, team } = appearance;
    const own = earlier.get(bowler) ?? [];
    const across = own.find(
      each => each.team !== team && each.team !== null && matchOf(week, team)?.teams.includes(each.team),
    );
    if (across) {
      const message = `${bowler} is on both sides of ${across.team} against ${team} in week ${number}.`;
      yield refuse('league.both-sides', message);
    } else if (own.some(each => each.team === team && each.number === appearance.number)) {
      const game = `game ${appearance.number} of week ${number}${team === null ? '' : ` for ${team}`}`;
      yield refuse('league.bowled-twice', `${bowler} has two scores in ${game}. Only one of them can count.`);
    }
    earlier.set(bowler, [...own, appearance]);
  }
}

/** The first clash in a week, perhaps only for the bowler with the key `only`. */
export function clashIn(state: LeagueState, number: number, only?: string): Refusal | undefined {
  const week = weekOf(state, number);
  const appearances = [...week.games.values()].flatMap(placement =>
    placement.lines
      .filter(({ name, vacant }) => !vacant && (only === undefined || bowlerKey(state, name) === only))
      .map(({ name, team }) => ({ bowler: bowlerName(state, name), team, number: placement.number })),
  );
  const [clash] = clashesIn(number, week, appearances);
  return clash;
}

/** The same in any week, perhaps only for the bowler with this key. */
export function anyClash(state: LeagueState, only?: string): Refusal | undefined {
  return [...state.weeks.keys()].map(number => clashIn(state, number, only)).find(clash => clash !== undefined);
}

export function pairedTwice(team: string, week: number, how = ''): Refusal {
  return refuse('league.paired-twice', `${team} is paired twice in week ${week}${how && `: ${how}`}.`);
}
