import { declareAccess } from './calls/access.js';
import { declareAudit } from './calls/audit.js';
import { declareBackups } from './calls/backups.js';
import { declareBowl } from './calls/bowl.js';
import { declareChanges } from './calls/changes.js';
import { declareDisputes } from './calls/disputes.js';
import { declareExport } from './calls/export.js';
import { declareHiding } from './calls/hiding.js';
import { declareImport } from './calls/import.js';
import { declareInvitations } from './calls/invitations.js';
import { declareLeague } from './calls/league.js';
import { declareList } from './calls/list.js';
import { declareMirror } from './calls/mirror.js';
import { declareProjection } from './calls/projection.js';
import { declareReplay } from './calls/replay.js';
import { declareScore } from './calls/score.js';
import { declareSend } from './calls/send.js';
import { declareSeries } from './calls/series.js';
import { declareServing } from './calls/serving.js';
import { declareStandings } from './calls/standings.js';
import { declareSubscriptions } from './calls/subscriptions.js';
import { declareVerifier } from './calls/verifier.js';
import { declareWatch } from './calls/watch.js';

/** In the order of the help. */
export const allCalls = [
  declareScore,
  declareBowl,
  declareSeries,
  declareDisputes,
  declareHiding,
  declareSend,
  declareImport,
  declareList,
  declareReplay,
  declareChanges,
  declareWatch,
  declareAudit,
  declareVerifier,
  declareStandings,
  declareProjection,
  declareLeague,
  declareExport,
  declareBackups,
  declareMirror,
  declareInvitations,
  declareAccess,
  declareSubscriptions,
  declareServing,
];
