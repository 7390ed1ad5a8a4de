import type { PersonalBest, PlayerStanding } from './standings.js';

export type NamedBest = PersonalBest & { readonly name: string };

/** A leaderboard for each mode, the one with the most players first, and those that rank apart last. */
export function bestsByMode(players: readonly PlayerStanding[]): [mode: string, bests: NamedBest[]][] {
  const boards = new Map<string, NamedBest[]>();
  for (const { name, bests } of players) {
    for (const best of bests) {
      const board = boards.get(best.mode) ?? [];
      board.push({ ...best, name });
      boards.set(best.mode, board);
    }
  }
  for (const board of boards.values()) {
    // Within one mode, either all have a time and the lowest leads, or none has and the highest score leads.
    board.sort((a, b) => (a.finishedMs ?? -a.score) - (b.finishedMs ?? -b.score));
  }
  const apart = ([best]: readonly NamedBest[]): number => (best?.apart ? 1 : 0);
  return [...boards].sort(
    ([one, a], [other, b]) => apart(a) - apart(b) || b.length - a.length || (one < other ? -1 : 1),
  );
}
