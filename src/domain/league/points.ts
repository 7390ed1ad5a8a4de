import type { LeagueRules } from './settings.js';

/** The higher total takes the points, and a tie splits them. */
export function headToHead(worth: number, first: number, second: number): [number, number] {
  return first === second ? [worth / 2, worth / 2] : first > second ? [worth, 0] : [0, worth];
}

/** With nobody to beat, the points are earned by reaching a target. Those that are not go to nobody. */
export function againstTarget(worth: number, total: number, target: number): number {
  return total >= target ? worth : 0;
}

/** What one line adds to that target. Both the target and the total include the handicap, so it cancels out. */
export function targetOf(rules: LeagueRules, line: { average: number | null; handicap: number }): number {
  return Math.max(0, (line.average ?? rules.vacancyScore) - rules.byePenalty) + line.handicap;
}

/** Points rank teams, and then pins with handicap. */
export function byStanding(a: Standing, b: Standing): number {
  return b.points - a.points || b.pinsWithHandicap - a.pinsWithHandicap;
}

interface Standing {
  readonly points: number;
  readonly pinsWithHandicap: number;
}
