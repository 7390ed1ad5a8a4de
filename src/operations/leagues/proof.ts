import { z } from 'zod';
import type { AuditReport, JointReceipt } from '../../audit/report.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { exportFormats } from '../../files/export-formats.js';
import { leagueStream } from '../../history/league-stream.js';
import { Dispatcher } from '../../runtime/dispatcher.js';
import { action, download, type FileResult } from '../../runtime/operation.js';
import { reachOf, readerOfLeague, withheldFrom } from '../access/reading-rules.js';
import { Exports, warningsOn } from '../../services/files/exports.js';
import { HiddenGames } from '../../services/hiding/hidden-games.js';
import { league } from '../inputs.js';
import { AuditService } from '../../services/proof/audit-service.js';
import { gatherAudits } from '../../services/proof/auditing.js';
import { boundedFor, evidenceFile, receiptOptions, withReceipts } from '../proof-inputs.js';
import { Receipts } from '../../services/proof/receipts.js';
import { Scopes } from '../../services/scopes.js';

/** Checks a league and all its games, and works its tables out again. */
export const audit = action({
  args: [league],
  options: receiptOptions,
  access: readerOfLeague,
  http: {
    route: 'POST /api/leagues/:name/audit',
    id: 'auditLeagueWithReceipt',
    ...withReceipts,
    also: { route: 'GET /api/leagues/:name/audit', id: 'auditLeague' },
  },
  thread: 'pool',
  needs: { scopes: Scopes, audits: AuditService, hidden: HiddenGames },
  async run({ name, ...options }, { scopes, audits, hidden }, call): Promise<AuditReport> {
    const scope = await scopes.league(name).catch((error: unknown) => {
      // A damaged league is for the audit to report.
      if (hasCode(error, 'history.damaged')) return scopes.game(leagueStream(name));
      throw error;
    });
    const allowed = audits.without(await withheldFrom(call, hidden), await reachOf(call, hidden));
    return gatherAudits(allowed.of(scope, boundedFor(call, options)));
  },
});

/** One signed statement of a league and every game in it. */
export const receipt = action({
  args: [league],
  access: readerOfLeague,
  http: { route: 'GET /api/leagues/:name/receipt', id: 'getLeagueReceipt', limit: 'audits' },
  thread: 'pool',
  needs: { scopes: Scopes, receipts: Receipts, hidden: HiddenGames },
  run: async ({ name }, { scopes, receipts, hidden }, call): Promise<JointReceipt> =>
    receipts.joint(await scopes.league(name, await withheldFrom(call, hidden))),
});

/** The histories of a league and its games, and then its receipt. */
export const evidence = download({
  args: [league],
  access: readerOfLeague,
  http: { route: 'GET /api/leagues/:name/evidence', id: 'getLeagueEvidence', limit: 'audits' },
  thread: 'main',
  needs: { dispatcher: Dispatcher, receipts: Receipts, scopes: Scopes },
  async run({ name }, { dispatcher, receipts, scopes }, call): Promise<FileResult<string>> {
    const signed = (await dispatcher.callWithin(receipt, { name }, call)) as JointReceipt;
    const warnings = warningsOn(await scopes.league(name));
    return { ...evidenceFile(leagueStream(name), receipts.evidence(signed)), warnings };
  },
});

/** A league's history, and then that of every game that has ever counted in it. */
const exportLeague = download({
  args: [league],
  options: { format: z.enum(exportFormats).default('history').describe('A league refuses `csv` and `fumen`.') },
  access: readerOfLeague,
  http: { route: 'GET /api/leagues/:name/history', id: 'exportLeague', limit: 'audits' },
  thread: ({ format }) => (format === 'history' ? 'main' : 'pool'),
  needs: { scopes: Scopes, exports: Exports, hidden: HiddenGames },
  run: async ({ name, format }, { scopes, exports, hidden }, call) =>
    exports.file(await scopes.league(name, await withheldFrom(call, hidden)), name, format),
});
export { exportLeague as export };
