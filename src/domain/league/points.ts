import type { LeagueRules } from './settings.js';

/** What became of a point, for one team. It is unearned if nobody took it, unless the team forfeited it. */
export type Outcome = 'won' | 'tied' | 'lost' | 'unearned';

/** One team's part in a contest for a point. */
export interface Contender {
  /** It forfeited every game that the point is for. */
  readonly forfeited: boolean;
  /** It did so only after the other team had bowled against it. */
  readonly afterwards: boolean;
  /** Somebody really bowled for it. */
  readonly present: boolean;
  /** Nobody did, but it has an absent bowler's score or a vacancy's. That can be beaten, and cannot win. */
  readonly blind: boolean;
  /** With handicap. */
  readonly total: number;
  /** What it must reach if there is nobody to beat. */
  readonly target: number;
}

/** The higher total takes a point, and a tie splits it. With nobody to beat, it is earned by reaching the target. */
export function outcomeOf(own: Contender, other: Contender | undefined): Outcome {
  if (own.forfeited) return 'lost';
  if (!own.present) return other?.present && outcomeOf(other, own) === 'won' ? 'lost' : 'unearned';
  if (other?.afterwards) return 'won';
  if (other?.blind && own.total > other.total) return 'won';
  if (!other?.present) return own.total >= own.target ? 'won' : 'unearned';
  if (own.total === other.total) return 'tied';
  return own.total > other.total ? 'won' : 'lost';
}

export function shareOf(worth: number, outcome: Outcome): Record<'won' | 'lost' | 'unearned', number> {
  if (outcome === 'tied') return { won: worth / 2, lost: worth / 2, unearned: 0 };
  const share = { won: 0, lost: 0, unearned: 0 };
  share[outcome] = worth;
  return share;
}

/** What one line adds to that target. Both the target and the total include the handicap, so it cancels out. */
export function targetOf(rules: LeagueRules, line: { average: number | null; handicap: number }): number {
  return Math.max(0, (line.average ?? rules.vacancyScore) - rules.byePenalty) + line.handicap;
}
