import { checks, type Correction, type Finding, type GameAudit, type LedgerEntry } from '../../audit/report.js';
import { signedBesidePresent, titleOf, type Conclusion, type SignedScore } from '../../audit/conclusion.js';
import { sentBy } from '../../projections/senders.js';
import { moment, paragraphs, table } from './layout.js';
import type { Style } from './style.js';

const colours = { passed: 'green', unproved: 'yellow', failed: 'red' } as const;

/** All that is known of one game. The conclusion comes last, where a long ledger cannot push it off the screen. */
export function drawAudit(
  { audit, conclusion: { verdict, headline } }: { audit: GameAudit; conclusion: Conclusion },
  style: Style,
): string[] {
  const { paint } = style;
  const verdicts = checks.flatMap(check => {
    const result = audit.checks[check];
    if (check === 'receipt' && verdict === 'unproved') return [`${check.padEnd(11)}${paint('yellow', 'unproved')}`];
    if (!result) return check === 'receipt' ? [] : [`${check.padEnd(11)}${paint('dim', 'not checked')}`];
    return [`${check.padEnd(11)}${result === 'passed' ? paint('green', 'passed') : paint('red', 'FAILED')}`];
  });
  return paragraphs(
    [paint('bold', ['Audit of', audit.kind, 'game', audit.game].filter(Boolean).join(' '))],
    ...Object.entries(audit.scores).map(([name, score]) => [
      paint('bold', `${name}: ${score}`),
      ...drawLedger(
        audit.ledger.filter(entry => entry.name === name),
        style,
      ),
    ]),
    audit.corrections.flatMap(drawCorrection),
    [paint(colours[verdict], `${headline}.`), ...verdicts],
    problems(audit, style),
  );
}

export function drawCounts({ verdict, headline, counts }: Conclusion, { paint }: Style): string[] {
  return [...(verdict === 'unproved' ? [`${headline}.`] : []), counts].map(line => paint(colours[verdict], line));
}

/** For one game among many: only what is wrong with it. */
export function drawProblems(audit: GameAudit, style: Style): string[] {
  const lines = problems(audit, style);
  if (lines.length === 0) return [];
  const place = audit.line === undefined ? titleOf(audit) : `Line ${audit.line}`;
  return [style.paint('bold', place), ...lines.map(line => `  ${line}`)];
}

function problems(audit: GameAudit, style: Style): string[] {
  const { findings, warnings, coverage, disputes = [] } = audit;
  const { paint } = style;
  return [
    ...findings.flatMap(finding => drawFinding(finding, style)),
    ...(coverage?.gap ? [paint(coverage.vouched < coverage.events ? 'yellow' : 'dim', coverage.gap)] : []),
    ...drawSignedScores(audit, style),
    ...disputes.flatMap(({ message, explanations }) => [
      `${paint('yellow', 'dispute')}: ${message}`,
      ...explanations.map(listItem),
    ]),
    ...warnings.map(warning => `${paint('yellow', 'warning')}: ${warning}`),
  ];
}

function drawFinding({ check, message, detail, explanations }: Finding, { paint }: Style): string[] {
  const details = detail === undefined ? [] : [`  ${paint('dim', detail)}`];
  return [`${paint('red', check)}: ${message}`, ...explanations.map(listItem), ...details];
}

function listItem(text: string): string {
  return `  - ${text}`;
}

function drawSignedScores(audit: GameAudit, style: Style): string[] {
  return table<SignedScore>(
    signedBesidePresent(audit),
    [
      { heading: 'Name', cell: row => row.name },
      { heading: 'Signed', cell: row => row.signed, align: 'right' },
      { heading: 'Now', cell: row => row.now, align: 'right' },
    ],
    style,
  ).map(line => `  ${line}`);
}

function drawLedger(entries: readonly LedgerEntry[], style: Style): string[] {
  return table<LedgerEntry>(
    entries,
    [
      { heading: 'Revision', cell: entry => entry.revision, align: 'right' },
      { heading: 'Points', cell: entry => entry.points, align: 'right' },
      { heading: 'Total', cell: entry => entry.total, align: 'right' },
      { heading: 'For', cell: entry => entry.text },
    ],
    style,
  ).map(line => `  ${line}`);
}

function drawCorrection(correction: Correction): string[] {
  const { name, what, frame, was, now, by, sender, actor, at, reason, revision, totalBefore, totalAfter } = correction;
  const totals = frame > 0 || totalBefore !== totalAfter ? `; total ${totalBefore} to ${totalAfter}` : '';
  return [
    `Corrected: ${what ?? `frame ${frame}`} of ${name || 'the game'}, from ${was} to ${now || 'no balls'}${totals}`,
    `  by ${by}, ${moment(at)} UTC, revision ${revision}: "${reason}"${sender ? ` [${sentBy(sender, actor)}]` : ''}`,
  ];
}
