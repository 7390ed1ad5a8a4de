import { join } from 'node:path';
import type { AggregateState } from '../../commands/aggregate.js';
import type { CommandHandler } from '../../commands/handler.js';
import type { GameDefinition } from '../../games/definition.js';
import { listingAt, type Game } from '../../games/game.js';
import { sha256 } from '../../history/chain.js';
import type { Snapshot } from '../../projections/project.js';
import type { ListingSource } from '../../projections/read-models/feed.js';
import { ReadModels } from '../../projections/read-models/read-models.js';
import type { GameReader } from '../../projections/reader.js';
import type { EventStore } from '../../store/event-store.js';
import type { Bulk } from '../services.js';

export function openReadModels(
  store: EventStore,
  reader: GameReader,
  handler: CommandHandler,
  bulk: Bulk,
  added: readonly GameDefinition[],
  folder: string | undefined,
): ReadModels {
  /** A game that this process has just written is folded already, so it need not be read back. */
  const sourceOf = (written: (game: string) => AggregateState | undefined): ListingSource => ({
    store,
    async listing(game, least) {
      const known = written(game);
      return listingAt(known && known.revision >= least ? snapshotOf(known) : await reader.snapshot(game));
    },
    listOpened: batches =>
      bulk.map('list', batches, ({ opened }) => [new Map([...opened].filter(([game]) => !written(game)))]),
  });
  // Programs with other definitions may share the folder, and each can read other games.
  const defined = added.map(({ kind, rules }) => `${kind} ${Object.keys(rules).join()}`).sort();
  const name = defined.length > 0 ? `read-models-${sha256(defined.join()).slice(0, 8)}.db` : 'read-models.db';
  return new ReadModels({
    ...sourceOf(game => handler.lastSeen(game)),
    forRebuild: sourceOf(() => undefined),
    file: folder === undefined ? ':memory:' : join(folder, name),
  });
}

function snapshotOf({ rulebook, state, game, revision, createdAt, at }: AggregateState): Snapshot {
  return { projection: rulebook as Game, state, game, revision, createdAt, at: new Date(at).toISOString() };
}
