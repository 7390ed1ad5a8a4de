import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { gamePath } from '../browser/navigation.js';
import { isWorthShowing, useSeries } from './context.js';
import { SeriesScore } from './score.js';
import { wordForGame } from './wording.js';

/** Under a game's title: a link to each game of its series, and the score so far. */
export function SeriesBar({ game, tab }: { readonly game: string; readonly tab?: 'replay' | 'audit' }): VNode | null {
  const series = useSeries();
  const links = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const current = links.current?.querySelector<HTMLElement>('[aria-current]');
    if (current) links.current?.scrollTo({ left: current.offsetLeft - current.offsetWidth * 1.5 });
  }, [series === undefined]);
  if (!isWorthShowing(series)) return null;

  return (
    <div class="series-bar">
      <nav ref={links} aria-label="Games of the series" class="unprinted">
        {series.games.map((each, index) => (
          <a key={each} href={gamePath(each, tab)} aria-current={each === game ? 'page' : undefined}>
            {wordForGame(series)} {index + 1}
          </a>
        ))}
      </nav>
      <SeriesScore series={series} />
    </div>
  );
}
