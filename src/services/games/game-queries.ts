import type { Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { Game } from '../../games/game.js';
import { notYetStarted, revisionAsOf } from '../../history/as-of.js';
import { unknownGame } from '../../history/line.js';
import { readPages } from '../../history/loader.js';
import { categoryOf } from '../../history/streams.js';
import { officialChanges, type GameChange, type Rename } from '../../projections/changes.js';
import { viewOf, type Snapshot } from '../../projections/project.js';
import type { GameView } from '../../projections/projection.js';
import type { GameReader } from '../../projections/reader.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import type { EventStore } from '../../store/event-store.js';

/** Single games as they stand, or stood. */
export class GameQueries implements Traceable<GameQueries> {
  constructor(
    private readonly store: EventStore,
    private readonly reader: GameReader,
    private readonly reads?: Reads,
  ) {}

  traced(reads: Reads): GameQueries {
    return new GameQueries(this.store, this.reader, reads);
  }

  /** The view now, or at a revision. It shares parts with the cached fold, so it must not be changed. */
  async view(game: string, at?: number): Promise<GameView> {
    return viewOf(await this.snapshot(game, at));
  }

  async snapshot(game: string, at?: number): Promise<Snapshot> {
    return this.reader.snapshot(this.#noted(game), at);
  }

  /** The game as it stood at a time. Without one, it is the game now. */
  async snapshotAsOf(game: string, asOf: string | undefined): Promise<Snapshot> {
    if (asOf === undefined) return this.snapshot(game);
    const { createdAt } = await this.snapshot(game, 0);
    const revision = await revisionAsOf(this.store, game, asOf);
    if (revision >= 0) return this.snapshot(game, revision);
    throw notYetStarted(game, createdAt, asOf);
  }

  /** What differs between a revision and a later one, or the last. */
  async changes(game: string, from: number, to?: number): Promise<GameChange[]> {
    if (to !== undefined && from > to)
      throw new ScorebookError('query.invalid', `"from" must not be after "to", but ${from} is after ${to}.`);
    const earlier = await this.snapshot(game, from);
    const later = await this.snapshot(game, to);
    const type = later.projection as Game;
    const renames: Rename[] = [];
    for await (const page of type.renameIn ? readPages(this.store, game, earlier, later.revision) : [])
      renames.push(...page.flatMap(event => type.renameIn?.(event) ?? []));
    const [before, after] = [viewOf(earlier), viewOf(later)];
    return [...type.changes(before, after, renames), ...officialChanges(before, after)];
  }

  /** Rejects unless the game is there and can be read. */
  async require(game: string): Promise<void> {
    await this.snapshot(game, 0);
  }

  history(game: string): AsyncIterable<Recorded[]> {
    return this.reader.history(this.#noted(game));
  }

  log(game: string, after: number): ReturnType<GameReader['log']> {
    return this.reader.log(this.#noted(game), after);
  }

  /** The id of the one game that has this id or prefix, among those that are `wanted`. */
  async find(name: string, wanted: (game: string) => boolean = () => true): Promise<string> {
    const prefix = name.trim().toLowerCase();
    if (prefix === '') throw unknownGame(name);
    this.reads?.prefixes.push(prefix);
    for await (const _ of isGame(prefix) && wanted(prefix) ? this.store.read(prefix, 0) : []) return prefix;

    const found: string[] = [];
    for await (const page of this.store.games(prefix)) if (found.push(...page.filter(isGame).filter(wanted)) > 1) break;
    const [game, ...others] = found;
    if (game === undefined) throw unknownGame(name);
    if (others.length === 0) return game;
    const message = `Several games begin with ${prefix}, such as ${found.slice(0, 3).join(', ')}. Give more of the id.`;
    throw new ScorebookError('game.ambiguous', message);
  }

  async hasGames(): Promise<boolean> {
    for await (const page of this.store.games()) if (page.some(isGame)) return true;
    return false;
  }

  #noted(game: string): string {
    this.reads?.streams.push(game);
    return game;
  }
}

function isGame(stream: string): boolean {
  return categoryOf(stream) === 'game';
}
