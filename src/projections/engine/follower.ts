import { LRUCache } from 'lru-cache';
import { slicesOf } from '../../concurrency/slices.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { revisionOf } from '../../history/line.js';
import { lineAt } from '../../history/one-line.js';
import type { EventStore } from '../../store/event-store.js';
import type { Projection } from '../projection.js';
import { inBatches, type Batch } from './batches.js';
import type { Checkpoint, Contribution, Position, ReadModelFile } from './file.js';
import { GameFold, type Written } from './game-fold.js';
import type { Plan } from './definition.js';

/** How far the building of a projection has come. */
export interface RebuildProgress {
  /** The projection's, or `list and standings`. */
  readonly name: string;
  /** How many games have been gone through. */
  readonly games: number;
  readonly done: boolean;
}

export interface FollowerOptions {
  readonly store: Pick<EventStore, 'read' | 'feed' | 'getMetadata'>;
  readonly types: () => readonly Projection[];
  /** Each batch, with what each game that opens in it adds to each plan. Other threads may work that out. */
  readonly foldOpened: (
    plans: readonly Plan[],
    batches: AsyncIterable<Batch>,
  ) => AsyncIterable<readonly [Batch, readonly (readonly Contribution[])[]]>;
  /** Spares folding a game again. Building a table takes nothing on trust, and does without. */
  readonly written?: Written;
  readonly onRebuild?: ((progress: RebuildProgress) => void) | undefined;
}

/** A file, and the checkpoint at which it was last seen. */
export type Following = readonly [file: ReadModelFile, checkpoint: Checkpoint];

const gamesAtOnce = 16;

/** Brings files up to the end of the store's feed. A game that has changed is folded on, and its rows are replaced. */
export class Follower {
  /** The games in play, so that a move costs the folding of that move. */
  readonly #folds = new LRUCache<string, GameFold>({ max: 500 });

  constructor(
    private readonly options: FollowerOptions,
    private readonly signal: AbortSignal,
  ) {}

  /** Whether this is the store that a file followed, and it still holds the last event that the file took in. */
  async isOfThisStore({ storeId, witness }: Position): Promise<boolean> {
    const { store } = this.options;
    if (storeId !== ((await store.getMetadata('id')) ?? null)) return false;
    return !witness || (await lineAt(store, witness.game, witness.revision)) === witness.line;
  }

  /** The files are all at one position. False if they must start again, since one is no longer where it was. */
  async follow(files: readonly Following[], start: Position | undefined): Promise<boolean> {
    try {
      return await this.#follow(files, start);
    } catch (error) {
      // The same games, moved to a store with another kind of cursor.
      if (!hasCode(error, 'store.invalid-cursor') || !start) throw error;
      for (const [file, checkpoint] of files) await file.clear(checkpoint);
      return false;
    }
  }

  /** A game from a newer release can be read after an upgrade, though the feed has nothing new to say of it. */
  async retryDoubtful(file: ReadModelFile): Promise<void> {
    const games = await file.doubtfulGames();
    if (games.length === 0) return;
    const checkpoint = await file.checkpoint();
    await file.save(checkpoint, checkpoint.position, (await this.#foldOn([file.plan], games)).flat());
  }

  /** What some games added to a plan at a time. */
  replay(plan: Plan, games: readonly string[], asOf: string): Promise<(Contribution | undefined)[]> {
    return this.#inTurns(games, async game => {
      const fold = new GameFold(game, this.options.types(), [plan]);
      await fold.read(this.options.store, asOf);
      return fold.isEmpty ? undefined : fold.contributions()[0];
    });
  }

  async #follow(files: readonly Following[], start: Position | undefined): Promise<boolean> {
    const { store, foldOpened, onRebuild } = this.options;
    const plans = files.map(([{ plan }]) => plan);
    const building = files.filter(([, { isBuilt }]) => !isBuilt);
    const written = building.length === 0 ? this.options.written : undefined;
    let [position, games] = [start, 0];
    const report = (done: boolean): void => {
      for (const [{ plan }] of games > 0 ? building : []) onRebuild?.({ name: plan.name, games, done });
    };

    for await (const [batch, opened] of foldOpened(plans, inBatches(store.feed(start?.cursor), written))) {
      this.signal.throwIfAborted();
      const folded = [...opened, ...(await this.#foldOn(plans, await changedIn(batch, opened, files), written, batch))];
      const storeId = position ? position.storeId : ((await store.getMetadata('id')) ?? null);
      const next = { storeId, cursor: batch.last.cursor, witness: witnessOf(batch) ?? position?.witness };
      for (const [index, [file, checkpoint]] of files.entries()) {
        const own = folded.flatMap(contributions => contributions[index] ?? []);
        if (!(await file.save({ ...checkpoint, position }, next, own))) return false;
      }
      position = next;
      games += opened.length;
      report(false);
    }
    for (const [file, checkpoint] of building) {
      if (!(await file.finishBuilding({ ...checkpoint, position }))) return false;
    }
    report(true);
    return true;
  }

  #foldOn(
    plans: readonly Plan[],
    games: readonly string[],
    written?: Written,
    batch?: Batch,
  ): Promise<Contribution[][]> {
    return this.#inTurns(games, async game => {
      const key = JSON.stringify([game, plans.map(({ name }) => name)]);
      const fold = this.#folds.get(key) ?? new GameFold(game, this.options.types(), plans, written);
      const lines = fold.isEmpty ? batch?.written.get(game) : undefined;
      if (lines) fold.add(lines);
      else await fold.read(this.options.store);
      this.#folds.set(key, fold.canGoOn ? fold : undefined);
      return fold.contributions();
    });
  }

  /** Forgets the games in play, since the store may no longer hold what was folded. */
  forget(): void {
    this.#folds.clear();
  }

  async #inTurns<Result>(games: readonly string[], work: (game: string) => Promise<Result>): Promise<Result[]> {
    const results: Result[] = [];
    for (const slice of slicesOf(games, gamesAtOnce)) {
      this.signal.throwIfAborted();
      const some = slice.map(work);
      // None may still be under way when a failure lets the next query in.
      await Promise.allSettled(some);
      results.push(...(await Promise.all(some)));
    }
    return results;
  }
}

/** The games still to be folded: those that this process opened, and those whose last line some file has not taken in. */
async function changedIn(
  { lastLines, written }: Batch,
  folded: readonly (readonly Contribution[])[],
  files: readonly Following[],
): Promise<string[]> {
  const done = new Set(folded.map(([first]) => first?.game));
  const games = [...lastLines.keys()].filter(game => !done.has(game) && !written.has(game));
  const saved = await Promise.all(files.map(([file]) => file.revisionsOf(games)));
  const behind = games.filter((game, index) => {
    const revision = revisionOf(lastLines.get(game) ?? '') ?? Infinity;
    return saved.some(revisions => (revisions[index] ?? -1) < revision);
  });
  return [...written.keys(), ...behind];
}

function witnessOf({ last: { game, line } }: Batch): Position['witness'] {
  const revision = revisionOf(line);
  return revision === undefined ? undefined : { game, line, revision };
}
