import type { KnownRulebook } from '../commands/head.js';
import type { Recorded } from '../domain/history.js';
import { fold, scoresOf } from '../projections/project.js';
import type { Projection } from '../projections/projection.js';
import type { Page } from '../store/event-store.js';
import { recognise, requireKnown } from '../store/reading.js';
import { IntegrityCheck } from './integrity.js';
import { checkReceipt, signerWarnings, type Evidence } from './receipt-check.js';
import type { Check, Examiner, Finding, GameAudit } from './report.js';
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
interface Proof {
  readonly findings: readonly Finding[];
  /** The events before the first finding. */
  readonly sound: readonly Recorded[];
  /** The events that the rules give, as far as they could follow, and whether that was to the end. */
  readonly replayed: readonly Recorded[];
  readonly complete: boolean;
}

export async function prove(games: readonly AuditedGame[], { game, pages }: History): Promise<Proof> {
  const integrity = new IntegrityCheck(game);
  let rules: RulesCheck | undefined;
  for await (const page of pages) {
    for (const line of page) {
      const whole = integrity.add(line);
      // What is unknown under a good hash comes from a newer release. Under a bad one it is only damage.
      if (!whole || (!rules && integrity.finding)) continue;
      rules ??= new RulesCheck(recognise(games, whole.first));
      if (!integrity.finding) for (const event of whole.events) requireKnown(rules.rulebook, event);
      rules.add(whole);
    }
    if (integrity.broken) break;
  }
  integrity.end();

  const findings = [integrity.finding, rules?.finding].filter(finding => finding !== undefined);
  const replayed = rules?.events ?? [];
  const sound = replayed.slice(0, Math.min(...findings.map(({ revision = 0 }) => revision)));
  return { findings, sound, replayed, complete: rules !== undefined && !rules.stopped && !integrity.broken };
}

export async function auditHistory(
  games: readonly AuditedGame[],
  history: History,
  { claims = new Map(), evidence }: Questions = {},
): Promise<GameAudit> {
  const { findings: faults, sound, replayed, complete } = await prove(games, history);
  const end = fold(games, replayed);
  const game = games.find(each => each === end?.projection);
  const scores = end ? scoresOf(end) : {};
  // Half a game says nothing about a claim.
  const asked = new Map([...claims].filter(([name]) => complete && Object.hasOwn(scores, name)));
  const { findings: wrongScores = [], ledger = [], corrections = [] } = game?.examine(replayed, asked) ?? {};
  const wrongReceipt = evidence && checkReceipt(games, history.game, sound, evidence);

  const findings = [...faults, ...wrongScores, ...(wrongReceipt ? [wrongReceipt] : [])];
  const checks: Partial<Record<Check, 'passed' | 'failed'>> = { integrity: 'passed' };
  if (complete) Object.assign(checks, { rules: 'passed', score: 'passed' });
  if (evidence) checks.receipt = 'passed';
  for (const { check } of findings) checks[check] = 'failed';

  const warnings = evidence && !wrongReceipt ? signerWarnings(evidence) : [];
  if (end && !complete) warnings.push(`The replay could not go past revision ${end.revision}. Scores stand there.`);
  return { game: history.game, kind: game?.kind, checks, scores, findings, ledger, corrections, warnings };
}
