import { count } from '../../projections/count.js';
import { hasHandicaps, isDecided, lastPlayed, type Series } from '../../projections/series/series.js';
import { formatNames, formatNumber } from '../ui/wording.js';

/** What the figure beside each name is. */
export function captionOf(series: Series): string {
  const { firstTo, winners, rankedBy, attempts, awardedIn } = series;
  if (attempts) return `Best of ${count(attempts.count, 'attempt')}`;
  if (isDecided(series)) return `${formatNames(winners)} wins the set${awardedIn ? ' by a ruling' : ''}`;
  if (firstTo !== null) return `First to ${formatNumber(firstTo)}`;
  if (rankedBy === 'wins') return 'Wins';
  return hasHandicaps(series) ? 'Series with handicap' : 'Series';
}

/** Who has won the set, if this is the game whose result should say so. */
export function setHeadline(series: Series | undefined, game: string): string | undefined {
  const isTheEnd = series && isDecided(series) && [series.awardedIn, lastPlayed(series)].includes(game);
  return isTheEnd ? captionOf(series) : undefined;
}

export function wordForGame({ attempts, rankedBy }: Series): string {
  if (attempts) return 'Attempt';
  return rankedBy === 'wins' ? 'Round' : 'Game';
}
