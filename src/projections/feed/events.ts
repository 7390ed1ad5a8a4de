import { LRUCache } from 'lru-cache';
import type { Recorded } from '../../domain/history.js';
import { parseEvent, requireFormat } from '../../history/line.js';
import { categoryOf } from '../../history/streams.js';
import type { FeedPage } from '../../store/event-store.js';
import type { BowlingEvent } from '../../domain/bowling/events.js';
import { advance, viewOf, type Snapshot } from '../project.js';
import type { FeedFilter } from '../filters.js';
import type { GameReader } from '../reader.js';
import { summarise } from '../summarise.js';
import { isInScope, type EventItem } from './items.js';
import type { KindOfGame, KindCache } from './kinds.js';
import type { SummarisingProjection } from './results.js';

/** The one event that can move a game to another league or place. */
const amended: BowlingEvent['type'] = 'GameAmended';
const cachedGames = 2000;

/**
 * Picks one reader's events from the store's pages, which it must be given in order. A game is judged as it stood at
 * each event, and not as it stands now, so a reader who resumes is given just what one who never stopped is given.
 */
export class EventSelector {
  readonly #inScope = new LRUCache<string, boolean>({ maxSize: cachedGames, sizeCalculation: () => 1 });

  constructor(
    private readonly reader: GameReader,
    private readonly kinds: KindCache,
    private readonly games: readonly SummarisingProjection[],
    private readonly filter: FeedFilter,
  ) {}

  async select({ events }: FeedPage): Promise<EventItem[]> {
    const { kinds, filter } = this;
    const isScoped = filter.league !== undefined || filter.place !== undefined;
    const items: EventItem[] = [];
    let lastGame: string | undefined;
    let kind: KindOfGame | undefined;
    for (const { game, line, cursor } of events) {
      if (game !== lastGame) kind = categoryOf(game) === 'game' ? kinds.known(game) : null;
      lastGame = game;
      // What a filter leaves out is not parsed, so that a screen for one lane costs little in a busy house.
      if (kind !== undefined && !this.#takes(kind)) continue;
      const wasInScope = isScoped ? this.#inScope.get(game) : true;
      if (wasInScope === false && !line.includes(amended)) continue;

      const event = parseEvent(line, game);
      requireFormat(event);
      kind ??= event.revision === 0 ? kinds.learn(game, event) : await kinds.read(game);
      if (!this.#takes(kind)) continue;
      const mustLook = isScoped && (wasInScope === undefined || event.type === amended);
      const isTaken = mustLook ? await this.#updateScope(game, event, wasInScope) : wasInScope;
      // The event was parsed for this reader alone, so it need not be copied.
      if (isTaken) items.push({ event: Object.assign(event, { kind }), cursor });
    }
    return items;
  }

  #takes(kind: KindOfGame): kind is string {
    return kind !== null && (this.filter.kind === undefined || kind === this.filter.kind);
  }

  /**
   * Notes whether the game is in the filter's league and place after this event, and says whether to give the event.
   * An amendment is given both to those whose scope the game leaves and to those whose scope it enters.
   */
  async #updateScope(game: string, event: Recorded, known: boolean | undefined): Promise<boolean> {
    const before =
      event.revision === 0
        ? this.#isInScope(advance(this.games, undefined, event))
        : (known ?? this.#isInScope(await this.reader.snapshot(game, await this.#lastAmended(game, event.revision))));
    const after = event.type === amended ? this.#isInScope(await this.reader.snapshot(game, event.revision)) : before;
    this.#inScope.set(game, after);
    return before || after;
  }

  /** The revision of the last amendment before another, or 0. To fold only that far avoids replaying a long match. */
  async #lastAmended(game: string, before: number): Promise<number> {
    let revision = 0;
    let last = 0;
    for await (const page of this.reader.lines(game)) {
      for (const line of page) {
        if (revision === before) return last;
        if (line.includes(amended)) last = revision;
        revision++;
      }
    }
    return last;
  }

  #isInScope(snapshot: Snapshot): boolean {
    const view = viewOf(snapshot);
    const { place } = summarise(view);
    return isInScope(this.filter, { league: view.league, place });
  }
}
