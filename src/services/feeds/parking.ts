import type { Parked } from './checkpoint.js';

/** A checkpoint is written twice a second, and an outage of the handler's own should not park a whole store. */
export const mostParked = 100;

interface Place {
  readonly game: string;
  readonly revision: number;
}

/** The games whose items a subscription has set aside. However many items of a game wait, it has one entry. */
export class Parking {
  readonly #games: Map<string, Parked>;

  constructor(parked: readonly Parked[] = []) {
    this.#games = new Map(parked.map(entry => [entry.game, entry]));
  }

  /** As a checkpoint holds them. */
  get entries(): Parked[] | undefined {
    return this.#games.size > 0 ? [...this.#games.values()] : undefined;
  }

  get isFull(): boolean {
    return this.#games.size >= mostParked;
  }

  get(game: string): Parked | undefined {
    return this.#games.get(game);
  }

  park({ game, revision }: Place, tries: number, problem: string): void {
    const parkedAt = new Date().toISOString();
    this.#games.set(game, { game, revision, lastRevision: revision, items: 1, tries, problem, parkedAt });
  }

  /** Puts an item behind its game's parked one, if there is one, so that a game's items keep their order. */
  hold({ game, revision }: Place): boolean {
    this.#change(game, ({ lastRevision, items }) => ({
      lastRevision: Math.max(lastRevision, revision),
      items: items + 1,
    }));
    return this.#games.has(game);
  }

  failedAgain({ game, revision }: Place, problem: string): void {
    this.#change(game, entry => ({
      revision,
      lastRevision: Math.max(entry.lastRevision, revision),
      tries: entry.tries + 1,
      problem,
    }));
  }

  handled({ game, revision }: Place): void {
    this.#change(game, ({ items }) => ({ revision: revision + 1, items: Math.max(1, items - 1), tries: 0 }));
    this.passed({ game, revision });
  }

  /** Notes that nothing of a game waits up to this revision. The game is released unless something later does. */
  passed({ game, revision }: Place): void {
    this.#change(game, entry => ({ revision: Math.max(entry.revision, revision + 1) }));
    const entry = this.#games.get(game);
    if (entry && entry.revision > entry.lastRevision) this.#games.delete(game);
  }

  #change(game: string, change: (entry: Parked) => Partial<Parked>): void {
    const entry = this.#games.get(game);
    if (entry) this.#games.set(game, { ...entry, ...change(entry) });
  }
}
