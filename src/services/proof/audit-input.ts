import { ScorebookError } from '../../errors/scorebook-error.js';
import type { StreamType } from '../../games/stream-types.js';
import { enclosuresOf } from '../../history/evidence.js';
import { isHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import { yielding } from '../../runtime/yielding.js';
import { answering, auditHistoryFile, parseInquiry, type BoundedOptions, type Audits } from './auditing.js';

/** What a store adds to the audit of a file. It is asked only when the file has a receipt. */
export interface StoreAtHand {
  /** Its public key, if it has one. */
  ownKey(): Promise<string | undefined>;
  /** Audits the stored games that a file of receipts alone covers. */
  receipts(options: BoundedOptions, receipts: string): Audits;
}

/** A history file or a score sheet. */
export async function* auditInput(
  games: readonly StreamType[],
  input: Input,
  options: BoundedOptions,
  store?: StoreAtHand,
): Audits {
  if (await isHistory(input)) {
    const enclosures = await enclosuresOf(input);
    const needsKey = options.key === undefined && (enclosures.receipts !== '' || options.receipt !== undefined);
    if (enclosures.alone && store) yield* store.receipts(options, enclosures.receipts);
    else yield* auditHistoryFile(games, input, enclosures, options, needsKey ? await store?.ownKey() : undefined);
    return;
  }
  if (options.key !== undefined && options.receipt === undefined) {
    throw new ScorebookError('audit.no-receipt', 'A key serves to check a receipt, and a score sheet has none.');
  }
  const inquiry = parseInquiry(options);
  const { auditSheet } = await import('../../files/sheets/audit.js');
  yield* answering(inquiry, yielding(auditSheet(input, inquiry.claims, options)));
}
