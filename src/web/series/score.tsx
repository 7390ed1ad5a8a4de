import type { VNode } from 'preact';
import { isDecided, type Series } from '../../projections/series/series.js';
import { bestAttempt } from '../../projections/series/wording.js';
import { classes } from '../ui/button.js';
import { formatNumber } from '../ui/wording.js';
import { captionOf } from './wording.js';

/** The running totals, or the set score, in one line. */
export function SeriesScore({ series }: { readonly series: Series }): VNode {
  return (
    <section class={classes('series-score', isDecided(series) && 'decided')} aria-label="Series score">
      <h2>{captionOf(series)}</h2>
      <ul>
        {series.players.map(player => (
          <li key={player.name}>
            <span class="clipped">{player.name}</span>{' '}
            <strong>
              {series.attempts
                ? (bestAttempt(series.attempts, formatNumber) ?? '–')
                : formatNumber(player[series.rankedBy])}
            </strong>
          </li>
        ))}
      </ul>
    </section>
  );
}
