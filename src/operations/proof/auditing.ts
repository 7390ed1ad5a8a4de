import { auditHistory, type AuditClaims } from '../../audit/history.js';
import { missingFindings, receiptClaimsOf, signerWarning, unverifiedKeysOf } from '../../audit/receipt-check.js';
import type { ReceiptClaim, ReceiptClaims } from '../../audit/receipt-check.js';
import { parseKey, parseReceipts } from '../../audit/receipt.js';
import { isSkipped, type AnyReceipt, type AuditReport, type GameAudit, type Skipped } from '../../audit/report.js';
import { isOk, conclusionOf } from '../../audit/conclusion.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import type { StreamType } from '../../games/stream-types.js';
import type { Enclosures } from '../../history/evidence.js';
import { parseHistories, type FiledHistory } from '../../history/file.js';
import type { SheetOptions } from '../../files/sheets/options.js';
import { forksIn } from './filed-forks.js';
import { othersIn } from './filed-others.js';
import { withLeagues } from '../leagues/auditing.js';
import { yielding, inPages } from '../../runtime/yielding.js';

export interface AuditOptions extends SheetOptions {
  /** Scores that people claim, by name. Each is compared with the score now. */
  readonly claims?: Readonly<Record<string, number>> | undefined;
  /** A receipt, text that holds one, or text with one on each line. */
  readonly receipt?: AnyReceipt | string | undefined;
  /** The public key that must have signed every receipt. Without it the signer is not verified. */
  readonly key?: string | undefined;
}

export type Audits = AsyncIterable<GameAudit | Skipped>;

/** All that an audit is asked, of however many games. */
export interface Inquiry {
  readonly claims: ReadonlyMap<string, number>;
  readonly receiptClaims: ReceiptClaims;
}

/** A file of histories, with whatever receipts it encloses. Browsers run this too, so it takes nothing from Node. */
export async function* auditHistoryFile(
  games: readonly StreamType[],
  input: Input,
  enclosures: Enclosures,
  options: AuditOptions,
): Audits {
  // A file that cannot be read seems to hold no receipt, but that is not what is wrong with it.
  if (enclosures.receipts === '' && options.key !== undefined && options.receipt === undefined)
    for await (const _ of parseHistories(input));
  const inquiry = parseInquiry(options, enclosures.alone ? '' : enclosures.receipts);
  const audits = withLeagues(auditEach(games, input, inquiry), { read: ids => chosen(input, ids) });
  yield* answering(inquiry, yielding(audits));
}

export async function gatherAudits(audits: Audits): Promise<AuditReport> {
  const games: GameAudit[] = [];
  const skipped: Skipped[] = [];
  for await (const audit of audits) {
    if (isSkipped(audit)) skipped.push(audit);
    else games.push(audit);
  }
  return { ok: isOk(conclusionOf({ games, skipped })), games, skipped };
}

async function* chosen(input: Input, ids: ReadonlySet<string>): AsyncIterable<FiledHistory> {
  for await (const history of yielding(parseHistories(input))) if (ids.has(history.game)) yield history;
}

async function* auditEach(games: readonly StreamType[], input: Input, inquiry: Inquiry): AsyncIterable<GameAudit> {
  const [others, withForks] = [othersIn(input), forksIn(input)];
  for await (const history of parseHistories(input)) {
    yield withForks(await auditHistory(games, { ...inPages(history), others }, questionsOn(history.game, inquiry)));
  }
}

export function questionsOn(game: string, { claims, receiptClaims }: Inquiry): AuditClaims {
  return { claims, receiptClaims: receiptClaims.get(game) };
}

/** Receipts that say nothing of a subject or its `parts` are held against the subject, where they fail. */
export function about(inquiry: Inquiry, subject: string, parts: Iterable<string> = []): Inquiry {
  const [strays] = inquiry.receiptClaims.values();
  if (!strays || [subject, ...parts].some(game => inquiry.receiptClaims.has(game))) return inquiry;
  return { ...inquiry, receiptClaims: new Map([[subject, strays]]) };
}

/** Passes audits on, and sees to it that no question goes unanswered in silence. */
export async function* answering(
  { claims, receiptClaims }: Inquiry,
  audits: Audits | readonly GameAudit[],
  absence = 'which is not among these',
): Audits {
  const unmatched = new Set(claims.keys());
  const missing = new Map(receiptClaims);
  for await (const audit of audits) {
    if (!isSkipped(audit)) {
      // A league's scores are its teams' points, and no claim is held against those.
      for (const name of audit.table ? [] : Object.keys(audit.scores)) unmatched.delete(name);
      // A name may be in the part of a game that could not be replayed.
      if (audit.checks.score === undefined && audit.findings.length > 0) unmatched.clear();
      missing.delete(audit.game ?? '');
    }
    yield audit;
  }
  for (const name of unmatched) {
    throw new ScorebookError('audit.unknown-name', `There is a claim for ${name}, but nobody of that name played.`);
  }
  for (const [game, unmet] of missing) yield missingGame(game, unmet, absence);
}

function missingGame(game: string, receiptClaims: readonly ReceiptClaim[], absence: string): GameAudit {
  const [findings, warnings] = [
    missingFindings(receiptClaims, absence),
    unverifiedKeysOf(receiptClaims).map(signerWarning),
  ];
  return { game, checks: { receipt: 'failed' }, scores: {}, findings, ledger: [], corrections: [], warnings };
}

/** `enclosed` are the receipts that came in the file. */
export function parseInquiry({ claims = {}, receipt, key }: AuditOptions, enclosed = ''): Inquiry {
  const entries = Object.entries(claims).map(([name, score]) => {
    if (Number.isSafeInteger(score) && score >= 0) return [name.trim().normalize('NFC'), score] as const;
    throw new ScorebookError(
      'audit.invalid-claim',
      `The claim for ${name} must be a whole number, not ${String(score)}.`,
    );
  });
  const given = [receipt, enclosed || undefined].filter(each => each !== undefined);
  if (given.length === 0 && key !== undefined) {
    throw new ScorebookError('audit.no-receipt', 'A key serves to check a receipt, but no receipt was given.');
  }
  const trusted = key === undefined ? undefined : parseKey(key);
  return { claims: new Map(entries), receiptClaims: receiptClaimsOf(given.flatMap(parseReceipts), trusted) };
}
