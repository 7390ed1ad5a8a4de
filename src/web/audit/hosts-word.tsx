import type { VNode } from 'preact';
import { conclusionOf } from '../../audit/conclusion.js';
import type { AuditReport, GameAudit } from '../../audit/report.js';
import { isVerifier } from '../browser/inline-worker.js';
import { useLatest } from '../ui/use-latest.js';
import { Findings } from './findings.js';
import { Ledger } from './ledger.js';
import type { Auditing, Question } from './use-audit.js';

type HostsReport = AuditReport | Error;

/** The server's own report, which is asked for only where this browser lacks a game's rules. */
export function useHostsReport(
  { report, asked }: Auditing,
  ask: (question: Question) => Promise<AuditReport>,
): HostsReport | undefined {
  const isNeeded = !isVerifier && report?.games.some(({ lacksRules }) => lacksRules);
  const { value } = useLatest(async () => {
    return isNeeded ? ask(asked).catch((error: Error) => error) : undefined;
  }, [report]);
  return value;
}

export function auditIn(report: HostsReport | undefined, game: string): GameAudit | undefined {
  return report instanceof Error ? undefined : report?.games.find(audit => audit.game === game);
}

interface Props {
  readonly report: HostsReport;
  readonly game: string;
  readonly linkTo: (game: string, revision: number | undefined) => string;
}

/** It stands apart from the verdict, which it never changes. */
export function HostsWord({ report, game, linkTo }: Props): VNode {
  const audit = auditIn(report, game);
  return (
    <section class="hosts-word stack tight" aria-label="The server’s word">
      <h2>The server’s word</h2>
      <p>
        {report instanceof Error
          ? `The server gave no audit either. ${report.message}`
          : `The host’s own audit, which this browser cannot repeat, says: “${conclusionOf(report).headline}.”`}
      </p>
      {audit && <Findings audit={audit} />}
      {audit && <Ledger audit={audit} linkTo={revision => linkTo(game, revision)} />}
    </section>
  );
}
