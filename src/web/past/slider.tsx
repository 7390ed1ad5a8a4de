import type { VNode } from 'preact';
import { markKinds, type Mark, type MarkKind } from './marks.js';

const legend: Readonly<Record<MarkKind, string>> = {
  scores: 'Scores',
  strike: 'Strike',
  clear: 'Clear',
  'top-out': 'Top out',
  connection: 'Connection',
  correction: 'Correction',
  dispute: 'Dispute',
};

interface Props {
  /** From 0 to `last`. */
  readonly position: number;
  readonly last: number;
  /** The position, for a screen reader. */
  readonly inWords: string;
  readonly marks: readonly Mark[];
  readonly onSeek: (position: number) => void;
}

/** What is dragged in a timeline, under its marks. */
export function Slider({ position, last, inWords, marks, onSeek }: Props): VNode {
  const share = (at: number): string => `${(100 * at) / (last || 1)}%`;
  return (
    <div class="slider">
      <div class="timeline-marks" aria-hidden="true">
        {marks.map(mark => (
          <span
            key={mark.position}
            class={`mark ${mark.kind}`}
            style={{ left: share(mark.position) }}
            title={legend[mark.kind]}
            onClick={() => onSeek(mark.position)}
          />
        ))}
      </div>
      <input
        type="range"
        aria-label="Timeline"
        aria-valuetext={inWords}
        disabled={last === 0}
        min={0}
        max={last}
        value={position}
        style={{ '--done': share(position) }}
        onInput={event => onSeek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

export function Legend({ marks }: Pick<Props, 'marks'>): VNode {
  return (
    <ul class="legend" aria-label="Marks">
      {markKinds
        .filter(kind => marks.some(mark => mark.kind === kind))
        .map(kind => (
          <li key={kind}>
            <span class={`mark ${kind}`} /> {legend[kind]}
          </li>
        ))}
    </ul>
  );
}
