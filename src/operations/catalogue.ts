import { Catalogue } from '../runtime/job.js';
import * as httpOnly from './http-only.js';
import * as methods from './index.js';
import { settleName } from '../services/leagues/typed-names.js';
import { auditBatch } from '../services/proof/audit-service.js';
import { foldBatch } from '../services/tables/engine.js';

export const catalogue = new Catalogue(methods, httpOnly, { auditBatch, foldBatch, settleName });
