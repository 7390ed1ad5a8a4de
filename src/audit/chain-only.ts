import type { Recorded } from '../domain/history.js';
import { parseObject } from '../io/json.js';
import { begins, type EventSchema, type Page } from '../history/line.js';
import { count } from '../projections/count.js';
import { furthest } from './coverage.js';
import { tellFaults } from './edits.js';
import type { AuditClaims, History } from './history.js';
import { IntegrityCheck } from './integrity.js';
import { checkPredecessor } from './predecessor.js';
import { missingFindings } from './receipt-check.js';
import { signerWarning, unverifiedKeysOf, type ReceiptClaim } from './receipt-claims.js';
import type { Finding, GameAudit } from './report.js';
import { scoresInWords } from './wording.js';

/** Whether a history begins as a game of none of these types does. */
export function lacksRules(types: readonly EventSchema[], [line = '']: Page): boolean {
  const first = parseObject(line) as Recorded | undefined;
  return first?.command !== undefined && !types.some(type => begins(first, type));
}

/** All that can be checked of a game without its rules: its hashes, and the receipts that sign them. It never passes. */
export async function auditChainOnly(
  { game, pages, others }: History,
  { receiptClaims = [], mustBeSigned }: AuditClaims,
): Promise<GameAudit> {
  const integrity = new IntegrityCheck(game);
  const sound: Recorded[] = [];
  for await (const page of pages) {
    for (const line of page) {
      const whole = integrity.add(line);
      if (whole && !integrity.fault) sound.push(...whole.events);
    }
  }
  integrity.end();

  const upheld = receiptClaims.filter(({ fault, revision, hash }) => !fault && sound[revision]?.hash === hash);
  const link = await checkPredecessor(sound[0]?.command?.follows, others);
  const findings = [
    ...tellFaults(undefined, integrity.fault, undefined),
    ...link.findings,
    ...receiptClaims.filter(claim => !upheld.includes(claim)).flatMap(breachOf),
  ];
  const checks: GameAudit['checks'] = {
    integrity: 'passed',
    ...(receiptClaims.length > 0 && { receipt: 'passed' }),
    ...Object.fromEntries(findings.map(({ check }) => [check, 'failed'])),
  };

  const claim = furthest(upheld);
  const signed = (claim?.revision ?? -1) + 1;
  const vouched = claim?.signer === 'unknown' || findings.length > 0 ? 0 : signed;
  const isWhole = signed === sound.length || findings.length > 0;
  const gap = isWhole ? undefined : `No receipt covers the last ${count(sound.length - signed, 'event')}.`;
  const stated = scoresInWords(claim?.scores ?? {});
  const unverifiedKeys = unverifiedKeysOf(receiptClaims);
  const warnings = [
    `The rules of this game are not here. Its chain of hashes${receiptClaims.length > 0 ? ' and its receipts were' : ' was'} checked. ` +
      'Whether its events are legal, and what they score, was not. "scorebook audit" checks that with --plugin.',
    ...(stated ? [`By the receipt ${stated}, which could not be worked out again.`] : []),
    ...unverifiedKeys.map(signerWarning),
    ...link.warnings,
  ];
  const audit = { game, checks, scores: {}, findings, ledger: [], corrections: [], warnings };
  return { ...audit, lacksRules: true, ...(mustBeSigned && { coverage: { events: sound.length, vouched, gap } }) };
}

function breachOf(claim: ReceiptClaim): Finding[] {
  if (claim.fault) return missingFindings([claim], '');
  const { source, revision, scores = {} } = claim;
  const signed = scoresInWords(scores, 'had');
  const message = `${signed && `${signed} when the receipt was signed. `}This history is no longer the one that was signed.`;
  const detail = `${source} holds a hash for revision ${revision} that this history does not.`;
  return [{ check: 'receipt', message, detail, revision, explanations: [] }];
}
