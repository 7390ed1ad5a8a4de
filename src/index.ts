import { auditInput, gatherAudits, type AuditOptions } from './operations/proof/auditing.js';
import { Scorebook, type ScorebookOptions } from './library/scorebook.js';
import type { AuditReport } from './audit/report.js';
import { openServices } from './container.js';
import { openInput, type FileSource } from './io/source.js';
import type { GameDefinition } from './games/definition.js';
import { streamTypesWith } from './games/stream-types.js';
import { unpacked } from './files/packed/file.js';

export type { ImportOptions, ImportReport } from './files/import-report.js';
export type { Recap } from './operations/leagues/recap.js';
export type { LeagueOutcome } from './operations/leagues/service.js';
export type { SendOptions } from './library/scorebook.js';
export type { SubscribeOptions, Subscription, SubscriptionStatus } from './operations/feeds/subscription-service.js';
export type { AuditReport, Finding, GameAudit, JointReceipt, Receipt } from './audit/report.js';
export type { TimeSource } from './commands/time-source.js';
export type { LeagueCommand } from './domain/league/commands.js';
export type { LeagueRules } from './domain/league/settings.js';
export { ScorebookError } from './errors/scorebook-error.js';
export type { ExportOptions } from './files/export-formats.js';
export type { Command, GameEvent, GameId, Kind, Opener, Sent, View } from './games/kinds.js';
export type { GameSummary } from './projections/catalogue.js';
export type { FeedOptions } from './projections/feed/items.js';
export type { LeagueChange, LeagueTable } from './projections/league/view.js';
export type { ListFilter, StandingsFilter } from './projections/read-models/filters.js';
export type { Series } from './projections/series/series.js';
export type { Standings } from './projections/standings.js';
export type { SheetOptions, SheetReading } from './files/sheets/options.js';
export type { EventStore } from './store/event-store.js';
export type { AuditOptions, Scorebook, ScorebookOptions };

/** Opens a store of games. Nothing is created until something is written. */
export async function openScorebook<G extends GameDefinition = never>(
  options: ScorebookOptions<G> = {},
): Promise<Scorebook<G>> {
  return new Scorebook(await openServices(options));
}

/** Audits a history file or a score sheet, given by path or as bytes, with no store at hand. */
export async function auditFile(
  source: FileSource,
  options: AuditOptions & Pick<ScorebookOptions<GameDefinition>, 'games'> = {},
): Promise<AuditReport> {
  const games = streamTypesWith(options.games);
  return gatherAudits(auditInput(games, await unpacked(games, await openInput(source)), options));
}
