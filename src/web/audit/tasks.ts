import { contentsOf } from '../files/contents.js';
import { examine } from '../receipts/examine.js';
import { audit, coveredBy } from './audit-task.js';

/** What the audit's worker can be asked. */
export const tasks = { audit, contentsOf, coveredBy, examine };
