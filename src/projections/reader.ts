import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { defer, finalize, from, mergeAll, mergeMap, startWith, type Observable } from 'rxjs';
import type { Recorded } from '../domain/history.js';
import { ScorebookError } from '../errors/scorebook-error.js';
import type { EventStore, Page } from '../store/event-store.js';
import { gameIdPattern, unknownGame, unknownRevision } from '../history/line.js';
import { observed } from '../history/fold.js';
import { load, parsePages, readPages } from '../history/loader.js';
import { noSnapshots, Snapshots, type Codec } from '../history/snapshots.js';
import { isIdOf } from '../history/streams.js';
import { SharedLoads } from '../concurrency/shared-loads.js';
import { pageSize } from '../store/sql-pages.js';
import type { Subscriptions } from '../store/subscriptions.js';
import { advance, project, sentenceOf, snapshotFold, type Snapshot } from './project.js';
import type { Projection } from './projection.js';

const cachedGames = 500;
/** On the way to a past revision, a snapshot is kept at every multiple of this. */
const snapshotEvery = 1000;
const cachedPastSnapshots = 2000;

const codec: Codec<Snapshot> = {
  side: 'read',
  fields: ({ projection: _, ...fields }) => fields,
  restore(projection, fields, { game, revision, hash, at }) {
    const { state, createdAt } = fields as Snapshot;
    return { projection: projection as Projection, state, game, revision, hash, createdAt, at };
  },
};

/** The read side of single games: where the store's pages become events and snapshots. */
export class GameReader {
  readonly #latest = new LRUCache<string, Snapshot>({ max: cachedGames });
  readonly #past = new LRUCache<string, Snapshot>({ max: cachedPastSnapshots });
  /** Long replays take turns, since each holds a page in memory and keeps snapshots that shorten the next. */
  readonly #longReplays = pLimit(1);
  readonly #loads = new SharedLoads();
  readonly #onDisk: Snapshots<Snapshot>;

  constructor(
    private readonly store: EventStore,
    private readonly subscriptions: Subscriptions,
    private readonly projections: readonly Projection[],
    snapshots = noSnapshots,
  ) {
    this.#onDisk = new Snapshots(snapshots, codec);
  }

  /** The lines of a stream of any category, as stored, from revision 0 to the present end. */
  async *lines(stream: string): AsyncIterable<Page> {
    let found = false;
    for await (const page of gameIdPattern.test(stream) ? this.store.read(stream, 0) : []) {
      found = true;
      yield page;
    }
    if (!found) throw unknownGame(stream);
  }

  /** A game's events from revision 0 to the present end. */
  async *history(game: string): AsyncIterable<Recorded[]> {
    requireGameId(game);
    yield* readPages({ read: stream => this.lines(stream) }, game);
  }

  /** The game now, or at a revision. */
  snapshot(game: string, revision?: number): Promise<Snapshot> {
    if (revision === undefined || revision === 0)
      return this.#loads.run(`${revision} ${game}`, () => this.#load(game, revision));
    const isNear = revision - (this.#nearest(game, revision)?.revision ?? 0) < pageSize;
    return isNear ? this.#load(game, revision) : this.#longReplays(() => this.#load(game, revision));
  }

  /** The latest snapshot at hand that is not past a revision. */
  #nearest(game: string, until: number): Snapshot | undefined {
    const latest = this.#latest.get(game);
    if (!latest || latest.revision <= until) return latest;
    for (let revision = until - (until % snapshotEvery); revision > 0; revision -= snapshotEvery) {
      const kept = this.#past.get(`${revision} ${game}`);
      if (kept) return kept;
    }
    return undefined;
  }

  async #load(game: string, revision?: number): Promise<Snapshot> {
    if (revision !== undefined) requireRevision(revision, 0);
    requireGameId(game);
    const until = revision ?? Infinity;
    const fold = snapshotFold(this.projections);
    const keeping = observed(fold, (event, _, after) => {
      if (event.revision > 0 && event.revision % snapshotEvery === 0)
        this.#past.set(`${event.revision} ${game}`, after);
    });
    const from = this.#nearest(game, until);
    const snapshot = await load(this.store, game, revision === undefined ? fold : keeping, from, until, this.#onDisk);
    if (!snapshot) throw unknownGame(game);
    if (snapshot.revision > (this.#latest.peek(game)?.revision ?? -1)) this.#latest.set(game, snapshot);
    if (revision === undefined || snapshot.revision === revision) return snapshot;
    throw unknownRevision(game, revision, snapshot.revision);
  }

  /** One page of the events after a revision, each with its sentence. */
  async log(game: string, after: number): Promise<(Recorded & { readonly sentence: string })[]> {
    let before = after < 0 ? undefined : await this.snapshot(game, after);
    const pages = before ? readPages(this.store, game, before) : this.history(game);
    for await (const page of pages) {
      return page.map(event => {
        const earlier = before;
        before = advance(this.projections, earlier, event);
        return { ...event, sentence: sentenceOf(this.projections, earlier, event) };
      });
    }
    return [];
  }

  /** A snapshot at every revision, from the start to the present end. */
  replay(game: string): Observable<Snapshot> {
    return defer(() => this.history(game)).pipe(mergeAll(), project(this.projections));
  }

  /** The game now, then a snapshot at every later revision. */
  watch(game: string): Observable<Snapshot> {
    return defer(() => this.snapshot(game)).pipe(
      mergeMap(now => this.#follow(game, now.revision).pipe(project(this.projections, now), startWith(now))),
    );
  }

  /** A game's events after a revision: history, then live. */
  events(game: string, after = -1): Observable<Recorded> {
    return defer(async () => {
      requireRevision(after, -1);
      await this.snapshot(game, 0);
    }).pipe(mergeMap(() => this.#follow(game, after)));
  }

  #follow(game: string, after: number): Observable<Recorded> {
    return abortable(signal => parsePages(this.subscriptions.game(game, after + 1, signal), game, after + 1));
  }
}

function abortable<Item>(open: (signal: AbortSignal) => AsyncIterable<readonly Item[]>): Observable<Item> {
  return defer(() => {
    const unsubscribed = new AbortController();
    return from(open(unsubscribed.signal)).pipe(
      mergeAll(),
      finalize(() => unsubscribed.abort()),
    );
  });
}

function requireGameId(game: string): void {
  if (!isIdOf('game', game)) throw unknownGame(game);
}

function requireRevision(revision: number, least: number): void {
  if (!Number.isSafeInteger(revision) || revision < least) {
    throw new ScorebookError('query.invalid', `A revision is a whole number from 0, not ${String(revision)}.`);
  }
}
