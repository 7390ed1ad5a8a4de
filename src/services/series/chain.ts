import { LRUCache } from 'lru-cache';
import type { Recorded } from '../../domain/history.js';
import { streamsAsOf } from '../../history/as-of.js';
import { damageIn, emptyChain, extend } from '../../history/damage.js';
import { eventAt, lineAt } from '../../history/one-line.js';
import { parseObject } from '../../io/json.js';
import { damagedHistory, unknownGame } from '../../history/line.js';
import type { StreamSource } from '../../history/loader.js';
import { categoryOf } from '../../history/streams.js';
import { nextGameId } from '../../history/succession.js';

interface Link {
  /** The game that this one follows, if any. */
  readonly before?: string | undefined;
  /** The link cannot be checked, because the game's first line or the game before it is damaged. */
  readonly isDamaged?: boolean;
}

/**
 * Which stored games follow which. A link counts only if the earlier game has the hash that the later one recorded, so
 * a history imported from a store where the series went another way joins nothing.
 */
export class SeriesChain {
  /** Histories only grow, so a link that held once holds for ever. */
  readonly #before = new LRUCache<string, string>({ max: 10_000 });

  constructor(private readonly store: StreamSource) {}

  /** The links that held at a time. */
  asOf(time: string | undefined): SeriesChain {
    return time === undefined ? this : new SeriesChain(streamsAsOf(this.store, time));
  }

  /** The ids of a game's whole series, in the order of play. Damage to a link never makes it shorter in silence. */
  async around(game: string): Promise<string[]> {
    const games = [game];
    for (let first = game; ;) {
      const { before, isDamaged } = await this.#linkOf(first);
      // An id does not lead back, so there is no telling where the series began.
      if (before === undefined && isDamaged) throw damagedHistory(first, 0);
      if (before === undefined) break;
      games.unshift((first = before));
    }
    for (let next = idAfter(game); ; next = idAfter(next)) {
      const { before, isDamaged } = await this.#linkOf(next);
      if (before === undefined && !isDamaged) return games;
      games.push(next);
    }
  }

  async before(game: string): Promise<string | undefined> {
    const { before, isDamaged } = await this.#linkOf(game);
    return isDamaged ? undefined : before;
  }

  async after(game: string): Promise<string | undefined> {
    const next = idAfter(game);
    return (await this.before(next)) === game ? next : undefined;
  }

  async #linkOf(game: string): Promise<Link> {
    if (this.#before.has(game)) return { before: this.#before.get(game) };
    const opener = await lineAt(this.store, game, 0);
    if (opener === undefined) return {};
    const event: Partial<Recorded> | undefined = parseObject(opener);
    const claim = event?.command?.follows;
    // A game's id has to bear out what it says that it follows.
    const follows = typeof claim?.game === 'string' && nextGameId(claim.game) === game ? claim : undefined;
    if (follows && (await eventAt(this.store, follows.game, follows.revision))?.hash === follows.hash) {
      this.#before.set(game, follows.game);
      return { before: follows.game };
    }
    if (!extend(emptyChain, game, opener, event)) return { before: follows?.game, isDamaged: true };
    if (follows && (await damageIn(follows.game, this.store.read(follows.game, 0))))
      return { before: follows.game, isDamaged: true };
    return {};
  }
}

function idAfter(game: string): string {
  // A league has a stream too, but no series.
  if (categoryOf(game) !== 'game') throw unknownGame(game);
  return nextGameId(game);
}
