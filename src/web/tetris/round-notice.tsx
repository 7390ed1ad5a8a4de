import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { hasEnded } from '../../domain/history.js';
import { hasSpareLobby, isDecided, type Series } from '../../projections/series/series.js';
import { subjectOf } from '../browser/navigation.js';
import { stored } from '../browser/stored.js';
import { browserSeats, tabSeat } from '../browser/tokens.js';
import { carryTokens } from '../series/carry.js';
import { useSeries, useWatchedSeries } from '../series/context.js';
import { goTo } from '../series/moving-on.js';
import { Button } from '../ui/button.js';
import { Problem } from '../ui/states.js';
import { useAction } from '../ui/use-action.js';
import { useCurrent } from '../ui/use-latest.js';
import { formatNames } from '../ui/wording.js';
import { takeSeat } from './seating.js';

/** The rounds of the set that this tab plays in, or else of the one that it looked at last. */
const followed = stored<readonly string[]>('sessionStorage', 'set', []);

/** On every page of a match. `isLive` is false on its replay and its audit. */
export function RoundNotice({ game, isLive }: { readonly game: string; readonly isLive: boolean }): VNode | null {
  const series = useSeries();
  const seat = useCurrent(tabSeat(game));
  useEffect(() => {
    if (!series || series.attempts || isDecided(series)) return;
    if (playerIn(series.games) !== undefined || playerIn(followed.value) === undefined) followed.next(series.games);
  }, [series?.games.length, seat]);
  return series && !(isLive && series.games.at(-1) === game) ? <Notice series={series} /> : null;
}

/** On every other page, but for a display. */
export function FollowedRoundNotice({ url }: { readonly url: URL }): VNode | null {
  const games = useCurrent(followed);
  const [first] = games;
  const isElsewhere = !games.includes(subjectOf(url).game ?? '') && !url.pathname.endsWith('/display');
  return first !== undefined && isElsewhere ? <Watching key={first} game={first} url={url} /> : null;
}

function Watching({ game, url }: { readonly game: string; readonly url: URL }): VNode | null {
  const series = useWatchedSeries(game);
  useEffect(() => {
    if (series) followed.next(isDecided(series) ? [] : series.games);
  }, [series]);
  return series && !series.games.includes(subjectOf(url).game ?? '') ? <Notice series={series} /> : null;
}

function Notice({ series }: { readonly series: Series }): VNode | null {
  const { run, busy, error } = useAction();
  const [dismissed, setDismissed] = useState<string>();
  const { games, rounds } = series;
  const [game, round] = [games.at(-1), rounds.at(-1)];
  const own = playerIn(games);
  if (game === undefined || !round || hasEnded(round.status) || series.attempts || hasSpareLobby(series)) return null;
  // Only its players need to be called back to a first round.
  if (games.length === 1 && own === undefined) return null;

  const name = games.length > 1 || series.firstTo !== null ? `Round ${games.length}` : 'Your match';
  const seated = Object.keys(round.scores);
  const waits = round.status === 'waiting';
  const player = own ?? onlyPlayerIn(games);
  const isAwaited =
    waits && player !== undefined && !seated.includes(player) && series.players.some(each => each.name === player);
  const others = seated.filter(each => each !== player);
  const ready = others.length > 0 ? ` ${formatNames(others)} ${others.length === 1 ? 'is' : 'are'} ready.` : '';
  const news = waits ? `${name} is waiting for ${isAwaited ? 'you' : 'its players'}.${ready}` : `${name} has begun.`;
  if (dismissed === news) return null;

  const enter = async (): Promise<void> => {
    await carryTokens(series, game);
    const kept = isAwaited && browserSeats(game).value.find(seat => seat.player === player);
    // The round may have begun meanwhile. Its own page then says so.
    if (kept) await takeSeat(game, kept.player, kept.token).catch(() => undefined);
    goTo(game);
  };
  return (
    <div class="round-notice notice caution unprinted">
      <p role="status">{news}</p>
      <Button look="primary" icon="play" disabled={busy} onClick={() => run(enter)}>
        {isAwaited ? 'Join' : 'Go to'} {name.toLowerCase()}
      </Button>
      <Button icon="close" look="plain" label="Not now" onClick={() => setDismissed(news)} />
      <Problem error={error} />
    </div>
  );
}

function playerIn(games: readonly string[]): string | undefined {
  return games.map(game => tabSeat(game).value).findLast(Boolean)?.player;
}

/** After its tab was closed, a browser's one seat is still its own. */
function onlyPlayerIn(games: readonly string[]): string | undefined {
  const [only, another] = new Set(games.flatMap(game => browserSeats(game).value).map(({ player }) => player));
  return another === undefined ? only : undefined;
}
