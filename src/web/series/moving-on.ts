import { useLayoutEffect } from 'preact/hooks';
import { concatMap, defer, EMPTY, first, tap, timer, type Observable } from 'rxjs';
import { hasEnded } from '../../domain/history.js';
import { hasSpareLobby, lastPlayed, type Series } from '../../projections/series/series.js';
import { address, gamePath, here, navigate, subjectOf } from '../browser/navigation.js';
import { throughAnyFailure } from '../browser/patience.js';
import { stored } from '../browser/stored.js';
import { tabSeat } from '../browser/tokens.js';
import { useLatest } from '../ui/use-latest.js';
import { carryBots, carryTokens } from './carry.js';
import { isRematchWaiting } from './context.js';

const lookMs = 200;
/** Nobody is taken away from a correction that they are typing, or from balls that the pad has yet to settle. */
const busy = 'dialog[open], [data-unsettled]';

/** The game that this tab shows, if it was the latest when it was opened. A phone may reload a tab that has slept. */
const following = stored<string | null>('sessionStorage', 'following', null);

/** The address of the link by which this tab came, as against a reload or a step back. */
let arrival =
  (performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined)?.type === 'navigate'
    ? here().pathname
    : undefined;
address.subscribe(({ pathname }) => {
  if (pathname !== arrival) arrival = undefined;
});

/** Gives this browser its tokens for a game of a series, and keeps its bots in the series' latest match. */
export function useCarrying(series: Series | undefined, game: string): void {
  const round = series?.rounds[series.games.indexOf(game)];
  const seated = round && Object.keys(round.scores).length;
  useLatest(() => (series ? patiently(() => carryTokens(series, game)) : EMPTY), [game, seated]);
  useLatest(() => (series ? patiently(() => carryBots(series)) : EMPTY), [series?.games.length]);
}

/**
 * Goes to the series' latest game if that began while the page was open, or is in play when a link is followed here.
 * Whoever turns to an earlier game on purpose stays there.
 */
export function useMovingOn(series: Series | undefined, game: string, follows: boolean): void {
  const spareLobby = series && hasSpareLobby(series) ? series.games.at(-1) : undefined;
  const end = spareLobby ? -2 : -1;
  const latest = series?.games.at(end) ?? game;
  // A look at the game's replay or audit is no turning away from it.
  useLayoutEffect(
    () => () => {
      if (subjectOf(here()).game !== game) following.next(null);
    },
    [],
  );
  useLayoutEffect(() => {
    if (series && latest === game) following.next(game);
  }, [series === undefined]);
  const round = series?.rounds.at(end);
  const isInPlay = arrival === gamePath(game) && round !== undefined && !hasEnded(round.status);
  // A player keeps the result before them until they say that they are ready, or the match goes ahead.
  const player = tabSeat(game).value?.player;
  const isSeated = player !== undefined && Object.hasOwn(round?.scores ?? {}, player);
  const isAwaited = player !== undefined && !isSeated && isRematchWaiting(series, game);
  const moves = follows && latest !== game && (following.value === game || isInPlay) && !isAwaited;

  // The link of a night that is over leads to its last result, and so does that of a lobby which nobody need enter.
  const isOver = series !== undefined && round !== undefined && hasEnded(round.status);
  const leadsOn = game === series?.games[0] || game === spareLobby;
  const last = isOver && arrival === gamePath(game) && leadsOn ? lastPlayed(series) : undefined;
  useLayoutEffect(() => {
    if (follows && last !== undefined && !moves) goTo(last);
  }, [series === undefined]);

  useLatest(() => {
    if (!series || !moves) return EMPTY;
    return patiently(() => carryTokens(series, latest)).pipe(
      concatMap(() => timer(0, lookMs).pipe(first(() => isSeated || !document.querySelector(busy)))),
      tap(() => goTo(latest)),
    );
  }, [moves, latest]);
}

/** A press and the news of it may both lead there, and must make one step in the browser's history. */
export function goTo(game: string): void {
  if (here().pathname !== gamePath(game)) navigate(gamePath(game));
}

function patiently(work: () => Promise<void>): Observable<void> {
  return defer(work).pipe(throughAnyFailure());
}
