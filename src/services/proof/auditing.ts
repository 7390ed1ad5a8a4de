import { auditChainOnly, lacksRules } from '../../audit/chain-only.js';
import { auditHistory, type AuditClaims, type History } from '../../audit/history.js';
import { withMembers } from '../../audit/members.js';
import type { Others } from '../../audit/predecessor.js';
import { missingFindings } from '../../audit/receipt-check.js';
import { receiptClaimsOf, signerWarning, unverifiedKeysOf } from '../../audit/receipt-claims.js';
import type { ReceiptClaim, ReceiptClaims, Trust } from '../../audit/receipt-claims.js';
import { parseKey, parseReceipts } from '../../audit/receipt.js';
import { isSkipped, type AnyReceipt, type AuditReport, type GameAudit, type Skipped } from '../../audit/report.js';
import { reportOf } from '../../audit/conclusion.js';
import { newPatience } from '../../audit/restoring.js';
import { hasCode, ScorebookError } from '../../errors/scorebook-error.js';
import type { Input } from '../../io/source.js';
import type { StreamType } from '../../games/stream-types.js';
import type { Enclosures } from '../../history/evidence.js';
import type { FiledHistory } from '../../history/file.js';
import type { SheetOptions } from '../../files/sheets/options.js';
import { comparingVersions, versionsIn, type FiledVersion } from './filed-versions.js';
import { othersIn } from './filed-others.js';
import { withLeagues } from '../leagues/auditing.js';
import { yielding, inPages } from '../../runtime/yielding.js';

export interface AuditOptions extends SheetOptions {
  /** Scores that people claim, by name. Each is compared with the score now. */
  readonly claims?: Readonly<Record<string, number>> | undefined;
  /** A receipt, text that holds one, or text with one on each line. */
  readonly receipt?: AnyReceipt | string | undefined;
  /** The public key that must have signed every receipt. Without it only a store's own key is trusted. */
  readonly key?: string | undefined;
}

/** Checking a signature takes two milliseconds, so a server bounds how many it is asked for. */
export interface BoundedOptions extends AuditOptions {
  readonly mostReceipts?: number;
}

export type Audits = AsyncIterable<GameAudit | Skipped>;

/** All that an audit is asked, of however many games. */
export interface Inquiry {
  readonly claims: ReadonlyMap<string, number>;
  readonly receiptClaims: ReceiptClaims;
  /** Whether a receipt or a key was given. Nothing passes then unless a trusted key vouches for it. */
  readonly mustBeSigned: boolean;
}

/** Histories that can be read more than once. */
export interface Filed {
  readonly versions: () => AsyncIterable<FiledVersion>;
  readonly others: Others;
}

type AuditOne = (history: History & FiledHistory, questions: AuditClaims) => Promise<GameAudit>;

/** A file of histories, with whatever receipts it encloses. `ownKey` is trusted unless the options give a key. */
export async function* auditHistoryFile(
  games: readonly StreamType[],
  input: Input,
  enclosures: Enclosures,
  options: BoundedOptions,
  ownKey?: string,
): Audits {
  const inquiry = parseInquiry(options, enclosures.alone ? '' : enclosures.receipts, { own: ownKey });
  const filed = { versions: () => versionsIn(input, enclosures), others: othersIn(input) };
  yield* auditVersions(games, filed, inquiry);
}

/** Browsers run this too, so it takes nothing from Node. */
export async function* auditVersions(
  games: readonly StreamType[],
  { versions, others }: Filed,
  inquiry: Inquiry,
  auditOne: AuditOne = (history, questions) => auditHistory(games, history, questions),
): Audits {
  async function* each(): AsyncIterable<GameAudit> {
    const [patience, withVersions] = [newPatience(), comparingVersions(games)];
    for await (const version of versions()) {
      const history = (): History & FiledHistory => ({ ...inPages(version), lines: version.lines, others, patience });
      const asked = questionsOn(version.game, inquiry);
      yield await withVersions(version, asked.receiptClaims ?? [], receiptClaims => {
        const questions = { ...asked, receiptClaims };
        // The receipt of a game with members shows whether all are here, even to someone who lacks that game's rules.
        if (receiptClaims.some(({ isJoint }) => isJoint) && lacksRules(games, version.lines))
          return auditChainOnly(history(), questions);
        return auditOne(history(), questions).catch((error: unknown) => forgedAsNewer(error, history(), questions));
      });
    }
  }
  async function* read(ids: ReadonlySet<string>): AsyncIterable<FiledHistory> {
    for await (const history of yielding(versions())) if (ids.has(history.game)) yield history;
  }
  yield* answering(inquiry, yielding(withLeagues(withMembers(each(), inquiry), { ...inquiry, read })));
}

/** A history that only seems to come from a newer release must not escape a receipt that contradicts it. */
async function forgedAsNewer(error: unknown, history: History, questions: AuditClaims): Promise<GameAudit> {
  if (!hasCode(error, 'history.too-new') || !questions.receiptClaims?.length) throw error;
  const audit = await auditChainOnly(history, questions);
  if (audit.checks.receipt !== 'failed') throw error;
  return audit;
}

export async function gatherAudits(audits: Audits): Promise<AuditReport> {
  const games: GameAudit[] = [];
  const skipped: Skipped[] = [];
  for await (const audit of audits) {
    if (isSkipped(audit)) skipped.push(audit);
    else games.push(audit);
  }
  return reportOf({ games, skipped });
}

export function questionsOn(game: string, { claims, receiptClaims, mustBeSigned }: Inquiry): AuditClaims {
  return { claims, receiptClaims: receiptClaims.get(game), mustBeSigned };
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
      if (audit.checks.score === undefined && (audit.findings.length > 0 || audit.lacksRules)) unmatched.clear();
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
export function parseInquiry(
  { claims = {}, receipt, key, mostReceipts = Infinity }: BoundedOptions,
  enclosed = '',
  store: Omit<Trust, 'required'> = {},
): Inquiry {
  const entries = Object.entries(claims).map(([name, score]) => {
    if (Number.isSafeInteger(score) && score >= 0) return [name.trim().normalize('NFC'), score] as const;
    throw new ScorebookError(
      'audit.invalid-claim',
      `The claim for ${name} must be a whole number, not ${String(score)}.`,
    );
  });
  const given = [receipt, enclosed || undefined].filter(each => each !== undefined);
  const required = key === undefined ? undefined : parseKey(key);
  const receipts = given.flatMap(parseReceipts);
  if (receipts.length > mostReceipts) {
    const message = `There are more than ${mostReceipts} receipts. "scorebook audit" takes any number.`;
    throw new ScorebookError('request.too-large', message);
  }
  const receiptClaims = receiptClaimsOf(receipts, { ...store, required });
  return { claims: new Map(entries), receiptClaims, mustBeSigned: given.length > 0 || key !== undefined };
}
