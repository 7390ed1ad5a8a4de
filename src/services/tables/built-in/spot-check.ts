import { LRUCache } from 'lru-cache';
import { hasCode, messageOf } from '../../../errors/scorebook-error.js';
import { readPages, type StreamSource } from '../../../history/loader.js';
import type { GameSummary } from '../../../projections/game-summary.js';
import type { UnreadableGame } from '../../../projections/engine/definition.js';

/** Enough for a screenful of bowling games, and little enough to keep a list quick. */
const eventsForEachList = 5000;
const trustedForMs = 10 * 60_000;

/**
 * An edit in the database adds nothing to the feed, so the list would never hear of it. This checks the hashes of the
 * first games of a list. Any other keeps the scores that it had before the edit.
 */
export class SpotCheck {
  readonly #sound = new LRUCache<string, true>({ max: 10_000, ttl: trustedForMs });

  constructor(private readonly store: StreamSource) {}

  async damagedAmong(games: readonly GameSummary[]): Promise<UnreadableGame[]> {
    const damaged: UnreadableGame[] = [];
    let left = eventsForEachList;
    for (const { game, revision, status } of games) {
      if (status === 'unreadable' || revision >= left) continue;
      left -= revision + 1;
      if (this.#sound.has(game)) continue;
      try {
        for await (const _ of readPages(this.store, game));
        this.#sound.set(game, true);
      } catch (error) {
        if (!hasCode(error, 'history.damaged', 'history.too-new', 'store.damaged')) throw error;
        damaged.push({ game, revision, problem: messageOf(error) });
      }
    }
    return damaged;
  }
}
