import { z } from 'zod';
import type { AnyReceipt } from '../audit/report.js';
import type { FileResult } from '../runtime/operation.js';
import { fileTypes } from '../services/files/exports.js';
import { uploadLimits } from '../services/files/uploads.js';
import { checkedLater } from './inputs.js';
import type { AuditOptions, BoundedOptions } from '../services/proof/auditing.js';

// zod's copy of a record would drop a claim for someone named __proto__.
export const claims = checkedLater<Readonly<Record<string, number>>>(z.record(z.string(), z.int()))
  .optional()
  .describe('The scores that people claim, by name. Each is compared with the score now.');

export const receiptOptions = {
  receipt: z
    .union([z.string(), checkedLater<AnyReceipt>(z.looseObject({}))])
    .optional()
    .describe('A receipt, text that holds one, or text with one on each line.'),
  key: z.string().optional().describe('The public key that must have signed every receipt.'),
};

/** The part of a route's declaration for an audit's options. A league's receipt has about 120 bytes for each game. */
export const withReceipts = { body: 'options', mostBytes: 4 * 1024 * 1024, limit: 'audits' } as const;

export function boundedFor({ isRemote }: { readonly isRemote?: boolean }, options: AuditOptions): BoundedOptions {
  return isRemote ? { ...options, mostReceipts: uploadLimits.receipts } : options;
}

export function evidenceFile(subject: string, pieces: AsyncIterable<string>): FileResult<string> {
  return { name: `evidence-${subject}.jsonl`, type: fileTypes.history.type, pieces };
}
