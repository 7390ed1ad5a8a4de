import { furthest } from '../../audit/coverage.js';
import type { ReceiptClaim } from '../../audit/receipt-claims.js';
import type { GameAudit, Pin } from '../../audit/report.js';
import { departureOf, type Departure } from '../../audit/versions.js';
import type { StreamType } from '../../games/stream-types.js';
import { parseObject, sameJson } from '../../io/json.js';
import type { Enclosures } from '../../history/evidence.js';
import { parseHistories, type FiledHistory } from '../../history/file.js';
import type { Page } from '../../history/line.js';
import type { Input } from '../../io/source.js';

/** A history of a file that may hold it more than once. */
export interface FiledVersion extends FiledHistory {
  /** The longest of the other copies that agree with it and end sooner. */
  readonly shorter?: Page | undefined;
  /** An earlier version in the file that it contradicts. It is empty if that is no longer at hand. */
  readonly rival?: Page;
  /** The later versions in the file that contradict it. */
  readonly challengers?: readonly Page[];
}

/**
 * A file's histories, with an earlier export of a game folded into the later one. Only a game that is `repeated` is
 * held back, until its last version has been read.
 */
export async function* versionsIn(input: Input, { repeated }: Enclosures): AsyncIterable<FiledVersion> {
  const given = new Set<string>();
  const held = new Map<string, FiledHistory[]>();
  for await (const history of parseHistories(input)) {
    const { game } = history;
    if (given.has(game)) {
      yield { ...history, rival: [] };
      continue;
    }
    const versions = held.get(game) ?? [];
    held.set(game, versions);
    if (versions.push(history) < (repeated.get(game) ?? 1)) continue;
    given.add(game);
    held.delete(game);
    yield* folded(game, versions);
  }
  for (const [game, versions] of held) yield* folded(game, versions);
}

function folded(game: string, versions: readonly FiledHistory[]): FiledVersion[] {
  let [longest, shorter] = [[] as Page, [] as Page];
  const rivals: Page[] = [];
  for (const { lines } of versions) {
    const [less, more] = lines.length < longest.length ? [lines, longest] : [longest, lines];
    if (less.some((line, revision) => line !== more[revision])) {
      rivals.push(lines);
      continue;
    }
    longest = more;
    if (less.length < more.length && less.length > shorter.length) shorter = less;
  }
  const first = { game, lines: longest, shorter: shorter.length > 0 ? shorter : undefined, challengers: rivals };
  return [first, ...rivals.map(lines => ({ game, lines, rival: longest }))];
}

type AuditAgainst = (claims: readonly ReceiptClaim[]) => Promise<GameAudit>;

/**
 * Audits each version, with what the file's other versions say of it. Versions are compared only if the rules give
 * them. One that they do not has findings of its own.
 */
export function comparingVersions(
  types: readonly StreamType[],
): (version: FiledVersion, claims: readonly ReceiptClaim[], audit: AuditAgainst) => Promise<GameAudit> {
  const unsound = new Set<string>();
  return async ({ game, lines, shorter, rival, challengers = [] }, claims, auditAgainst) => {
    const theirs = (rival ? [rival] : challengers).flatMap(other => claimsOfOther(lines, other, claims));
    const audit = await auditAgainst(claims.filter(claim => !theirs.includes(claim)));
    if (audit.checks.integrity !== 'passed' || audit.checks.rules !== 'passed') unsound.add(game);
    const compare = (was: Page, now: Page): Departure | undefined =>
      unsound.has(game) ? undefined : departureOf(types, game, was, now);
    if (rival) return contradicted(audit, compare(rival, lines), furthest(theirs));
    const lacking = shorter && compare(lines, shorter)?.summary;
    if (!lacking) return audit;
    // Receipts carry no time, so an older export cannot be told from a history that was cut short.
    const warning = `The file also holds a shorter copy, which may just be older. If it is the newer one: ${lacking}`;
    return { ...audit, warnings: [...audit.warnings, warning] };
  };
}

/**
 * Where one signer has signed both versions, the claims that are about the other one. Held against this one, they
 * would tell the change a second time, or backwards.
 */
function claimsOfOther(own: Page, other: Page, claims: readonly ReceiptClaim[]): ReceiptClaim[] {
  const bears = (lines: Page, { revision, hash }: ReceiptClaim): boolean =>
    (parseObject(lines[revision] ?? '') as Partial<Pin> | undefined)?.hash === hash;
  const onlyOf = (one: Page, rest: Page): ReceiptClaim[] =>
    claims.filter(claim => !claim.fault && bears(one, claim) && !bears(rest, claim));
  const signers = new Set(onlyOf(own, other).map(({ signer }) => signer));
  return onlyOf(other, own).filter(({ signer }) => signers.has(signer));
}

/** `signed` is the earlier version's receipt, if this version has one too. */
function contradicted(audit: GameAudit, departure: Departure | undefined, signed: ReceiptClaim | undefined): GameAudit {
  const twice = 'The file holds this history more than once, in versions that contradict each other.';
  const both = signed && signed.signer !== 'unknown' ? ' The trusted key signed both.' : '';
  const finding = {
    check: 'integrity',
    message: departure ? `${departure.summary} ${twice}${both}` : twice,
    ...(departure && { detail: `They part at revision ${departure.revision}.`, revision: departure.revision }),
    explanations: departure && departure.details.length > 1 ? departure.details : [],
  } as const;
  return {
    ...audit,
    checks: { ...audit.checks, integrity: 'failed', ...(signed && { receipt: 'failed' }) },
    findings: departure ? [finding, ...audit.findings] : [...audit.findings, finding],
    ...(signed?.scores && !sameJson(signed.scores, audit.scores) && { signedScores: signed.scores }),
  };
}
