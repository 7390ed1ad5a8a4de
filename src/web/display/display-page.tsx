import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { defer } from 'rxjs';
import type { GameView } from '../../projections/projection.js';
import { isDecided, lastPlayed, type Series } from '../../projections/series/series.js';
import { gamePath, useTitle } from '../browser/navigation.js';
import { throughAnyFailure } from '../browser/patience.js';
import { client } from '../browser/server.js';
import { Reconnecting } from '../game/game-header.js';
import { isHidden } from '../game/hiding.js';
import { Presenting, useHeading, usePresenter } from '../game/presenter.js';
import { useFollowed } from '../game/use-followed.js';
import { useKeeping } from '../game/use-keeping.js';
import { presenterOf } from '../kinds/kinds.js';
import { isWorthShowing, useWatchedSeries } from '../series/context.js';
import { SeriesScore } from '../series/score.js';
import { setHeadline } from '../series/wording.js';
import { Button, classes } from '../ui/button.js';
import { Icon } from '../ui/icon.js';
import { Problem } from '../ui/states.js';
import { useLatest } from '../ui/use-latest.js';

interface Props {
  /** Any game of the series to show. */
  readonly game: string | undefined;
  readonly transparent: boolean;
  /** What shows until there is a game. */
  readonly children?: ComponentChildren;
}

/** The latest game of a series alone, for a screen above a lane or, with no background, for a stream overlay. */
export function DisplayPage({ game, transparent, children }: Props): VNode {
  useLayoutEffect(() => {
    document.documentElement.dataset.display = transparent ? 'transparent' : 'solid';
    return () => {
      delete document.documentElement.dataset.display;
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, [transparent]);
  return game === undefined ? <div class="display">{children}</div> : <Latest game={game} transparent={transparent} />;
}

function Latest({ game, transparent }: { readonly game: string; readonly transparent: boolean }): VNode | null {
  const series = useWatchedSeries(game);
  // The last result stays until the next game has something to show. A lobby has, though not on an overlay.
  const showsLobby = !transparent && series?.rounds.at(-1)?.status === 'waiting' && !isDecided(series);
  const latest = (series && !showsLobby && lastPlayed(series)) || (series?.games.at(-1) ?? game);
  const first = useLatest(() => defer(() => client.view(latest)).pipe(throughAnyFailure()), [latest]).value;
  if (!first) return null;
  return (
    <Presenting value={presenterOf(first.kind)}>
      <Screen key={first.game} first={first} series={series} transparent={transparent} />
    </Presenting>
  );
}

interface ScreenProps {
  readonly first: GameView;
  readonly series: Series | undefined;
  readonly transparent: boolean;
}

function Screen({ first, series, transparent }: ScreenProps): VNode {
  const { view, connection, error } = useFollowed(first);
  const presenter = usePresenter();
  const counted = presenter.useAsCounted?.(view) ?? view;
  const { title, particulars } = useHeading(view);
  const Board = (view.status === 'waiting' && !transparent && presenter.Waiting) || presenter.Board;
  useTitle(title);
  useKeeping(view, connection);
  if (isHidden(error)) return <div class="display" />;

  const result = (): string => setHeadline(series, view.game) ?? presenter.headline(counted);
  const ending = view.status === 'over' ? result() : view.status === 'abandoned' && 'Abandoned';
  const toggleFullScreen = (): void =>
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

  return (
    <div class="display" style={{ '--people': Math.max(1, presenter.names(view).length) }}>
      <header class={classes(transparent && 'unseen')}>
        <h1 class="clipped">{title}</h1>
        <p role="status">{ending ? <strong>{ending}</strong> : particulars}</p>
      </header>
      <Board view={counted} />
      {isWorthShowing(series) && (
        <footer class="series-footer screen">
          <SeriesScore series={series} />
        </footer>
      )}
      <Reconnecting connection={connection} />
      <Problem error={error} />
      <div class="display-tools row">
        <a class="button" href={gamePath(view.game)}>
          <Icon name="back" /> Leave the display
        </a>
        {document.fullscreenEnabled && (
          <Button icon="display" onClick={toggleFullScreen}>
            Full screen
          </Button>
        )}
      </div>
    </div>
  );
}
