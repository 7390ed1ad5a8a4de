import { formatRaceTime } from './durations.js';

export interface ListedPlayer {
  readonly name: string;
  readonly score: number;
  /** The time of whoever finished a race. */
  readonly finishedMs?: number;
  /** Nobody bowled the line. Its score is 0, or one that stands in for its balls. */
  readonly missing?: 'absent' | 'vacant';
  /** Those who bowled part of the line before `name`. */
  readonly sharedWith?: readonly string[];
  readonly team?: string;
}

/** What a list shows for one player: a score, a time, or that nobody was there. */
export function listedResult(
  { score, finishedMs, missing }: ListedPlayer,
  format: (score: number) => string = String,
): string {
  if (missing) return score > 0 ? `${missing} (${format(score)})` : missing;
  return finishedMs === undefined ? format(score) : formatRaceTime(finishedMs);
}

export function teamsOf(players: readonly ListedPlayer[]): string[] {
  return [...new Set(players.flatMap(({ team }) => team ?? []))];
}
