import type { CommandHandler } from '../../commands/handler.js';
import type { Recorded } from '../../domain/history.js';
import type { GameSummary } from '../../projections/game-summary.js';
import type { ListFilter } from '../../projections/filters.js';

export type Listed = Pick<GameSummary, 'game' | 'date' | 'players'>;

/** What an import reads of the stored games. */
export interface GameQueries {
  /** It fails with `game.unknown` for a game that does not exist. */
  history(game: string): AsyncIterable<readonly Recorded[]>;
  list(filter: ListFilter): Promise<readonly Listed[]>;
  hasGames(): Promise<boolean>;
}

/** Where a sheet's games go: a store, or a dry run of one. */
export interface ImportTarget {
  readonly commands: Pick<CommandHandler, 'create' | 'send'>;
  readonly queries: GameQueries;
}
