import type { AuditReport } from './audit/report.js';
import { openContainer } from './container.js';
import { ScorebookError } from './errors/scorebook-error.js';
import { requireKnownOptions } from './errors/unknown-option.js';
import type { GameDefinition } from './games/definition.js';
import { streamTypesWith } from './games/stream-types.js';
import { scorebookOver, type Scorebook } from './library/scorebook.js';
import type { ScorebookOptions } from './services/book-options.js';
import { openFile } from './services/files/uploads.js';
import type { FileContent } from './services/files/uploads.js';
import { auditInput } from './services/proof/audit-input.js';
import { gatherAudits, type AuditOptions } from './services/proof/auditing.js';
import { auditFile as auditInBook } from './operations/proof.js';
import type { ProjectionDefinition } from './projections/engine/definition.js';
import { localCall } from './runtime/job.js';

export * from './book/index.js';
export type { TimeSource } from './commands/time-source.js';
export type { BackupReport } from './services/backups/report.js';
export type { SubscribeOptions, Subscription, SubscriptionStatus } from './services/feeds/subscription-service.js';
export type { RebuildProgress } from './projections/engine/follower.js';
export type { SeriesResult } from './projections/series/series.js';
export type { EventStore } from './store/event-store.js';
export type { Scorebook, ScorebookOptions };

/** Opens a store of games. Nothing is created until something is written. */
export async function openScorebook<G extends GameDefinition = never, P extends ProjectionDefinition = never>(
  options: ScorebookOptions<G, P> = {},
): Promise<Scorebook<G, P>> {
  requireKnownOptions(options, ['data', 'store', 'secret', 'clock', 'games', 'projections', 'onRebuild']);
  if (options.onRebuild !== undefined && typeof options.onRebuild !== 'function') {
    throw new ScorebookError('query.invalid', '"onRebuild" must be a function.');
  }
  return scorebookOver(await openContainer(options));
}

/** Audits a history file or a score sheet, with no store at hand. */
export async function auditFile(
  file: FileContent,
  { games, ...options }: AuditOptions & Pick<ScorebookOptions<GameDefinition>, 'games'> = {},
): Promise<AuditReport> {
  auditInBook.parse({ ...options, file });
  const types = streamTypesWith(games);
  return gatherAudits(auditInput(types, await openFile(types, file, localCall), options));
}
