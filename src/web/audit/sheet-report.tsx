import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditReport, GameAudit } from '../../audit/report.js';
import { conclusionOf } from '../../audit/conclusion.js';
import { count } from '../../projections/count.js';
import type { SheetOptions } from '../../files/sheets/options.js';
import { bytesOf } from '../browser/file-bytes.js';
import { client } from '../browser/server.js';
import { withoutFlags } from '../sheets/without-flags.js';
import { Button } from '../ui/button.js';
import { Failed, Loading } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { useLatest } from '../ui/use-latest.js';
import { Findings } from './findings.js';
import { VerdictBanner } from './verdicts.js';

const pageSize = 100;

export function SheetReport({ file, options }: { readonly file: File; readonly options: SheetOptions }): VNode {
  const { value: report, error } = useLatest(
    async () => client.auditFile(await bytesOf(file), options),
    [file, options],
  );
  if (error) return <Failed title="This file could not be audited" error={error} />;
  return report ? <Rows {...report} /> : <Loading what="the audit" />;
}

function Rows({ games, skipped }: AuditReport): VNode {
  const [shown, setShown] = useState(pageSize);
  const remarked = games.filter(({ findings, warnings }) => findings.length + warnings.length > 0);
  const conclusion = conclusionOf({ games, skipped });

  return (
    <div class="stack">
      <section class="card">
        <VerdictBanner {...conclusion} detail={`${conclusion.counts} An audit stores nothing.`} />
      </section>
      {remarked.slice(0, shown).map((audit, index) => (
        <section key={index} class="stack tight">
          <h3>{[`Line ${audit.line}`, ...namesOn(audit)].join(' · ')}</h3>
          <Findings audit={inPageWords(audit)} />
        </section>
      ))}
      {skipped.length > 0 && (
        <details class="reading card" open={skipped.length <= 10}>
          <summary>{count(skipped.length, 'row')} with nothing to check</summary>
          {skipped.slice(0, shown).map(({ line, reason }, index) => (
            <p key={index} class="small">
              <strong>Line {line} was skipped.</strong> {withoutFlags(reason)}
            </p>
          ))}
        </details>
      )}
      <div class="card" hidden={games.length === 0}>
        <Table
          label="Every game"
          rows={games.slice(0, shown)}
          heading={['Bowler', audit => namesOn(audit).join(', ') || '–']}
          columns={[
            ['Line', ({ line }) => line],
            ['Score by replay', scoreOf],
            ['Verdict', badgeFor],
          ]}
        />
      </div>
      {Math.max(games.length, skipped.length) > shown && <Button onClick={() => setShown(shown * 4)}>Show more</Button>}
    </div>
  );
}

function inPageWords(audit: GameAudit): GameAudit {
  const findings = audit.findings.map(finding => ({ ...finding, message: withoutFlags(finding.message) }));
  return { ...audit, findings, warnings: audit.warnings.map(withoutFlags) };
}

/** An impossible row has no score, but its finding may say whose it is. */
function namesOn({ scores, findings }: GameAudit): string[] {
  return [...new Set([...Object.keys(scores), ...findings.flatMap(({ name }) => name ?? [])])];
}

function scoreOf({ scores, series }: GameAudit): string | undefined {
  const figures = Object.values(scores).join(', ');
  return series ? `${figures} (series)` : figures || undefined;
}

function badgeFor({ findings }: GameAudit): VNode {
  return findings.length > 0 ? <span class="badge bad">Failed</span> : <span class="badge good">Passed</span>;
}
