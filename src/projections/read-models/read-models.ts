import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';
import { closed } from '../../store/failures.js';
import type { GameSummary } from '../catalogue.js';
import { noneHidden, type Hidden, type HiddenSource } from '../hidden.js';
import { selectDisplayed } from './display.js';
import { follow, retryUnreadable, type ListingSource } from './feed.js';
import { FileFailure, ReadModelsFile } from './file.js';
import { invalidQuery, parseListFilter, parseStandingsFilter } from './filters.js';
import type { ListFilter, StandingsFilter } from './filters.js';
import { selectGames } from './queries.js';
import { SpotCheck } from './spot-check.js';
import { StandingsCache, type LeagueInPlay } from './standings-cache.js';
import type { Standings } from '../standings.js';

interface ReadModelsOptions extends ListingSource {
  /** A path, or `:memory:`. Reading never creates a folder: until the file's is there, the tables stay in memory. */
  readonly file: string;
  /** A source that takes nothing on trust from the write side. */
  readonly forRebuild?: ListingSource;
  /** The file holds hidden games like any other, and each answer leaves them out. */
  readonly hidden?: HiddenSource;
}

const inMemory = ':memory:';

/** The catalogue and the standings: tables across games, which can always be made again from the histories. */
export class ReadModels {
  readonly #closing = new AbortController();
  readonly #oneAtATime = pLimit(1);
  readonly #standings = new StandingsCache();
  readonly #spotCheck: SpotCheck;
  #path: string;
  #file: ReadModelsFile | undefined;
  #retried = false;

  constructor(private readonly options: ReadModelsOptions) {
    this.#path = options.file;
    this.#spotCheck = new SpotCheck(options.store);
  }

  /** Newest first. */
  async list(filter: ListFilter = {}): Promise<GameSummary[]> {
    const checked = parseListFilter(filter);
    const games = await this.#ask(async (file, hidden) => {
      const select = (): Promise<GameSummary[] | undefined> =>
        file.read(database => selectGames(database, checked, hidden));
      const listed = await select();
      return listed && (await this.#spotCheck.marksAny(listed, file)) ? select() : listed;
    });
    if (!games) throw invalidQuery(`There is no game ${JSON.stringify(checked.after)} to list after.`);
    return games;
  }

  /** `league` is the one that the filter names, if it has been started. */
  async standings(filter: StandingsFilter = {}, league?: LeagueInPlay): Promise<Standings> {
    const checked = parseStandingsFilter(filter);
    return this.#ask((file, hidden, generation) => this.#standings.get(file, generation, checked, hidden, league));
  }

  /** The game that the display of a place shows at some time. */
  displayed(place: string, now: number): Promise<string | undefined> {
    return this.#ask((file, hidden) => file.read(database => selectDisplayed(database, place, now, hidden)));
  }

  async rebuild(): Promise<void> {
    await this.#inTurn(async file => {
      // Clearing fails if another process has moved the checkpoint meanwhile.
      let cleared = false;
      while (!cleared) cleared = await file.clear(await file.checkpoint(), null);
      await this.#follow(file, this.options.forRebuild);
    });
  }

  async close(): Promise<void> {
    this.#closing.abort(closed());
    await this.#oneAtATime(() => this.#release());
  }

  async #follow(file: ReadModelsFile, source: ListingSource = this.options): Promise<string> {
    const generation = await follow(source, file, this.#closing.signal);
    if (!this.#retried) await retryUnreadable(this.options, file);
    this.#retried = true;
    return generation;
  }

  #ask<Answer>(query: (file: ReadModelsFile, hidden: Hidden, generation: string) => Promise<Answer>): Promise<Answer> {
    return this.#inTurn(async file => {
      // SQLite answers without waiting, so a queue of questions would otherwise be one long stall.
      await nextTurn();
      for (;;) {
        const generation = await this.#follow(file);
        const answer = await query(file, (await this.options.hidden?.read()) ?? noneHidden, generation);
        // Otherwise another process began a rebuild, and the answer may have come from half-filled tables.
        if ((await file.checkpoint())?.generation === generation) return answer;
      }
    });
  }

  #inTurn<Answer>(work: (file: ReadModelsFile) => Promise<Answer>): Promise<Answer> {
    return this.#oneAtATime(() => this.#withSoundFile(work));
  }

  /** A file that fails is thrown away and made anew. If that fails too, memory takes its place. */
  async #withSoundFile<Answer>(work: (file: ReadModelsFile) => Promise<Answer>): Promise<Answer> {
    for (let failures = 0; ; failures++) {
      this.#closing.signal.throwIfAborted();
      const path = existsSync(dirname(this.#path)) ? this.#path : inMemory;
      if (this.#file?.path !== path) this.#release();
      try {
        this.#file ??= await ReadModelsFile.open(path);
        return await work(this.#file);
      } catch (error) {
        if (!(error instanceof FileFailure)) throw error;
        this.#release();
        if (path === inMemory) throw error.cause;
        if (failures > 0 || !discard(path)) this.#path = inMemory;
      }
    }
  }

  #release(): void {
    this.#file?.close();
    this.#file = undefined;
  }
}

function discard(path: string): boolean {
  try {
    for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
    return true;
  } catch {
    return false;
  }
}
