import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { isDecided, type Series } from '../../projections/series/series.js';
import { throughAnyFailure } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { useLatest } from '../ui/use-latest.js';

/** The series of the game whose page this is, once that is known. */
export const InSeries = createContext<Series | undefined>(undefined);

export function useSeries(): Series | undefined {
  return useContext(InSeries);
}

/** A failure shows nothing: the game's own connection tells of it, and a screen has nobody to reload it. */
export function useWatchedSeries(game: string): Series | undefined {
  const { value } = useLatest(() => client.watchSeries(game).pipe(throughAnyFailure()), [game]);
  return value?.games.includes(game) ? value : undefined;
}

/** Whether the match after this one is open, and waits for its players. */
export function isRematchWaiting(series: Series | undefined, game: string): boolean {
  return series?.rounds[series.games.indexOf(game) + 1]?.status === 'waiting' && !isDecided(series);
}

/** A lone game shows nothing of its series, unless it is the first of a set. */
export function isWorthShowing(series: Series | undefined): series is Series {
  return series !== undefined && (series.games.length > 1 || series.firstTo !== null || series.awardedIn !== undefined);
}
