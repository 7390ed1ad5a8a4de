import { isSigned, pinsOf } from './receipt.js';
import type { AnyReceipt, Finding, Pin } from './report.js';

/** Whose signatures count. */
export interface Trust {
  /** The key that was given. Any other signer is a finding. */
  readonly required?: string | undefined;
  /** The key of the store at hand, which is trusted unless one is required. Any other signer is then unknown. */
  readonly own?: string | undefined;
  /** Whether the histories are read from that store. */
  readonly isStored?: boolean;
  /** Whether a league may be signed stream by stream, as when a store is held against all that a mirror kept. */
  readonly isPiecemeal?: boolean;
}

/** What one receipt says of one history. */
export interface ReceiptClaim extends Pin {
  /** The receipt, as a sentence begins with it. */
  readonly source: string;
  /** The stream of the league whose receipt it is, if it is a league's. */
  readonly league?: string;
  /** Whether its receipt signs a subject together with all that it is made of. */
  readonly isJoint: boolean;
  readonly isPiecemeal?: boolean | undefined;
  /** `store` is the trusted key of the store under audit, which vouches for what it has added since. */
  readonly signer: 'store' | 'trusted' | 'unknown';
  /** Why the receipt proves nothing, whatever the history holds. */
  readonly fault?: Pick<Finding, 'message' | 'detail'>;
  /** The key of an unknown signer. */
  readonly unverifiedKey?: string;
}

export type ReceiptClaims = ReadonlyMap<string, readonly ReceiptClaim[]>;

/**
 * Verifies each signature, and sorts what the receipts say by game. What concerns a whole receipt goes with its first
 * game only, so that a league's is told once.
 */
export function receiptClaimsOf(receipts: readonly AnyReceipt[], trust: Trust): ReceiptClaims {
  const { isPiecemeal } = trust;
  const claims = new Map<string, ReceiptClaim[]>();
  for (const receipt of receipts) {
    const source = sourceOf(receipt);
    const isJoint = 'games' in receipt || receipt.members !== undefined;
    const league = 'games' in receipt && receipt.kind === 'league' ? receipt.games[0]?.game : undefined;
    const fault = faultOf(receipt, source, trust);
    const signer = fault ? 'unknown' : signerOf(receipt.key, trust);
    const whole = { fault, unverifiedKey: signer === 'unknown' && !fault ? receipt.key : undefined };
    const pins = pinsOf(receipt);
    // A faulty receipt proves nothing, so it is reported once, with its first game.
    for (const [index, { game, revision, hash, scores }] of pins.slice(0, fault ? 1 : undefined).entries()) {
      if (!claims.has(game)) claims.set(game, []);
      claims.get(game)?.push({
        game,
        revision,
        hash,
        scores,
        source,
        league,
        isJoint,
        isPiecemeal,
        signer,
        ...(index === 0 && whole),
      });
    }
  }
  return claims;
}

function sourceOf(receipt: AnyReceipt): string {
  if ('games' in receipt) return `The receipt of the ${receipt.kind} ${JSON.stringify(receipt.name)}`;
  return receipt.members ? `The joint receipt of game ${receipt.game}` : 'The receipt';
}

function signerOf(key: string, { required, own, isStored }: Trust): ReceiptClaim['signer'] {
  if (key !== (required ?? own)) return 'unknown';
  return isStored && key === own ? 'store' : 'trusted';
}

function faultOf(receipt: AnyReceipt, source: string, { required }: Trust): ReceiptClaim['fault'] {
  if (!isSigned(receipt))
    return { message: `${source} does not match its signature: it was changed after it was signed.` };
  if (required === undefined || required === receipt.key) return undefined;
  return {
    message: `${source} was signed by someone else, not with the trusted key.`,
    detail: `Its key is ${receipt.key}, and the trusted key is ${required}.`,
  };
}

/** Only its own receipt says what a league was at one moment, with all its games. */
export function speaksFor(claim: ReceiptClaim, league: string): boolean {
  return !claim.fault && (claim.league === league || claim.isPiecemeal === true);
}

export function unverifiedKeysOf(claims: readonly ReceiptClaim[]): string[] {
  return [...new Set(claims.flatMap(({ unverifiedKey }) => unverifiedKey ?? []))];
}

export function signerWarning(key: string): string {
  return `The receipt's signer is not verified: anyone can make a key. Give the key that you trust. This one is ${key}.`;
}
