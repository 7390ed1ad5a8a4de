import type { Round } from '../series/round.js';
import type { TetrisView } from './view.js';

export function tetrisRound(view: TetrisView): Round {
  const { players, firstTo, lineGoal, rulings } = view;
  const leaders = leadersOf(view);
  return {
    begun: view.status === 'over' || wasStarted(view),
    entrants: entrantsOf(view),
    lines: players.map(({ name, score, finishedMs, caveats }) => ({
      name,
      score,
      scoreWithHandicap: score,
      ...(finishedMs !== null && { finishedMs }),
      ranksApart: caveats.length > 0,
    })),
    winners: leaders.length === 1 ? leaders : [],
    firstTo,
    setAward: rulings.set,
    isAttempt: isSolo(view),
    isRace: lineGoal !== null,
  };
}

/** Whether a match is one person's attempt at a time or a score. */
export function isSolo({ seats, firstTo }: TetrisView): boolean {
  return seats === 1 && firstTo === null;
}

/** Stones are dealt at the start, and a player keeps those that waited. */
export function wasStarted({ players }: TetrisView): boolean {
  return players.some(({ next }) => next.length > 0);
}

/** Who came first against someone, or by a ruling. Several have drawn, and to play alone beats nobody. */
export function leadersOf({ players, winners, rulings }: TetrisView): readonly string[] {
  return players.length > 1 || rulings.round ? winners : [];
}

/**
 * Who is in the set after this match. To miss it, leave it or be removed from play costs only this round. Whoever
 * declines their seat, or is removed from the lobby, is out.
 */
export function entrantsOf({ invited, players, absent }: TetrisView): string[] {
  const entrants = [...players.map(({ name }) => name), ...absent];
  return [...new Set([...invited.filter(name => entrants.includes(name)), ...entrants])];
}
