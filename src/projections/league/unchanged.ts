// Which weeks need not be counted again. States and records are immutable, so the same object has the same content.
import { type LeagueState, type Week } from '../../domain/league/state.js';
import type { GameRecords } from './game-record.js';
import type { Season, SeasonWeek } from './season.js';

/** Any other field of the state, a new one included, may bear on every week. */
const harmless = new Set<string>(['weeks', 'spellings', 'released', 'adjustments'] satisfies (keyof LeagueState)[]);

export function weeksInOrder({ weeks }: LeagueState): [number, Week][] {
  return [...weeks].sort(([a], [b]) => a - b);
}

/** The first weeks of a season that another state and other games leave as they are. */
export function unchangedWeeks(earlier: Season, state: LeagueState, games: GameRecords): SeasonWeek[] {
  const fields = Object.keys(state) as (keyof LeagueState)[];
  if (fields.some(field => !harmless.has(field) && state[field] !== earlier.state[field])) return [];
  // A newcomer adds a spelling, which matters only to someone who has bowled under that name already.
  for (const [key, { name }] of earlier.bowlers) if ((state.spellings.get(key) ?? name) !== name) return [];

  function isUnchanged([number, now]: [number, Week], index: number): boolean {
    const then = earlier.weeks[index]?.week === number ? earlier.state.weeks.get(number) : undefined;
    // A round that is waiting is paired by the standings and the adjustments, and takes its lanes from other weeks.
    if (!then || now.waiting || (Object.keys(now) as (keyof Week)[]).some(field => now[field] !== then[field]))
      return false;
    for (const game of now.games.keys()) if (games.get(game) !== earlier.games.get(game)) return false;
    return true;
  }
  const weeks = weeksInOrder(state);
  const firstChanged = weeks.findIndex((week, index) => !isUnchanged(week, index));
  return earlier.weeks.slice(0, firstChanged < 0 ? weeks.length : firstChanged);
}
