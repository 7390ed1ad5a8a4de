import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { GameAudit, LedgerEntry } from '../../audit/report.js';
import { Origin } from '../access/origin.js';
import { Button } from '../ui/button.js';
import { Table } from '../ui/table.js';
import { capitalised, formatNumber } from '../ui/wording.js';
import type { MomentLink } from './findings.js';

const pageSize = 100;

interface Props {
  readonly audit: GameAudit;
  readonly linkTo: MomentLink;
}

/** Everyone's score as the rules give it, each opening onto the steps that make it up. */
export function Ledger({ audit: { scores, ledger }, linkTo, of }: Props & { readonly of?: string | undefined }): VNode {
  return (
    <section class="card stack tight">
      <h2>Scores by replay</h2>
      {of && <p class="quiet small">Game {of}</p>}
      {Object.entries(scores).map(([name, score]) => (
        <Account key={name} {...{ name, score, linkTo }} entries={ledger.filter(entry => entry.name === name)} />
      ))}
    </section>
  );
}

interface AccountProps {
  readonly name: string;
  readonly score: number;
  readonly entries: readonly LedgerEntry[];
  readonly linkTo: MomentLink;
}

function Account({ name, score, entries, linkTo }: AccountProps): VNode {
  const [shown, setShown] = useState(0);
  return (
    <details class="account" onToggle={event => setShown(event.currentTarget.open ? pageSize : 0)}>
      <summary>
        {name} <strong>{formatNumber(score)}</strong>
      </summary>
      <Table
        label={`How the score of ${name} came about`}
        rows={entries.slice(0, shown)}
        heading={['Step', ({ text, revision }) => <a href={linkTo(revision)}>{capitalised(text)}</a>]}
        columns={[
          ['Points', ({ points }) => formatNumber(points)],
          ['Total', ({ total }) => formatNumber(total)],
        ]}
      />
      {entries.length > shown && <Button onClick={() => setShown(shown * 2)}>Show more</Button>}
    </details>
  );
}

export function Corrections({ audit: { corrections }, linkTo }: Props): VNode | null {
  if (corrections.length === 0) return null;
  return (
    <section class="card stack tight">
      <h2>Corrections</h2>
      <ol class="records">
        {corrections.map(({ name, what, frame, was, now, revision, totalBefore, totalAfter, ...origin }) => (
          <li key={revision}>
            <p>
              <a href={linkTo(revision)}>
                {name || 'The game'}, {what ?? `frame ${frame}`}
              </a>
              : from <strong>{was || 'no balls'}</strong> to <strong>{now || 'no balls'}</strong>.
              {(frame > 0 || totalBefore !== totalAfter) && ` The score went from ${totalBefore} to ${totalAfter}.`}
            </p>
            <Origin {...origin} />
          </li>
        ))}
      </ol>
    </section>
  );
}
