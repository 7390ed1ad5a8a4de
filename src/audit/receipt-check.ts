import type { Rulebook } from '../commands/rulebook.js';
import type { Recorded } from '../domain/history.js';
import { brief, sameJson } from './difference.js';
import { isSigned } from './receipt.js';
import type { AnyReceipt, Finding, Pin } from './report.js';

/** What one receipt says of one game. */
export interface ReceiptClaim extends Pin {
  /** The receipt, as a sentence begins with it. */
  readonly source: string;
  /** Why the receipt proves nothing, whatever the history holds. */
  readonly fault?: string;
  /** The key that signed it, if no key is trusted. */
  readonly unverifiedKey?: string;
}

export type ReceiptClaims = ReadonlyMap<string, readonly ReceiptClaim[]>;

/**
 * Verifies each signature, and sorts what the receipts say by game. What concerns a whole receipt goes with its first
 * game only, so that a league's is told once.
 */
export function receiptClaimsOf(receipts: readonly AnyReceipt[], trusted: string | undefined): ReceiptClaims {
  const claims = new Map<string, ReceiptClaim[]>();
  for (const receipt of receipts) {
    const joint = 'games' in receipt;
    const source = joint ? `The receipt of the ${receipt.kind} ${JSON.stringify(receipt.name)}` : 'The receipt';
    const fault = faultOf(receipt, trusted);
    const whole = { fault, unverifiedKey: trusted === undefined ? receipt.key : undefined };
    const pins = joint ? receipt.games : [receipt];
    // A faulty receipt proves nothing, so it is reported once, with its first game.
    for (const [index, { game, revision, hash, scores }] of pins.slice(0, fault ? 1 : undefined).entries()) {
      if (!claims.has(game)) claims.set(game, []);
      claims.get(game)?.push({ game, revision, hash, scores, source, ...(index === 0 && whole) });
    }
  }
  return claims;
}

function faultOf(receipt: AnyReceipt, trusted: string | undefined): string | undefined {
  if (!isSigned(receipt)) return 'does not match its signature: it was changed after it was signed';
  if (trusted === undefined || trusted === receipt.key) return undefined;
  return `was signed with the key ${receipt.key}, not with the trusted key ${trusted}`;
}

/** `events` are those of the history that passed the other checks, from revision 0. */
export function checkReceiptClaims(
  rulebook: Rulebook | undefined,
  game: string,
  events: readonly Recorded[],
  claims: readonly ReceiptClaim[],
): Finding[] {
  // In this order one pass over the events serves any number of receipts.
  let state = rulebook?.decider.initial;
  let next = 0;
  const findings = claims
    .toSorted((a, b) => a.revision - b.revision)
    .flatMap((claim): Finding[] => {
      const { revision, hash, scores, fault } = claim;
      if (fault) return [failure(claim, fault)];
      if (claim.game !== game) return [failure(claim, `is for game ${claim.game}, not for ${game}`)];

      const failThere = (what: string): Finding[] => [{ ...failure(claim, what), revision }];
      const signed = events[revision];
      if (!signed || !rulebook) {
        const end = events.length > 0 ? `ends at revision ${events.length - 1}` : 'is missing';
        return failThere(`is for revision ${revision}, but the sound part of this history ${end}`);
      }
      if (signed.hash !== hash) {
        return failThere(`holds another hash for revision ${revision}: the history was rewritten at or before it`);
      }
      if (!scores) return [];
      for (const event of events.slice(next, revision + 1)) state = rulebook.decider.evolve(state, event);
      next = revision + 1;
      const then = Object.fromEntries(rulebook.decider.scores(state));
      if (sameJson(then, scores)) return [];
      return failThere(`states the scores ${brief(scores)}, but at revision ${revision} they were ${brief(then)}`);
    });
  return [...new Map(findings.map(finding => [finding.message, finding])).values()];
}

/** `absence` ends the sentence, as in "which is not among these". */
export function missingFindings(claims: readonly ReceiptClaim[], absence: string): Finding[] {
  return claims.map(claim => failure(claim, claim.fault ?? `is for game ${claim.game}, ${absence}`));
}

export function unverifiedKeysOf(claims: readonly ReceiptClaim[]): string[] {
  return [...new Set(claims.flatMap(({ fault, unverifiedKey }) => (fault ? [] : (unverifiedKey ?? []))))];
}

export function signerWarning(key: string): string {
  return `The receipt's signer is not verified: anyone can make a key. Give the key that you trust. This one is ${key}.`;
}

function failure({ source }: ReceiptClaim, what: string): Finding {
  return { check: 'receipt', message: `${source} ${what}.`, explanations: [] };
}
