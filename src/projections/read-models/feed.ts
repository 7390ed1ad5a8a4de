import { hasCode, messageOf } from '../../errors/scorebook-error.js';
import { isUnreadable, revisionOf } from '../../history/line.js';
import type { EventStore } from '../../store/event-store.js';
import { unreadableListing, type Listing } from '../catalogue.js';
import { inBatches, type Batch } from './batches.js';
import { FileFailure, type Checkpoint, type ReadModelsFile } from './file.js';
import { openersIn } from './openers.js';
import { selectUnreadable } from './queries.js';

export interface ListingSource {
  readonly store: EventStore;
  /** The game as it stands now, which is at this revision or later. */
  readonly listing: (game: string, least: number) => Promise<Listing>;
  /** Each batch, with the listings of the readable games that open in it. */
  readonly listOpened: (batches: AsyncIterable<Batch>) => AsyncIterable<readonly [Batch, readonly Listing[]]>;
}

const viewsAtOnce = 16;
const mostClears = 3;

/**
 * Brings the file up to the end of the store's feed, and returns the generation that it then holds. A game that has
 * changed is listed anew from its view, and never at an earlier revision, so a page that comes twice does no harm.
 */
export async function follow(source: ListingSource, file: ReadModelsFile, signal: AbortSignal): Promise<string> {
  for (let clears = 0; clears < mostClears;) {
    const checkpoint = await file.checkpoint();
    const storeId = (await source.store.getMetadata('id')) ?? null;
    if (checkpoint?.storeId !== storeId || !(await hasWitness(source.store, checkpoint.witness))) {
      if (await file.clear(checkpoint, storeId)) clears++;
    } else if (await followFrom(checkpoint, source, file, signal)) {
      return checkpoint.generation;
    }
  }
  throw new FileFailure('A process that follows another store keeps taking the file over.');
}

/** A game from a newer release can be read after an upgrade, though the feed has nothing new to say of it. */
export async function retryUnreadable(source: ListingSource, file: ReadModelsFile): Promise<void> {
  const checkpoint = await file.checkpoint();
  const listings: Listing[] = [];
  for (const game of await file.read(selectUnreadable)) listings.push(await listing(source, game, Infinity));
  const readable = listings.filter(({ summary }) => summary.status !== 'unreadable');
  if (checkpoint && readable.length > 0) await file.save(checkpoint, checkpoint, readable);
}

/** Whether the store still holds the last event that the file followed. */
async function hasWitness(store: EventStore, witness: Checkpoint['witness']): Promise<boolean> {
  if (!witness) return true;
  for await (const [line] of store.read(witness.game, witness.revision)) return line === witness.line;
  return false;
}

/** False if it must start again, from a checkpoint that is no longer this one. */
async function followFrom(
  start: Checkpoint,
  source: ListingSource,
  file: ReadModelsFile,
  signal: AbortSignal,
): Promise<boolean> {
  let checkpoint = start;
  try {
    for await (const [batch, opened] of source.listOpened(inBatches(source.store.feed(start.cursor)))) {
      signal.throwIfAborted();
      const listings = [...opened, ...(await listRest(batch, opened, source, file, signal))];
      const next = { ...checkpoint, cursor: batch.last.cursor, witness: witnessOf(batch) ?? checkpoint.witness };
      if (!(await file.save(checkpoint, next, listings, openersIn(batch)))) return false;
      checkpoint = next;
    }
    return true;
  } catch (error) {
    // The same games, moved to a store with another kind of cursor.
    if (!hasCode(error, 'store.invalid-cursor') || start.cursor === undefined) throw error;
    await file.clear(checkpoint, checkpoint.storeId);
    return false;
  }
}

/** The games whose last line here is not yet listed, neither from the batch nor in the file. */
async function listRest(
  { lastLines }: Batch,
  listed: readonly Listing[],
  source: ListingSource,
  file: ReadModelsFile,
  signal: AbortSignal,
): Promise<Listing[]> {
  const done = new Set(listed.map(({ summary }) => summary.game));
  const rest = [...lastLines].filter(([game]) => !done.has(game));
  const revisions = new Map(rest.map(([game, line]) => [game, revisionOf(line) ?? Infinity]));
  const behind = await file.behind(revisions);
  const listings: Listing[] = [];
  for (let first = 0; first < behind.length; first += viewsAtOnce) {
    signal.throwIfAborted();
    const some = behind.slice(first, first + viewsAtOnce);
    listings.push(...(await Promise.all(some.map(game => listing(source, game, revisions.get(game) ?? Infinity)))));
  }
  return listings;
}

function witnessOf({ last: { game, line } }: Batch): Checkpoint['witness'] {
  const revision = revisionOf(line);
  return revision === undefined ? undefined : { game, line, revision };
}

async function listing(source: ListingSource, game: string, least: number): Promise<Listing> {
  try {
    return await source.listing(game, least);
  } catch (error) {
    // EventStoreDB's log keeps events of a game that was deleted there.
    if (!isUnreadable(error) && !hasCode(error, 'game.unknown')) throw error;
    let events = 0;
    for await (const page of source.store.read(game, 0)) events += page.length;
    return unreadableListing(game, events - 1, messageOf(error));
  }
}
