import { LRUCache } from 'lru-cache';
import type { Recorded } from '../../domain/history.js';
import { hasCode } from '../../errors/scorebook-error.js';
import { begins, parseEvent, type EventSchema } from '../../history/line.js';
import type { EventStore } from '../../store/event-store.js';

/** Null for a kind that this program has no definition of, and `unknown` when the first line is damaged. */
export type KindOfGame = string | null;

const cachedGames = 20_000;

/** Which kind each game is, which only its first event says. */
export class KindCache {
  readonly #kinds = new LRUCache<string, { kind: KindOfGame }>({ maxSize: cachedGames, sizeCalculation: () => 1 });

  constructor(
    private readonly store: EventStore,
    private readonly schemas: readonly EventSchema[],
  ) {}

  /** Undefined if the store has to be asked. */
  known(game: string): KindOfGame | undefined {
    return this.#kinds.get(game)?.kind;
  }

  learn(game: string, first: Recorded): KindOfGame {
    const kind = this.schemas.find(schema => begins(first, schema))?.kind ?? null;
    this.#kinds.set(game, { kind });
    return kind;
  }

  async read(game: string): Promise<KindOfGame> {
    const known = this.known(game);
    if (known !== undefined) return known;
    try {
      for await (const [line = ''] of this.store.read(game, 0)) return this.learn(game, parseEvent(line, game, 0));
    } catch (error) {
      if (!hasCode(error, 'history.damaged')) throw error;
    }
    return 'unknown';
  }
}
