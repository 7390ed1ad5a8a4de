import type { KnownRulebook } from '../commands/head.js';
import type { Recorded } from '../domain/history.js';
import type { Projection } from '../projections/projection.js';
import type { Page } from '../store/event-store.js';
import { recognise, requireKnown } from '../store/reading.js';
import { IntegrityCheck } from './integrity.js';
import { checkReceipt, signerWarnings, type Evidence } from './receipt-check.js';
import type { Check, Examination, Examiner, Finding, GameAudit } from './report.js';
import { RulesCheck } from './rules.js';

type AuditedGame = KnownRulebook & Projection & Examiner;

/** A game's canonical lines, from a store or from a file. */
export interface History {
  readonly game: string;
  readonly pages: AsyncIterable<Page> | Iterable<Page>;
}

export interface Questions {
  /** Claimed scores. Names that are not in the game are passed over. */
  readonly claims?: ReadonlyMap<string, number>;
  readonly evidence?: Evidence;
}

/** What the chain and the rules make of a history. */
export interface Proof {
  readonly findings: readonly Finding[];
  /** The events before the first finding. */
  readonly sound: readonly Recorded[];
  /** The game as the rules give it, unless not even its first command could be read. */
  readonly replayed?: { readonly game: AuditedGame; readonly rules: RulesCheck; readonly whole: boolean };
}

export async function prove(games: readonly AuditedGame[], { game: id, pages }: History): Promise<Proof> {
  const integrity = new IntegrityCheck(id);
  let replayed: { game: AuditedGame; rules: RulesCheck } | undefined;
  for await (const page of pages) {
    for (const line of page) {
      const whole = integrity.add(line);
      // What is unknown under a good hash comes from a newer release. Under a bad one it is only damage.
      if (!whole || (!replayed && integrity.finding)) continue;
      replayed ??= begin(recognise(games, whole.first));
      if (!integrity.finding) for (const event of whole.events) requireKnown(replayed.game, event);
      replayed.rules.add(whole);
    }
    if (integrity.broken) break;
  }
  integrity.end();

  const findings = [integrity.finding, replayed?.rules.finding].filter(finding => finding !== undefined);
  const firstBad = Math.min(...findings.map(({ revision = 0 }) => revision));
  const whole = !integrity.broken && !replayed?.rules.stopped;
  return {
    findings,
    sound: replayed?.rules.events.slice(0, firstBad) ?? [],
    replayed: replayed && { ...replayed, whole },
  };
}

export async function auditHistory(
  games: readonly AuditedGame[],
  history: History,
  { claims = new Map(), evidence }: Questions = {},
): Promise<GameAudit> {
  const proof = await prove(games, history);
  const { replayed } = proof;
  const begun = replayed !== undefined && replayed.rules.events.length > 0;
  const scores = begun ? replayed.game.scores(replayed.rules.state) : [];
  // Half a game says nothing about a claim.
  const asked = new Map(replayed?.whole ? [...claims].filter(([name]) => scores.some(([each]) => each === name)) : []);
  const examined: Examination = begun
    ? replayed.game.examine(replayed.rules.events, asked)
    : { findings: [], ledger: [], corrections: [] };

  const receiptFinding = evidence && checkReceipt(games, history.game, proof.sound, evidence);
  const findings = [...proof.findings, ...examined.findings, ...(receiptFinding ? [receiptFinding] : [])];
  const finished: Check[] = replayed?.whole ? ['integrity', 'rules', 'score'] : ['integrity'];
  if (evidence) finished.push('receipt');
  const warnings = evidence && !receiptFinding ? signerWarnings(evidence) : [];
  if (begun && !replayed.whole) {
    warnings.push(
      `The replay could not go past revision ${replayed.rules.events.at(-1)?.revision}. Scores stand there.`,
    );
  }

  return {
    game: history.game,
    kind: replayed?.game.kind,
    checks: Object.fromEntries([
      ...finished.map(check => [check, 'passed'] as const),
      ...findings.map(({ check }) => [check, 'failed'] as const),
    ]),
    scores: Object.fromEntries(scores),
    ...examined,
    findings,
    warnings,
  };
}

function begin(game: AuditedGame): { game: AuditedGame; rules: RulesCheck } {
  return { game, rules: new RulesCheck(game) };
}
