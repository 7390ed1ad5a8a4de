import { authorAt, type Recorded } from '../domain/history.js';
import { recognise, requireKnown, type Page } from '../history/line.js';
import { sameJson } from '../io/json.js';
import { coverageOf, furthest } from './coverage.js';
import { checkDisputes } from './disputes.js';
import { tellFaults, type Reading } from './edits.js';
import { IntegrityCheck } from './integrity.js';
import { namedMembers } from './members.js';
import { checkPredecessor, type Others } from './predecessor.js';
import { checkReceiptClaims } from './receipt-check.js';
import { signerWarning, unverifiedKeysOf, type ReceiptClaim } from './receipt-claims.js';
import type { Check, Examiner, Finding, GameAudit } from './report.js';
import { newPatience, type Patience } from './restoring.js';
import { RulesCheck } from './rules.js';
import type { Described } from './wording.js';

/** A league has no examiner: its figures follow from its games, and `league.ts` checks them. */
type AuditedType = Described & Partial<Examiner>;

/** A game's canonical lines, from a store or from a file. */
export interface History {
  readonly game: string;
  readonly pages: AsyncIterable<Page> | Iterable<Page>;
  /** The games beside it, in its store or its file. */
  readonly others?: Others;
  readonly patience?: Patience;
}

/** What a history is checked against, beside the rules. */
export interface AuditClaims {
  /** Claimed scores. Names that are not in the game are passed over. */
  readonly claims?: ReadonlyMap<string, number>;
  readonly receiptClaims?: readonly ReceiptClaim[];
  /** Whether the audit was given any receipt or key, even if none is for this history. */
  readonly mustBeSigned?: boolean;
}

/** What the chain and the rules make of a history. */
interface Proof {
  readonly findings: readonly Finding[];
  /** The events before the first finding. */
  readonly sound: readonly Recorded[];
  readonly reading: Reading | undefined;
  /** The game as the rules give it, as far as they could follow, and whether that was to the end. */
  readonly rules: RulesCheck<AuditedType> | undefined;
  readonly complete: boolean;
}

export async function prove(types: readonly AuditedType[], history: History): Promise<Proof> {
  const { game, pages, patience = newPatience() } = history;
  const integrity = new IntegrityCheck(game);
  const recorded: Recorded[] = [];
  let rules: RulesCheck<AuditedType> | undefined;
  for await (const page of pages) {
    for (const line of page) {
      const whole = integrity.add(line);
      // What is unknown under a good hash comes from a newer release. Under a bad one it is only damage.
      if (!whole || (!rules && integrity.fault)) continue;
      rules ??= new RulesCheck(recognise(types, whole.first));
      for (const event of whole.events) {
        if (!integrity.fault) requireKnown(rules.rulebook, event);
        recorded.push(event);
      }
      rules.add(whole);
    }
    if (integrity.broken) break;
  }
  integrity.end();

  const reading = rules && { type: rules.rulebook, recorded, decided: rules.events, patience };
  const findings = tellFaults(reading, integrity.fault, rules?.fault);
  const sound = rules?.events.slice(0, Math.min(...findings.map(({ revision = 0 }) => revision))) ?? [];
  return { findings, sound, reading, rules, complete: rules !== undefined && !rules.stopped && !integrity.broken };
}

export async function auditHistory(
  types: readonly AuditedType[],
  history: History,
  { claims = new Map(), receiptClaims = [], mustBeSigned = receiptClaims.length > 0 }: AuditClaims = {},
): Promise<GameAudit> {
  const { game } = history;
  const proof = await prove(types, history);
  const { findings: faults, sound, rules, complete } = proof;
  const end = rules?.events.at(-1);
  const scores = Object.fromEntries(rules?.scores ?? []);
  // Half a game says nothing about a claim.
  const asked = new Map([...claims].filter(([name]) => complete && Object.hasOwn(scores, name)));
  const examined = end && rules?.rulebook.examine?.(rules.events, asked);
  const { findings: wrongScores = [], ledger = [], corrections: changes = [] } = examined ?? {};
  const corrections = changes.map(each => ({ ...each, ...authorAt(rules?.events ?? [], each.revision) }));
  const disputed = rules && complete ? checkDisputes(rules.rulebook, rules.events, corrections) : undefined;
  const signed = checkReceiptClaims(game, proof, receiptClaims);
  const link = await checkPredecessor(sound[0]?.command?.follows, history.others);
  const { members, findings: unnamed } = namedMembers(rules);

  const findings = [
    ...faults,
    ...unnamed,
    ...link.findings,
    ...signed.findings,
    ...wrongScores,
    ...(disputed?.findings ?? []),
  ];
  const checks: Partial<Record<Check, 'passed' | 'failed'>> = { integrity: 'passed' };
  if (complete) Object.assign(checks, { rules: 'passed', score: 'passed' });
  if (receiptClaims.length > 0) checks.receipt = 'passed';
  for (const { check } of findings) checks[check] = 'failed';

  // A receipt that fails matters only if the store's owner signed it, so the warning stands then too.
  const unverifiedKeys = unverifiedKeysOf(receiptClaims);
  const warnings = [...unverifiedKeys.map(signerWarning), ...link.warnings, ...(examined?.warnings ?? [])];
  if (end && !complete) warnings.push('The replay could not reach the end, so the scores stand where it stopped.');

  const isBelieved = rules && faults.length + signed.findings.length === 0;
  const coverage =
    mustBeSigned &&
    (isBelieved
      ? coverageOf(rules.rulebook, sound, signed.upheld, members.length > 0)
      : { events: (end?.revision ?? 0) + 1, vouched: 0 });
  const signedScores = signed.contradicted ?? furthest(signed.upheld.filter(claim => claim.scores))?.scores;
  const { unverifiedPredecessor } = link;
  const audit = { game, kind: rules?.rulebook.kind, checks, scores, findings, ledger, corrections, warnings };
  return {
    ...audit,
    ...(coverage && { coverage }),
    ...(signedScores && !sameJson(signedScores, scores) && { signedScores }),
    ...(disputed?.disputes.length && { disputes: disputed.disputes }),
    ...(members.length > 0 && { members }),
    ...(unverifiedKeys.length > 0 && { unverifiedKeys }),
    ...(unverifiedPredecessor && { unverifiedPredecessor }),
  };
}
