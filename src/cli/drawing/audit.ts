import { checks, type Correction, type Finding, type GameAudit, type LedgerEntry } from '../../audit/report.js';
import { titleOf, type Conclusion } from '../../audit/conclusion.js';
import { sentBy } from '../../projections/senders.js';
import { moment, paragraphs, table } from './layout.js';
import type { Style } from './style.js';

const colours = { passed: 'green', incomplete: 'yellow', failed: 'red' } as const;

/** All that is known of one game. The conclusion comes last, where a long ledger cannot push it off the screen. */
export function drawAudit(
  { audit, conclusion: { outcome, headline } }: { audit: GameAudit; conclusion: Conclusion },
  style: Style,
): string[] {
  const { paint } = style;
  const verdicts = checks.flatMap(check => {
    const result = audit.checks[check];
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
    [paint(colours[outcome], `${headline}.`), ...verdicts],
    problems(audit, style),
  );
}

export function drawCounts({ outcome, counts }: Conclusion, { paint }: Style): string[] {
  return [paint(colours[outcome], counts)];
}

/** For one game among many: only what is wrong with it. */
export function drawProblems(audit: GameAudit, style: Style): string[] {
  const lines = problems(audit, style);
  if (lines.length === 0) return [];
  const place = audit.line === undefined ? titleOf(audit) : `Line ${audit.line}`;
  return [style.paint('bold', place), ...lines.map(line => `  ${line}`)];
}

function problems({ findings, warnings }: GameAudit, style: Style): string[] {
  return [
    ...findings.flatMap(finding => drawFinding(finding, style)),
    ...warnings.map(warning => `${style.paint('yellow', 'warning')}: ${warning}`),
  ];
}

function drawFinding({ check, message, revision, explanations }: Finding, { paint }: Style): string[] {
  const where = revision === undefined || /revision \d/i.test(message) ? '' : `, revision ${revision}`;
  return [`${paint('red', check)}${where}: ${message}`, ...explanations.map(explanation => `  - ${explanation}`)];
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
