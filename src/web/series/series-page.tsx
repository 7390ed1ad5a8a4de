import type { ComponentChildren, VNode } from 'preact';
import { InSeries, useWatchedSeries } from './context.js';
import { useCarrying, useMovingOn } from './moving-on.js';

interface Props {
  readonly game: string;
  /** Whether the page goes along to the next game, as a replay or an audit does not. */
  readonly follows: boolean;
  readonly children: ComponentChildren;
}

/** Puts a game's page in its series. */
export function SeriesPage({ game, follows, children }: Props): VNode {
  const series = useWatchedSeries(game);
  useCarrying(series, game);
  useMovingOn(series, game, follows);
  return <InSeries value={series}>{children}</InSeries>;
}
