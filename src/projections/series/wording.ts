// A series' figures as the page and the terminal both write them.
import { formatRaceTime } from '../durations.js';
import { scoreIn, type Attempts, type Series, type SeriesRound } from './series.js';

type Format = (score: number) => string;

export function isRace({ rounds }: Series): boolean {
  return rounds.some(({ times }) => times);
}

/** A player's score in one game, or in a race their time. */
export function resultIn(round: SeriesRound, name: string, format: Format = String): string | undefined {
  const score = scoreIn(round, name);
  if (score === undefined) return undefined;
  if (!round.times) return format(score);
  const ms = Object.hasOwn(round.times, name) ? round.times[name] : undefined;
  if (ms !== undefined) return formatRaceTime(ms);
  return round.status === 'over' ? 'unfinished' : undefined;
}

export function bestAttempt({ by, best }: Attempts, format: Format = String): string | undefined {
  if (best === null) return undefined;
  return by === 'time' ? formatRaceTime(best) : format(best);
}
