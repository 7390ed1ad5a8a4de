import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isLater } from '../../history/as-of.js';
import type { Moment } from '../../projections/moments.js';
import { pathAsOf } from '../past/as-of.js';
import { BeforeAndAfter } from '../past/before-and-after.js';
import { Button } from '../ui/button.js';
import { formatMoment } from '../ui/wording.js';

const shownAtFirst = 10;

interface Props {
  readonly moments: readonly Moment[];
  readonly asOf: string | undefined;
  readonly onOpen: () => void;
}

/** What has changed the standings, the newest first. */
export function StandingsRecord({ moments, asOf, onOpen }: Props): VNode {
  const [shown, setShown] = useState(0);
  const entries = moments.filter(each => each.kind !== 'setup' && !isLater(each, asOf)).reverse();
  const toggle = (isOpen: boolean): void => {
    setShown(isOpen ? shownAtFirst : 0);
    if (isOpen) onOpen();
  };
  return (
    <details class="card standings-record unprinted" onToggle={event => toggle(event.currentTarget.open)}>
      <summary>
        <h2>Record</h2>
      </summary>
      <div class="stack">
        {entries.length === 0 && <p class="quiet">Nothing has changed the standings.</p>}
        <ol class="records">
          {entries.slice(0, shown).map(entry => (
            <li key={entry.at} class="row apart">
              <div>
                <p>{entry.sentence}</p>
                <p class="quiet small">{formatMoment(entry.at)}</p>
              </div>
              <BeforeAndAfter of={entry} pathAsOf={pathAsOf} />
            </li>
          ))}
        </ol>
        {entries.length > shown && <Button onClick={() => setShown(shown * 4)}>Show earlier ones</Button>}
      </div>
    </details>
  );
}
