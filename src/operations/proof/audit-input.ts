import type { StreamType } from '../../games/stream-types.js';
import { enclosuresOf } from '../../history/evidence.js';
import { isHistory } from '../../history/file.js';
import type { Input } from '../../io/source.js';
import { yielding } from '../../runtime/yielding.js';
import { answering, auditHistoryFile, parseInquiry, type AuditOptions, type Audits } from './auditing.js';

/** A history file or a score sheet. A file of receipts alone needs a store, and goes to `inStore` if there is one. */
export async function* auditInput(
  games: readonly StreamType[],
  input: Input,
  options: AuditOptions,
  inStore?: (options: AuditOptions, receipts: string) => Audits,
): Audits {
  if (await isHistory(input)) {
    const enclosures = await enclosuresOf(input);
    if (enclosures.alone && inStore) yield* inStore(options, enclosures.receipts);
    else yield* auditHistoryFile(games, input, enclosures, options);
    return;
  }
  const inquiry = parseInquiry(options);
  const { auditSheet } = await import('../../files/sheets/audit.js');
  yield* answering(inquiry, yielding(auditSheet(input, inquiry.claims, options)));
}
