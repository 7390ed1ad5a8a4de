import type { TimeSource } from '../commands/time-source.js';
import type { GameDefinition } from '../games/definition.js';
import type { ProjectionDefinition } from '../projections/engine/definition.js';
import type { RebuildProgress } from '../projections/engine/follower.js';
import type { OwnerCalls } from '../runtime/threads/job-thread.js';
import type { EventStore } from '../store/event-store.js';
import type { SnapshotSettings } from '../store/snapshot-folder.js';

export interface ScorebookOptions<G extends GameDefinition = never, P extends ProjectionDefinition = never> {
  /** The folder for the SQLite store, the read models and the secret. `./scorebook-data` unless given. */
  readonly data?: string | undefined;
  /** Another place for the events: `:memory:`, a `postgres://`, `esdb://` or `sqlite:` URL, or a store of your own. */
  readonly store?: string | EventStore | undefined;
  /** What signs receipts and tokens. Unless given, `SCOREBOOK_SECRET`, or else one that is kept in the data folder. */
  readonly secret?: string | undefined;
  /** `false` leaves the pace of matches to another process. An object stands in for the system's time and timers. */
  readonly clock?: boolean | TimeSource | undefined;
  /** Games of your own, beside bowling and Tetris. */
  readonly games?: readonly G[] | undefined;
  /** Tables of your own across games, beside the list and the standings. */
  readonly projections?: readonly P[] | undefined;
  /** Hears how far the building of a projection has come, while its readers wait. */
  readonly onRebuild?: ((progress: RebuildProgress) => void) | undefined;
}

/** What the terminal, the threads and tests can set besides. */
export interface Settings extends ScorebookOptions<GameDefinition, ProjectionDefinition> {
  readonly replaceSecret?: boolean;
  /** The files that `games` and `projections` came from. */
  readonly plugins?: readonly string[];
  /** Keeps nothing in the data folder. */
  readonly inMemory?: boolean;
  readonly snapshots?: SnapshotSettings;
  /** Hears of failures that no caller is waiting for. */
  readonly onError?: (error: unknown) => void;
  /** In a thread that does not keep the read models, the way to the one that does. */
  readonly askOwner?: OwnerCalls['askOwner'];
}
