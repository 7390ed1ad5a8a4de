import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { closed } from '../../store/failures.js';
import { count } from '../count.js';
import { noneHidden, type HiddenSource } from '../hidden.js';
import { FileFailure, type Checkpoint } from './file.js';
import { Follower, type FollowerOptions, type Following } from './follower.js';
import type { Plan, UnreadableGame } from './definition.js';
import { unreadable } from './game-fold.js';
import { discardUnused, ReadModel, type Opened } from './read-model.js';
import { failuresAt, type Cut } from './table.js';
import { Totals } from './totals.js';

export interface EngineOptions extends FollowerOptions {
  /** The plans of one group follow the store together when they can. None waits for a plan of another group. */
  readonly groups: readonly (readonly Plan[])[];
  readonly folder: string | undefined;
  readonly hidden?: HiddenSource;
}

const mostClears = 3;

/** Keeps projections: tables across games, which can always be made again from the histories. */
export class Engine {
  readonly totals = new Totals();
  readonly #closing = new AbortController();
  readonly #follower: Follower;
  readonly #models: readonly ReadModel[];

  constructor(private readonly options: EngineOptions) {
    this.#follower = new Follower(options, this.#closing.signal);
    this.#models = options.groups.flat().map(plan => new ReadModel(plan, options.folder, this.#closing.signal));
  }

  /** Waits until a plan has caught up with the store, and then shows `query` its tables, now or as of a time. */
  read<Answer>(plan: Plan, asOf: string | undefined, query: (cut: Cut) => Promise<Answer>): Promise<Answer> {
    return this.#modelOf(plan).use(async opened => {
      const { file, past } = opened;
      // SQLite answers without waiting, so a queue of questions would otherwise be one long stall.
      await nextTurn();
      for (;;) {
        const generation = await this.#catchUp(opened);
        const hidden = (await this.options.hidden?.read()) ?? noneHidden;
        const cut = { file, generation, asOf, hidden, wantedIndexes: new Set<string>() };
        const answered = await file.atOneMoment(async () => {
          // Another process has begun a rebuild, and the tables are half filled.
          if ((await file.checkpoint()).generation !== generation) return undefined;
          if (asOf !== undefined)
            await past.recall(generation, asOf, games => this.#follower.replay(plan, games, asOf));
          requireNoFailures(await failuresAt(cut));
          return { answer: await query(cut) };
        });
        if (!answered) continue;
        await file.addIndexes(cut.wantedIndexes);
        return answered.answer;
      }
    });
  }

  /** For damage that was found some other way, since an edit in the database adds nothing to the feed. */
  markUnreadable(plan: Plan, games: readonly UnreadableGame[]): Promise<void> {
    return this.#modelOf(plan).use(async ({ file }) => {
      const checkpoint = await file.checkpoint();
      this.#follower.forget();
      await file.save(
        checkpoint,
        checkpoint.position,
        games.map(game => unreadable(plan, game)),
      );
    });
  }

  /** Empties every plan's tables and builds them again. */
  async rebuild(): Promise<void> {
    for (const model of this.#models) {
      await model.use(async ({ file }) => {
        // Clearing fails if another process has moved the checkpoint meanwhile.
        let isCleared = false;
        while (!isCleared) isCleared = await file.clear(await file.checkpoint());
      });
    }
    for (const model of this.#models) await model.use(opened => this.#catchUp(opened, this.#models));
  }

  async close(): Promise<void> {
    this.#closing.abort(closed());
    await Promise.all(this.#models.map(model => model.close()));
  }

  /** Gives the generation that the file holds at the end of the feed. */
  async #catchUp(opened: Opened, companions = this.#groupOf(opened.file.plan)): Promise<string> {
    const { file } = opened;
    const { folder, groups } = this.options;
    for (let clears = 0; clears < mostClears;) {
      const checkpoint = await file.checkpoint();
      const { position, generation } = checkpoint;
      if (position && !(await this.#follower.isOfThisStore(position))) {
        if (await file.clear(checkpoint)) clears++;
        continue;
      }
      if (!position) {
        this.#follower.forget();
        opened.isRetried = true;
        if (folder !== undefined) discardUnused(folder, groups.flat());
      }
      if (!(await this.#followWith(companions, [[file, checkpoint]], checkpoint))) continue;
      if (!opened.isRetried) await this.#follower.retryDoubtful(file);
      opened.isRetried = true;
      return generation;
    }
    throw new FileFailure(file.plan, 'A process that follows another store keeps taking the file over.');
  }

  /** Takes along each companion that is idle and at the same position, so that a game is folded once for all. */
  async #followWith(companions: readonly ReadModel[], files: Following[], start: Checkpoint): Promise<boolean> {
    for (const [index, companion] of companions.entries()) {
      if (!companion.isIdle) continue;
      const followed = await companion.use(async ({ file }) => {
        const checkpoint = await file.checkpoint();
        if (!isDeepStrictEqual(checkpoint.position, start.position)) return undefined;
        return this.#followWith(companions.slice(index + 1), [...files, [file, checkpoint]], start);
      });
      if (followed !== undefined) return followed;
    }
    return this.#follower.follow(files, start.position);
  }

  #modelOf(plan: Plan): ReadModel {
    return this.#models.find(model => model.plan === plan) as ReadModel;
  }

  #groupOf(plan: Plan): readonly ReadModel[] {
    return (this.options.groups.find(group => group.includes(plan)) ?? []).map(each => this.#modelOf(each));
  }
}

/** A table that lacks a game would be wrong without looking it, so its readers are refused. */
function requireNoFailures([first, ...others]: readonly string[]): void {
  if (first === undefined) return;
  const more = others.length > 0 ? ` It fails on ${count(others.length, 'more game')}.` : '';
  throw new ScorebookError('projection.failed', first + more);
}
