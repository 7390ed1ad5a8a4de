import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { remarksOn, type ImportReport } from '../../files/import-report.js';
import { Button } from '../ui/button.js';
import { withoutFlags } from './without-flags.js';

/** What an import did, or would do, with every warning and skipped row. */
export function ImportOutcome({
  report: { ok, games, skipped },
  preview,
}: {
  readonly report: ImportReport;
  readonly preview?: boolean;
}): VNode {
  const [shown, setShown] = useState(100);
  const outcomes = [...new Set(games.map(({ outcome }) => outcome))];
  const counts = outcomes.map(
    outcome => `${games.filter(game => game.outcome === outcome).length} ${preview ? 'would be ' : ''}${outcome}`,
  );
  const remarks = [...new Set([...games, ...skipped].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)).flatMap(remarksOn))];
  return (
    <>
      <p class={`notice ${ok && remarks.length === 0 ? 'good' : 'caution'}`} role="status">
        {preview ? 'Nothing is stored yet' : 'Games'}: {counts.join(', ') || 'none'}.
      </p>
      {remarks.length > 0 && (
        <div class="remarks stack tight small" role="region" aria-label="Warnings" tabIndex={0}>
          {remarks.slice(0, shown).map(remark => (
            <p key={remark}>{withoutFlags(remark)}</p>
          ))}
          {remarks.length > shown && <Button onClick={() => setShown(shown * 4)}>Show more</Button>}
        </div>
      )}
    </>
  );
}
