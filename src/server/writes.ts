import * as readingRules from '../operations/access/reading-rules.js';
import { anyone } from '../operations/access/rules.js';
import type { Identity } from '../runtime/job.js';
import type { Operation } from '../runtime/operation.js';

const forReaders = new Set<unknown>([anyone, ...Object.values(readingRules)]);

/** Whether an operation changes something, or gives out what a change needs, such as a lane's token. */
export function mayWrite({ kind, access }: Operation): boolean {
  return kind === 'action' && !forReaders.has(access);
}

/** Such a call has limits and threads of its own, which nobody without a token or a sign-in can use up. */
export function isWrite(operation: Operation, { role }: Identity): boolean {
  return role !== 'guest' && mayWrite(operation);
}
