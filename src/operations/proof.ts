import { z } from 'zod';
import type { AuditReport, JointReceipt, Receipt } from '../audit/report.js';
import { hasCode, messageOf, ScorebookError } from '../errors/scorebook-error.js';
import { action, download, query, type FileResult } from '../runtime/operation.js';
import { reachOf, reader, readerOfMembers, readerOfSeries, withheldFrom } from './access/reading-rules.js';
import { anyone } from './access/rules.js';
import { Exports, warningsOn } from '../services/files/exports.js';
import { openFile, uploadLimits, uploads } from '../services/files/uploads.js';
import { HiddenGames } from '../services/hiding/hidden-games.js';
import { afterRevision, file, game, members, sheetOptions } from './inputs.js';
import { Scopes } from '../services/scopes.js';
import { StreamTypes } from '../services/symbols.js';
import { AuditService } from '../services/proof/audit-service.js';
import { gatherAudits, type Audits } from '../services/proof/auditing.js';
import { boundedFor, claims, evidenceFile, receiptOptions, withReceipts } from './proof-inputs.js';
import { Receipts } from '../services/proof/receipts.js';

/** Checks a game's history against its rules, and against any claims and receipts. Any members are checked with it. */
export const audit = action({
  args: [game],
  options: { claims, ...receiptOptions },
  access: readerOfMembers,
  http: {
    route: 'POST /api/games/:game/audit',
    id: 'auditGame',
    ...withReceipts,
    also: { route: 'GET /api/games/:game/audit', id: 'getAudit' },
  },
  thread: 'pool',
  needs: { scopes: Scopes, audits: AuditService, hidden: HiddenGames },
  async run({ game, ...options }, { scopes, audits, hidden }, call): Promise<AuditReport> {
    const reach = await reachOf(call, hidden);
    const allowed = audits.without(await withheldFrom(call, hidden, game), reach);
    return gatherAudits(allowed.of(await scopes.game(game, reach), boundedFor(call, options)));
  },
});

/** Audits a history, evidence or a score sheet, and stores nothing. Receipts alone are held against the stored games. */
export const auditFile = action({
  args: [file],
  options: { claims, ...receiptOptions, ...sheetOptions },
  access: reader,
  http: { route: 'POST /api/audit', id: 'auditFile', ...uploads },
  thread: 'pool',
  needs: { types: StreamTypes, audits: AuditService, hidden: HiddenGames },
  async run({ file, ...options }, { types, audits, hidden }, call): Promise<AuditReport> {
    const all = audits
      .without(await withheldFrom(call, hidden))
      .file(await openFile(types, file, call), boundedFor(call, options));
    return gatherAudits(call.isRemote ? bounded(all) : all);
  },
});

/** A signed statement of a game as it stands, with any games that it is made of. */
export const receipt = query({
  args: [game],
  access: readerOfMembers,
  http: { route: 'GET /api/games/:game/receipt', id: 'getReceipt' },
  thread: 'main',
  needs: { receipts: Receipts, hidden: HiddenGames },
  run: ({ game }, { receipts, hidden }, call): Promise<Receipt> =>
    receipts.withMembers(game, () => reachOf(call, hidden)),
});

/** One signed statement of every game of the series that this one is in. */
export const seriesReceipt = action({
  args: [game],
  access: readerOfSeries,
  http: { route: 'GET /api/games/:game/series/receipt', id: 'getSeriesReceipt' },
  thread: 'main',
  needs: { scopes: Scopes, receipts: Receipts, hidden: HiddenGames },
  run: async ({ game }, { scopes, receipts, hidden }, call): Promise<JointReceipt> =>
    receipts.joint(await scopes.series(game, await reachOf(call, hidden))),
});

/**
 * A game's history, those of any members, and then its receipt, as one file that anyone can audit. What cannot be
 * signed, because of damage or a missing member, is given without a receipt and with a warning. With `after` or `signed`,
 * members are left out.
 */
export const evidence = download({
  args: [game],
  options: {
    after: afterRevision,
    signed: z
      .string()
      .optional()
      .describe('The hash in your last receipt. If the book has seen the game grow from it, the events are left out.'),
    members,
  },
  access: readerOfMembers,
  http: { route: 'GET /api/games/:game/evidence', id: 'getEvidence', limit: 'connections' },
  thread: 'main',
  needs: { scopes: Scopes, exports: Exports, receipts: Receipts, hidden: HiddenGames },
  async run(
    { game, after, signed, members },
    { scopes, exports, receipts, hidden },
    call,
  ): Promise<FileResult<string>> {
    const reach = members && after < 0 && signed === undefined ? await reachOf(call, hidden) : undefined;
    try {
      const isKnown = signed !== undefined && (await receipts.hasGrownFrom(game, signed));
      const receipt = await (reach ? receipts.withMembers(game, async () => reach) : receipts.ofGame(game));
      return evidenceFile(game, receipts.evidence(receipt, isKnown ? Infinity : after));
    } catch (error) {
      if (!hasCode(error, 'history.damaged', 'history.too-new', 'game.unknown', 'game.rules-failed')) throw error;
      const scope = await scopes.game(game, reach);
      const more = warningsOn(scope).filter(warning => !warning.endsWith(messageOf(error)));
      const warnings = [`The file has no receipt. ${messageOf(error)}`, ...more];
      return { ...evidenceFile(game, exports.history(scope, after)), warnings };
    }
  },
});

/** The histories of a whole series, and then its receipt. */
export const seriesEvidence = download({
  args: [game],
  access: readerOfSeries,
  http: { route: 'GET /api/games/:game/series/evidence', id: 'getSeriesEvidence', limit: 'connections' },
  thread: 'main',
  needs: { scopes: Scopes, receipts: Receipts, hidden: HiddenGames },
  async run({ game }, { scopes, receipts, hidden }, call): Promise<FileResult<string>> {
    const joint = await receipts.joint(await scopes.series(game, await reachOf(call, hidden)));
    return evidenceFile(`series-${joint.name}`, receipts.evidence(joint));
  },
});

/** The public key that checks this store's receipts. */
export const publicKey = action({
  access: anyone,
  http: { route: 'GET /api/key', id: 'getPublicKey', wrap: 'key' },
  thread: 'main',
  needs: { receipts: Receipts },
  run: (_, { receipts }): Promise<string> => receipts.publicKey(),
});

async function* bounded(audits: Audits): Audits {
  let count = 0;
  for await (const each of audits) {
    if (++count > uploadLimits.auditedGames) {
      const message = `The file has more than ${uploadLimits.auditedGames} games or rows. "scorebook audit" takes any number.`;
      throw new ScorebookError('request.too-large', message);
    }
    yield each;
  }
}
