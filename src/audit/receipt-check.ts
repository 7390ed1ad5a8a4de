import type { Rulebook } from '../commands/rulebook.js';
import type { Recorded } from '../domain/history.js';
import { brief, sameJson } from './difference.js';
import { isSigned } from './receipt.js';
import type { Finding, Receipt } from './report.js';

export interface Evidence {
  readonly receipt: Receipt;
  /** The key that the reader trusts, and that must have signed. */
  readonly key?: string;
}

/** `events` are those of the history that passed the other checks, from revision 0. */
export function checkReceipt(
  rulebook: Rulebook | undefined,
  game: string,
  events: readonly Recorded[],
  { receipt, key }: Evidence,
): Finding | undefined {
  const fail = (message: string): Finding => ({ check: 'receipt', message, explanations: [] });
  if (!isSigned(receipt)) return fail('The receipt does not match its signature: it was changed after it was signed.');
  if (key !== undefined && key !== receipt.key) {
    return fail(`The receipt was signed with the key ${receipt.key}, not with the trusted key ${key}.`);
  }
  if (receipt.game !== game) return fail(`The receipt is for game ${receipt.game}, not for ${game}.`);

  const { revision } = receipt;
  const failThere = (what: string): Finding => ({ ...fail(`The receipt ${what}.`), revision });
  const signed = events[revision];
  if (!signed || !rulebook) {
    const end = events.length > 0 ? `ends at revision ${events.length - 1}` : 'is missing';
    return failThere(`is for revision ${revision}, but the sound part of this history ${end}`);
  }
  if (signed.hash !== receipt.hash) {
    return failThere(`holds another hash for revision ${revision}: the history was rewritten at or before it`);
  }
  const { decider } = rulebook;
  const then = events.slice(0, revision + 1).reduce((state, event) => decider.evolve(state, event), decider.initial);
  const scores = Object.fromEntries(decider.scores(then));
  if (sameJson(scores, receipt.scores)) return undefined;
  return failThere(
    `states the scores ${brief(receipt.scores)}, but at revision ${revision} they were ${brief(scores)}`,
  );
}

export function signerWarnings({ key }: Evidence): string[] {
  if (key !== undefined) return [];
  return [
    `The receipt's signer is not verified: anyone can sign with a key of their own. Give the key that you trust.`,
  ];
}
