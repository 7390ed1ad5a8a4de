import type { Game } from '../games/game.js';
import type { StreamType } from '../games/stream-types.js';
import type { Lazy } from '../concurrency/lazy.js';
import type { EventStore } from '../store/event-store.js';
import type { GameFeed } from '../projections/feed/feed.js';
import type { Cores } from '../runtime/threads/cores.js';
import type * as bulkJobs from './bulk-jobs.js';
import type { AuditService } from './proof/audit-service.js';
import type { CommandService } from './games/command-service.js';
import type { Keys } from './access/keys.js';
import type { LeagueQueries } from './leagues/queries.js';
import type { LeagueService } from './leagues/service.js';
import type { QueryService } from './games/query-service.js';
import type { ReceiptService } from './proof/receipt-service.js';
import type { SeriesService } from './series/service.js';
import type { Tables } from './tables/tables.js';
import type { SubscriptionService } from './feeds/subscription-service.js';
import type { TransferService } from './files/transfer-service.js';

export type Bulk = Cores<typeof bulkJobs>;

/** What another thread needs, beside the store, to open the same services. */
export interface Recipe {
  readonly plugins: readonly string[];
  readonly data: string;
  readonly inMemory: boolean;
  readonly secret: string | undefined;
}

/** An open store, as the library, the terminal and the server all see it. */
export interface Services {
  readonly streamTypes: readonly StreamType[];
  /** Those of them that are games. */
  readonly games: readonly Game[];
  readonly commands: CommandService;
  readonly queries: QueryService;
  readonly feed: GameFeed;
  readonly subscriptions: SubscriptionService;
  readonly audits: AuditService;
  readonly receipts: ReceiptService;
  readonly transfers: TransferService;
  readonly series: SeriesService;
  readonly leagues: LeagueService;
  readonly leagueQueries: LeagueQueries;
  readonly keys: Lazy<Keys>;
  readonly store: EventStore;
  readonly tables: Tables;
  /** There is none when a game's definition or the clock was given as an object. */
  readonly recipe: Recipe | undefined;
  /** Waits for commands under way, lets the Observables reach the end, and closes the store. */
  readonly close: () => Promise<void>;
}
