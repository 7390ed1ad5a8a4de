import { join } from 'node:path';
import type { AggregateState } from '../../commands/aggregate.js';
import type { CommandHandler } from '../../commands/handler.js';
import type { Lazy } from '../../concurrency/lazy.js';
import type { GameDefinition } from '../../games/definition.js';
import { listingAt, type Game } from '../../games/game.js';
import { sha256 } from '../../history/chain.js';
import { isUnreadable, type Page } from '../../history/line.js';
import { foldEvents } from '../../history/fold.js';
import { parseSealed } from '../../history/loader.js';
import type { Listing } from '../../projections/catalogue.js';
import type { HiddenSource } from '../../projections/hidden.js';
import { snapshotFold, type Snapshot } from '../../projections/project.js';
import type { ListingSource } from '../../projections/read-models/feed.js';
import type { ReadModels } from '../../projections/read-models/read-models.js';
import type { GameReader } from '../../projections/reader.js';
import { job, type ServiceSymbol } from '../../runtime/job.js';
import type { Cores } from '../../runtime/threads/cores.js';
import { yielding } from '../../runtime/yielding.js';
import type { EventStore } from '../../store/event-store.js';
import { Games } from '../symbols.js';

/** The list of games and the standings, which are opened when they are first asked for. */
export const LazyReadModels: ServiceSymbol<Lazy<ReadModels>> = Symbol('read models');

/** The longest list that a server gives in one answer. */
export const mostGamesAtOnce = 1000;

/** The part of a rebuild that is spread over the machine's cores. A game that cannot be read is left out. */
export const listBatch = job({
  needs: { games: Games },
  async run({ histories }: { readonly histories: readonly [string, Page][] }, { games }): Promise<Listing[]> {
    const listings: Listing[] = [];
    for await (const [game, lines] of yielding(histories)) {
      try {
        const snapshot = foldEvents(snapshotFold(games), parseSealed(lines, game));
        if (snapshot) listings.push(listingAt(snapshot));
      } catch (error) {
        if (!isUnreadable(error)) throw error;
      }
    }
    return listings;
  },
});

export async function openReadModels(
  store: EventStore,
  reader: GameReader,
  handler: CommandHandler,
  cores: Cores,
  hidden: HiddenSource,
  added: readonly GameDefinition[],
  folder: string | undefined,
): Promise<ReadModels> {
  const { ReadModels } = await import('../../projections/read-models/read-models.js');
  /** A game that this process has just written is folded already, so it need not be read back. */
  const sourceOf = (written: (game: string) => AggregateState | undefined): ListingSource => ({
    store,
    async listing(game, least) {
      const known = written(game);
      return listingAt(known && known.revision >= least ? snapshotOf(known) : await reader.snapshot(game));
    },
    listOpened: batches =>
      cores.map(listBatch, batches, ({ opened }) => ({ histories: [...opened].filter(([game]) => !written(game)) })),
  });
  // Programs with other definitions may share the folder, and each can read other games.
  const defined = added.map(({ kind, rules }) => `${kind} ${Object.keys(rules).join()}`).sort();
  const name = defined.length > 0 ? `read-models-${sha256(defined.join()).slice(0, 8)}.db` : 'read-models.db';
  return new ReadModels({
    ...sourceOf(game => handler.lastSeen(game)),
    hidden,
    forRebuild: sourceOf(() => undefined),
    file: folder === undefined ? ':memory:' : join(folder, name),
  });
}

function snapshotOf({ rulebook, state, game, revision, hash, createdAt, at }: AggregateState): Snapshot {
  return { projection: rulebook as Game, state, game, revision, hash, createdAt, at: new Date(at).toISOString() };
}
