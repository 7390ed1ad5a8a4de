import { bowlingExaminer } from '../../audit/bowling.js';
import { isSkipped, type Finding, type GameAudit, type Skipped } from '../../audit/report.js';
import { name as nameSchema } from '../../commands/fields.js';
import { bowling } from '../../domain/bowling/decider.js';
import { formatVersion } from '../../domain/history.js';
import type { Input } from '../../io/source.js';
import { commandsOf, play } from './commands.js';
import type { SheetOptions } from './options.js';
import { attempt } from './reading/fault.js';
import type { Impossible, SheetGame } from './reading/game.js';
import type { Night } from './reading/recap.js';
import { openSheet } from './reading/sheet.js';

type Claims = ReadonlyMap<string, number>;

const blank = { kind: 'bowling', scores: {}, ledger: [], corrections: [] };

/** Plays each row as the commands that an import would send, and examines the events that they cause. */
export async function* auditSheet(
  input: Input,
  claims: Claims,
  options?: SheetOptions,
): AsyncIterable<GameAudit | Skipped> {
  for await (const row of (await openSheet(input, options)).rows()) {
    if (isSkipped(row)) yield row;
    else yield* 'fault' in row ? [impossible(row)] : auditRow(row, claims);
  }
}

function auditRow(row: SheetGame, claims: Claims): (GameAudit | Skipped)[] {
  const { line, bowler, frames, written, night } = row;
  // The games of a recap's row share its warnings.
  const warnings = night?.ends === false ? [] : row.warnings;
  const played = attempt(() => play(commandsOf(row)));
  if ('message' in played) return [impossible({ line, name: bowler.name, fault: played, warnings })];

  const scores = bowling.scores(played.state);
  const ownClaims = new Map([...claims].filter(([name]) => scores.has(name)));
  if (frames.length === 0 && ownClaims.size === 0 && !row.findings) {
    if (night && !night.ends) return [];
    const what = night
      ? 'scores, but no sums that can be worked out,'
      : written
        ? `a total of ${written.total}`
        : 'no total';
    const reason = `${bowler.name} has ${what} and no balls, so there is nothing to check.`;
    return [{ line, reason: [reason, ...warnings].join(' ') }];
  }

  const recorded = played.events.map(
    (event, revision) => ({ v: formatVersion, game: '', revision, at: '', hash: '', ...event }) as const,
  );
  const examined = bowlingExaminer.examine(recorded, ownClaims);
  // A sheet has lines and frames, but no revisions.
  const findings = examined.findings.map(({ revision: _, ...finding }) => finding);
  const ledger = examined.ledger.map(({ revision: _, ...entry }) => entry);
  const outcome: 'failed' | 'passed' = findings.length > 0 ? 'failed' : 'passed';
  const checks = { rules: 'passed', ...((written || ownClaims.size > 0) && { score: outcome }) } as const;
  const audit = { line, ...blank, checks, scores: Object.fromEntries(scores), findings, ledger };
  const sums = night && row.findings?.length ? [auditSums(row, night, row.findings)] : [];
  return [{ ...audit, warnings: sums.length > 0 ? [] : warnings }, ...sums];
}

/** A wrong sum is a fault of the whole row, and of none of its games. */
function auditSums(
  { line, bowler: { name }, warnings }: SheetGame,
  night: Night,
  findings: readonly Finding[],
): GameAudit {
  let total = 0;
  const ledger = night.scores.map(({ pins }, index) => {
    total += pins;
    return { name, text: `game ${index + 1}`, points: pins, total };
  });
  const checks = { rules: 'passed', score: 'failed' } as const;
  return {
    line,
    ...blank,
    series: true,
    checks,
    scores: Object.fromEntries([[name, total]]),
    findings,
    ledger,
    warnings,
  };
}

function impossible({ line, name, fault, warnings }: Impossible): GameAudit {
  const { illegible: _, ...told } = fault;
  const finding = { check: 'rules', name: nameSchema.safeParse(name).data, ...told, explanations: [] } as const;
  return { line, ...blank, checks: { rules: 'failed' }, findings: [finding], warnings };
}
