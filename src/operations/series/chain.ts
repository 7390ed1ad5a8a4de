import { LRUCache } from 'lru-cache';
import type { Predecessor, Recorded } from '../../domain/history.js';
import { gameIdPattern, parseEvent, unknownGame } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import { nextGameId } from '../../history/succession.js';
import type { EventStore } from '../../store/event-store.js';

/**
 * Which stored games follow which. A link counts only if the earlier game has the hash that the later one recorded, so
 * a history imported from a store where the series went another way joins nothing.
 */
export class SeriesChain {
  /** Histories only grow, so a link that held once holds for ever. */
  readonly #before = new LRUCache<string, string>({ max: 10_000 });

  constructor(private readonly store: EventStore) {}

  /** The ids of a game's whole series, in the order of play. */
  async around(game: string): Promise<string[]> {
    const games = [game];
    for (let at = await this.before(game); at; at = await this.before(at)) games.unshift(at);
    for (let at = await this.after(game); at; at = await this.after(at)) games.push(at);
    return games;
  }

  async before(game: string): Promise<string | undefined> {
    if (!this.#before.has(game)) {
      const follows = await this.#claimOf(game);
      if (follows && (await this.#holds(follows))) this.#before.set(game, follows.game);
    }
    return this.#before.get(game);
  }

  async after(game: string): Promise<string | undefined> {
    // A league has a stream too, but no series.
    if (categoryOf(game) !== 'game') throw unknownGame(game);
    const next = nextGameId(game);
    return (await this.before(next)) === game ? next : undefined;
  }

  /** What a game says that it follows, if its id bears that out. */
  async #claimOf(game: string): Promise<Predecessor | undefined> {
    const follows = (await eventAt(this.store, game, 0))?.command?.follows;
    return follows && nextGameId(follows.game) === game ? follows : undefined;
  }

  async #holds({ game, revision, hash }: Predecessor): Promise<boolean> {
    return (await eventAt(this.store, game, revision))?.hash === hash;
  }
}

/** Nothing for an event that is missing or unreadable: a damaged game must not hide the rest of its series. */
export async function eventAt(store: EventStore, game: string, revision: number): Promise<Recorded | undefined> {
  if (!gameIdPattern.test(game) || !Number.isSafeInteger(revision)) return undefined;
  for await (const [line = ''] of store.read(game, revision)) {
    try {
      return parseEvent(line, game, revision);
    } catch {
      return undefined;
    }
  }
  return undefined;
}
