import type { Rulebook } from '../commands/rulebook.js';
import { authorAt, type Recorded } from '../domain/history.js';
import { recognise, requireKnown, type Page } from '../history/line.js';
import { IntegrityCheck } from './integrity.js';
import { checkPredecessor, type Others } from './predecessor.js';
import { checkReceiptClaims, signerWarning, unverifiedKeysOf, type ReceiptClaim } from './receipt-check.js';
import type { Check, Examiner, Finding, GameAudit } from './report.js';
import { RulesCheck } from './rules.js';

/** A league has no examiner: its figures follow from its games, and `league.ts` checks them. */
type AuditedType = Rulebook & Partial<Examiner>;

/** A game's canonical lines, from a store or from a file. */
export interface History {
  readonly game: string;
  readonly pages: AsyncIterable<Page> | Iterable<Page>;
  /** The games beside it, in its store or its file. */
  readonly others?: Others;
}

/** What a history is checked against, beside the rules. */
export interface AuditClaims {
  /** Claimed scores. Names that are not in the game are passed over. */
  readonly claims?: ReadonlyMap<string, number>;
  readonly receiptClaims?: readonly ReceiptClaim[];
}

/** What the chain and the rules make of a history. */
interface Proof {
  readonly findings: readonly Finding[];
  /** The events before the first finding. */
  readonly sound: readonly Recorded[];
  /** The game as the rules give it, as far as they could follow, and whether that was to the end. */
  readonly rules: RulesCheck<AuditedType> | undefined;
  readonly complete: boolean;
}

export async function prove(types: readonly AuditedType[], { game, pages }: History): Promise<Proof> {
  const integrity = new IntegrityCheck(game);
  let rules: RulesCheck<AuditedType> | undefined;
  for await (const page of pages) {
    for (const line of page) {
      const whole = integrity.add(line);
      // What is unknown under a good hash comes from a newer release. Under a bad one it is only damage.
      if (!whole || (!rules && integrity.finding)) continue;
      rules ??= new RulesCheck(recognise(types, whole.first));
      if (!integrity.finding) for (const event of whole.events) requireKnown(rules.rulebook, event);
      rules.add(whole);
    }
    if (integrity.broken) break;
  }
  integrity.end();

  const findings = [integrity.finding, rules?.finding].filter(finding => finding !== undefined);
  const sound = rules?.events.slice(0, Math.min(...findings.map(({ revision = 0 }) => revision))) ?? [];
  return { findings, sound, rules, complete: rules !== undefined && !rules.stopped && !integrity.broken };
}

export async function auditHistory(
  types: readonly AuditedType[],
  history: History,
  { claims = new Map(), receiptClaims = [] }: AuditClaims = {},
): Promise<GameAudit> {
  const { findings: faults, sound, rules, complete } = await prove(types, history);
  const end = rules?.events.at(-1);
  const scores = Object.fromEntries(rules?.scores ?? []);
  // Half a game says nothing about a claim.
  const asked = new Map([...claims].filter(([name]) => complete && Object.hasOwn(scores, name)));
  const examined = end && rules?.rulebook.examine?.(rules.events, asked);
  const { findings: wrongScores = [], ledger = [], corrections: changes = [] } = examined ?? {};
  const corrections = changes.map(each => ({ ...each, ...authorAt(rules?.events ?? [], each.revision) }));
  const brokenReceipts = checkReceiptClaims(rules?.rulebook, history.game, sound, receiptClaims);

  const link = await checkPredecessor(sound[0]?.command?.follows, history.others);

  const findings = [...faults, ...link.findings, ...wrongScores, ...brokenReceipts];
  const checks: Partial<Record<Check, 'passed' | 'failed'>> = { integrity: 'passed' };
  if (complete) Object.assign(checks, { rules: 'passed', score: 'passed' });
  if (receiptClaims.length > 0) checks.receipt = 'passed';
  for (const { check } of findings) checks[check] = 'failed';

  // A receipt that fails matters only if the store's owner signed it, so the warning stands then too.
  const unverifiedKeys = unverifiedKeysOf(receiptClaims);
  const warnings = [...unverifiedKeys.map(signerWarning), ...link.warnings, ...(examined?.warnings ?? [])];
  if (end && !complete) warnings.push(`The replay could not go past revision ${end.revision}. Scores stand there.`);
  const { game } = history;
  const audit = { game, kind: rules?.rulebook.kind, checks, scores, findings, ledger, corrections, warnings };
  const { unverifiedPredecessor } = link;
  return {
    ...audit,
    ...(unverifiedKeys.length > 0 && { unverifiedKeys }),
    ...(unverifiedPredecessor && { unverifiedPredecessor }),
  };
}
