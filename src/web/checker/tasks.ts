import { audit, coveredBy } from './audit-task.js';
import { contentsOf } from './contents.js';
import { examine } from './examine.js';

/** What the audit's worker can be asked. */
export const tasks = { audit, contentsOf, coveredBy, examine };
