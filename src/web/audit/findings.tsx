import type { VNode } from 'preact';
import { signedBesidePresent } from '../../audit/conclusion.js';
import type { Finding, GameAudit } from '../../audit/report.js';
import { Table } from '../ui/table.js';
import { capitalised } from '../ui/wording.js';

/** The address of a revision in the replay, or of its end. */
export type MomentLink = (revision: number | undefined) => string;

interface Props {
  readonly audit: GameAudit;
  /** A row of a sheet has no replay. */
  readonly linkTo?: MomentLink | undefined;
}

/** All that an audit has to say of one history: its findings, what is not signed, its disputes and its warnings. */
export function Findings({ audit, linkTo }: Props): VNode {
  const { findings, warnings, ledger, coverage, disputes = [] } = audit;
  const signed = signedBesidePresent(audit);
  const momentOf = ({ editedRevision, revision, name }: Finding): number | undefined =>
    editedRevision ?? revision ?? ledger.findLast(entry => entry.name === name)?.revision;
  return (
    <>
      {findings.map((finding, index) => (
        <article key={index} class="finding">
          <p>
            <span class="badge bad">{capitalised(finding.check)}</span> <strong>{finding.message}</strong>{' '}
            {linkTo && (
              <a class="unprinted" href={linkTo(momentOf(finding))}>
                See it in the replay
              </a>
            )}
          </p>
          <Explanations heading={finding.check === 'score' ? 'What would explain it' : 'What differs'} of={finding} />
          {finding.detail && <p class="quiet small">{finding.detail}</p>}
        </article>
      ))}
      {coverage?.gap && (
        <p class={`notice ${coverage.vouched < coverage.events ? 'caution' : 'small'}`}>{coverage.gap}</p>
      )}
      {signed.length > 0 && (
        <div class="card">
          <Table
            label="Signed and present scores"
            rows={signed}
            heading={['Name', row => row.name]}
            columns={[
              ['Signed', row => row.signed],
              ['Now', row => (row.now === row.signed ? row.now : <strong>{row.now ?? '–'}</strong>)],
            ]}
          />
        </div>
      )}
      {disputes.map(dispute => (
        <article key={dispute.dispute} class="notice caution stack tight">
          <p>{dispute.message}</p>
          <Explanations heading="What would explain the claim" of={dispute} />
        </article>
      ))}
      {warnings.map(warning => (
        <p key={warning} class="notice caution small">
          {warning}
        </p>
      ))}
    </>
  );
}

function Explanations({
  heading,
  of,
}: {
  readonly heading: string;
  readonly of: Pick<Finding, 'explanations'>;
}): VNode | null {
  if (of.explanations.length === 0) return null;
  return (
    <>
      <p class="eyebrow">{heading}</p>
      <ul>
        {of.explanations.map((explanation, index) => (
          <li key={index}>{explanation}</li>
        ))}
      </ul>
    </>
  );
}
