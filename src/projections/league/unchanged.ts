// Which weeks and matches need not be counted again. States and records are immutable, so the same object has the same content.
import { weekOf, type LeagueState, type Week } from '../../domain/league/state.js';
import type { GameRecords } from './game-record.js';
import { differingKeys } from './patched-map.js';
import type { Season, SeasonWeek } from './season.js';
import type { CountedLine, MatchResult } from './view.js';

/** Any other field of the state, a new one included, may bear on every week. */
const harmless = new Set<string>(['weeks', 'spellings', 'released', 'adjustments'] satisfies (keyof LeagueState)[]);

export function weeksInOrder({ weeks }: LeagueState): [number, Week][] {
  return [...weeks].sort(([a], [b]) => a - b);
}

/** By number, the weeks of a season that have the same schedule and games under another state and other games. */
export function unchangedWeeks(earlier: Season, state: LeagueState, games: GameRecords): Map<number, SeasonWeek> {
  const fields = Object.keys(state) as (keyof LeagueState)[];
  if (fields.some(field => !harmless.has(field) && state[field] !== earlier.state[field])) return new Map();
  const differing = differingKeys(games, earlier.games);

  function isUnchanged({ week }: SeasonWeek): boolean {
    const [then, now] = [weekOf(earlier.state, week), weekOf(state, week)];
    // A round that is waiting is paired by the standings and the adjustments, and takes its lanes from other weeks.
    if (now.waiting || (Object.keys(now) as (keyof Week)[]).some(field => now[field] !== then[field])) return false;
    if (differing) return !differing.some(game => now.games.has(game));
    for (const game of now.games.keys()) if (games.get(game) !== earlier.games.get(game)) return false;
    return true;
  }
  return new Map(earlier.weeks.filter(isUnchanged).map(each => [each.week, each]));
}

/** A week's earlier results, if it still has the same matches under the same rules. Only their lines may differ. */
export function earlierResults(earlier: Season, state: LeagueState, week: number): readonly MatchResult[] {
  const [then, now] = [weekOf(earlier.state, week), weekOf(state, week)];
  const sameRules = state.rules === earlier.state.rules && state.ruleChanges === earlier.state.ruleChanges;
  if (!sameRules || then.matches !== now.matches || then.round !== now.round || then.waiting || now.waiting) return [];
  return earlier.weeks.find(each => each.week === week)?.matches ?? [];
}

/** Whether a team's lines, by game of the night, say just what they did. */
export function sameLines(then: readonly CountedLine[], now: readonly (readonly CountedLine[])[]): boolean {
  let index = 0;
  for (const game of now) for (const line of game) if (!sameLine(then[index++], line)) return false;
  return index === then.length;
}

function sameLine(then: CountedLine | undefined, now: CountedLine): boolean {
  if (then === now) return true;
  // `forfeited` is the one field that a line may lack.
  if (!then || then.forfeited !== now.forfeited) return false;
  let field: keyof CountedLine;
  for (field in now) if (then[field] !== now[field]) return false;
  return true;
}
