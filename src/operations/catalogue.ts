import { Catalogue } from '../runtime/job.js';
import * as httpOnly from './http-only.js';
import * as methods from './index.js';
import { settleName } from './leagues/typed-names.js';
import { auditBatch } from './proof/audit-service.js';
import { foldBatch } from './tables/engine.js';

export const catalogue = new Catalogue(methods, httpOnly, { auditBatch, foldBatch, settleName });
