import { LRUCache } from 'lru-cache';
import type { Command, Decider, Event } from '../../domain/decider.js';
import { hasEnded, type Recorded } from '../../domain/history.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import { revisionOf } from '../../history/line.js';
import { parseSealed } from '../../history/loader.js';
import { categoryOf } from '../../history/streams.js';
import { SharedLoads } from '../../concurrency/shared-loads.js';
import type { EventStore, FeedPage } from '../../store/event-store.js';
import { unreadableSummary, type GameSummary } from '../game-summary.js';
import { advance, viewOf, type Snapshot } from '../project.js';
import type { GameView, Projection } from '../projection.js';
import type { FeedFilter } from '../filters.js';
import type { Round } from '../series/round.js';
import { summaryOf } from '../summarise.js';
import { isInScope, type ResultItem } from './items.js';
import type { KindCache } from './kinds.js';

/** A projection that can also give a game's status, and its part in a series. */
export interface SummarisingProjection extends Projection {
  readonly decider: Decider<unknown, Command, Event>;
  readonly series: { round(view: GameView): Round };
}

/** A point in a game's history that a reader may be told of. */
export interface Mark {
  readonly summary: GameSummary;
  /** Whether the game has ended, or was reopened, with another outcome than at its last result. */
  readonly isResult: boolean;
  /** How its series may have changed: it was opened after another game, has ended, or was amended since it ended. */
  readonly cause: 'opened' | 'ended' | 'amended';
}

interface Found extends Mark {
  readonly cursor: string;
  readonly kind: string;
  /** The game's last result before this. */
  readonly previous: GameSummary | undefined;
}

const cachedGames = 2000;

/** The results in the store's pages. They follow from each game's history alone, so all readers share one fold. */
export class Results {
  readonly #folds = new LRUCache<string, ResultFold>({ max: cachedGames });
  readonly #found = new WeakMap<FeedPage, Promise<Found[]>>();
  readonly #loads = new SharedLoads();

  constructor(
    private readonly store: EventStore,
    private readonly kinds: KindCache,
    private readonly games: readonly SummarisingProjection[],
  ) {}

  async select(page: FeedPage, filter: FeedFilter): Promise<ResultItem[]> {
    return (await this.marks(page, filter))
      .filter(({ isResult }) => isResult)
      .map(({ summary, cursor }) => ({ summary: structuredClone(summary), cursor }));
  }

  /** Every mark in a page, which the results are among. */
  async marks(page: FeedPage, filter: FeedFilter): Promise<Found[]> {
    const finding = this.#found.get(page) ?? this.#find(page);
    this.#found.set(page, finding);
    finding.catch(() => this.#found.delete(page));
    return (await finding)
      .filter(({ kind }) => filter.kind === undefined || kind === filter.kind)
      .filter(({ summary, previous }) => isInScope(filter, summary) || (previous && isInScope(filter, previous)));
  }

  async #find({ events }: FeedPage): Promise<Found[]> {
    const found: Found[] = [];
    for (const { game, line, cursor } of events) {
      if (categoryOf(game) !== 'game') continue;
      const fold = this.#folds.get(game) ?? new ResultFold(game, this.games);
      this.#folds.set(game, fold);
      const revision = revisionOf(line);
      if (revision === fold.next) fold.take(line);
      else if (!fold.isBroken && (revision ?? Infinity) > fold.next) await this.#catchUp(fold);

      const index = fold.marks.findLastIndex(({ summary }) => summary.revision === (revision ?? fold.next));
      const mark = fold.marks[index];
      if (!mark) continue;
      const kind = mark.summary.status === 'unreadable' ? await this.kinds.read(game) : mark.summary.kind;
      const previous = fold.marks.findLast(({ isResult }, place) => isResult && place < index)?.summary;
      if (kind !== null) found.push({ ...mark, cursor, kind, previous });
    }
    return found;
  }

  #catchUp(fold: ResultFold): Promise<void> {
    return this.#loads.run(fold.game, async () => {
      let revision = fold.next;
      for await (const page of this.store.read(fold.game, revision)) {
        // Another reader may have moved the fold on in the meantime.
        for (const line of page) {
          if (revision === fold.next) fold.take(line);
          revision++;
        }
      }
    });
  }
}

/** One game's results so far. */
class ResultFold {
  readonly marks: Mark[] = [];
  /** The revision that it takes next, or that it could not read. */
  next = 0;
  isBroken = false;
  #snapshot: Snapshot | undefined;
  #commandEnd = 0;
  #hash = '';
  #lastResult: GameSummary | undefined;
  /** What the game was worth to its series at its last mark, once it has ended. */
  #round: string | undefined;
  /** Whether it follows another game, until that is marked. */
  #isJustOpened = false;

  constructor(
    readonly game: string,
    private readonly games: readonly SummarisingProjection[],
  ) {}

  take(line: string): void {
    if (this.isBroken) return;
    try {
      const [event] = parseSealed([line], this.game, this.next, this.#hash) as [Recorded];
      this.#hash = event.hash;
      this.#snapshot = advance(this.games, this.#snapshot, event);
      if (event.command?.follows) this.#isJustOpened = true;
      if (event.command) this.#commandEnd = this.next + event.command.events - 1;
      // Halfway through a command's events, a game may be in a state that nobody was ever shown.
      if (this.next >= this.#commandEnd) this.#mark(this.#snapshot);
      this.next++;
    } catch (error) {
      if (!(error instanceof ScorebookError)) throw error;
      this.isBroken = true;
      const summary = unreadableSummary(this.game, this.next, error.message);
      this.marks.push({ summary, isResult: true, cause: 'amended' });
    }
  }

  #mark(snapshot: Snapshot): void {
    const game = snapshot.projection as SummarisingProjection;
    const last = this.#lastResult;
    const isEnded = hasEnded(game.decider.status(snapshot.state));
    const mayBeResult = isEnded || (last !== undefined && hasEnded(last.status));
    if (!mayBeResult && !this.#isJustOpened) return;
    this.#isJustOpened = false;
    const view = viewOf(snapshot);
    const summary = summaryOf(view);
    if (!mayBeResult) return void this.marks.push({ summary, isResult: false, cause: 'opened' });

    const isResult = !last || outcomeOf(summary) !== outcomeOf(last);
    // A handicap or the award of a set changes the round, and no result.
    const round = JSON.stringify(game.series.round(view));
    const cause = last ? 'amended' : 'ended';
    if (isResult || round !== this.#round) this.marks.push({ summary, isResult, cause });
    if (isResult) this.#lastResult = summary;
    this.#round = round;
  }
}

function outcomeOf({ revision, openDisputes, title, ...outcome }: GameSummary): string {
  return JSON.stringify(outcome);
}
