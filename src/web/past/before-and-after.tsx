import type { VNode } from 'preact';
import type { Moment } from '../../projections/moments.js';
import { justBefore } from './as-of.js';

interface Props {
  readonly of: Pick<Moment, 'startedAt' | 'at' | 'sentence'>;
  readonly pathAsOf: (asOf: string, side: 'before' | 'after') => string;
}

/** Links to the tables on either side of one entry of a record. */
export function BeforeAndAfter({ of: entry, pathAsOf }: Props): VNode {
  return (
    <div class="row before-and-after unprinted" role="group" aria-label={`The tables around: ${entry.sentence}`}>
      <a class="button" href={pathAsOf(justBefore(entry), 'before')}>
        Before
      </a>
      <a class="button" href={pathAsOf(entry.at, 'after')}>
        After
      </a>
    </div>
  );
}
