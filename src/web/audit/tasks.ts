import type { AuditReport } from '../../audit/report.js';
import { unpacked } from '../../files/packed/unpack.js';
import { builtIn } from '../../games/stream-types.js';
import { enclosuresOf } from '../../history/evidence.js';
import { auditHistoryFile, gatherAudits, type AuditOptions } from '../../operations/proof/auditing.js';
import { examine } from '../receipts/examine.js';
import { blobInput } from './blob-input.js';

/** What the audit's worker can be asked. */
export const tasks = { examine, audit };

/** Audits a history, a packed file or evidence. */
async function audit({ file, ...options }: AuditOptions & { readonly file: Blob }): Promise<AuditReport> {
  const input = await unpacked(builtIn, blobInput(file));
  return gatherAudits(auditHistoryFile(builtIn, input, await enclosuresOf(input), options));
}
