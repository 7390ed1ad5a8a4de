import type { VNode } from 'preact';
import type { StandingsFilter } from '../../projections/filters.js';
import type { BowlerStanding } from '../../projections/standings.js';
import { count } from '../../projections/count.js';
import { gamePath, momentPath } from '../browser/navigation.js';
import { Problem } from '../ui/states.js';
import { useLive } from '../ui/use-live.js';
import { formatDay } from '../ui/wording.js';
import { standingsFor } from './asking.js';

const gridStep = 50;
/** More games than this would be a smear of dots. */
const mostDots = 120;

export function ScoreChart({ filter }: { readonly filter: StandingsFilter & { readonly name: string } }): VNode {
  const { asOf } = filter;
  const { value, error } = useLive(following => standingsFor(filter, following), [JSON.stringify(filter)]);
  const bowler = value?.bowlers[0];
  return (
    <figure class="chart">
      {!bowler && <Problem error={error} />}
      {bowler && <Plot {...bowler} asOf={asOf} />}
    </figure>
  );
}

function Plot({ name, average, scores = [], asOf }: BowlerStanding & Pick<StandingsFilter, 'asOf'>): VNode {
  const values = scores.map(({ score }) => score);
  const low = Math.floor(values.reduce((a, b) => Math.min(a, b), average) / gridStep) * gridStep;
  const high = Math.max(low + gridStep, Math.ceil(values.reduce((a, b) => Math.max(a, b), 0) / gridStep) * gridStep);
  const x = (index: number): number => (scores.length === 1 ? 50 : (100 * index) / (scores.length - 1));
  const y = (score: number): number => (100 * (high - score)) / (high - low);
  const levels = Array.from({ length: (high - low) / gridStep + 1 }, (_, index) => low + index * gridStep);

  return (
    <>
      <figcaption class="row apart small">
        <strong class="clipped">
          {name}, {count(scores.length, 'game')}
        </strong>
        <span class="chart-key quiet">Average {average}</span>
      </figcaption>
      <div class="plot">
        {levels.map(level => (
          <span key={level} class="plot-level" style={{ top: `${y(level)}%` }} aria-hidden="true">
            {level}
          </span>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="plot-grid" d={levels.map(level => `M0 ${y(level)}h100`).join('')} />
          <path class="plot-average" d={`M0 ${y(average)}h100`} />
          <polyline class="plot-line" points={values.map((score, index) => `${x(index)},${y(score)}`).join(' ')} />
        </svg>
        {scores.length <= mostDots &&
          scores.map(({ game, date, score }, index) => (
            <a
              key={game}
              class="plot-dot"
              href={asOf === undefined ? gamePath(game) : momentPath(game, asOf)}
              title={`${score} on ${formatDay(date)}`}
              style={{ left: `${x(index)}%`, top: `${y(score)}%` }}
            />
          ))}
      </div>
      <p class="row apart quiet plot-days">
        {[scores[0], scores.at(-1)].map((game, index) => (
          <span key={index}>{game && formatDay(game.date)}</span>
        ))}
      </p>
    </>
  );
}
