import type { Game } from '../games/game.js';
import type { StreamType } from '../games/stream-types.js';
import type { SnapshotStore } from '../history/snapshots.js';
import type { GameSummary } from '../projections/game-summary.js';
import type { ListFilter } from '../projections/filters.js';
import type { ServiceSymbol } from '../runtime/job.js';

// The names of the services that are no class.

/** Every kind of stream that this book knows, under each version of its rules. */
export const StreamTypes: ServiceSymbol<readonly StreamType[]> = Symbol('stream types');

/** Those of them that are games. */
export const Games: ServiceSymbol<readonly Game[]> = Symbol('games');

export const SavedSnapshots: ServiceSymbol<SnapshotStore> = Symbol('snapshots');

/** Lists games, from whichever thread keeps the read models. */
export type ListGames = (filter: ListFilter) => Promise<readonly GameSummary[]>;
export const ListGames: ServiceSymbol<ListGames> = Symbol('list games');
