import { asyncScheduler, auditTime, combineLatest, defer, distinctUntilChanged, expand, filter, finalize } from 'rxjs';
import { connect, from, lastValueFrom, map, merge, mergeMap, share, switchMap, take, takeUntil } from 'rxjs';
import { throttleTime, type Observable } from 'rxjs';
import type { Game } from '../../games/game.js';
import { plainSeries } from '../../games/series/plain.js';
import type { SeriesRules } from '../../games/series/rules.js';
import { nextGameId } from '../../history/succession.js';
import { viewOf, type Snapshot } from '../../projections/project.js';
import { seriesOf, type PlayedRound, type Series } from '../../projections/series/series.js';
import type { QueryService } from '../games/query-service.js';
import type { SeriesChain } from './chain.js';

/** A match scores with almost every key, and each of its pages follows its series. */
const leastIntervalMs = 250;

/** The read side of series. Nothing of them is stored but the links, so a correction to any game shows at once. */
export class SeriesReader {
  readonly #watched = new Map<string, Observable<string>>();
  readonly #rounds = new WeakMap<Snapshot, PlayedRound>();

  constructor(
    private readonly games: readonly Game[],
    private readonly chain: SeriesChain,
    private readonly queries: QueryService,
  ) {}

  async of(game: string): Promise<Series> {
    const rounds: PlayedRound[] = [];
    for (const each of await this.chain.around(game)) rounds.push(this.#roundAt(await this.queries.snapshot(each)));
    return seriesOf(rounds);
  }

  /** The series as JSON: now, and then whenever it differs. All who watch through one game share the work. */
  watch(game: string): Observable<string> {
    // A newcomer asks for itself, because the next shared value comes only with the next change.
    const now = defer(() => this.of(game)).pipe(map(series => JSON.stringify(series)));
    return defer(() => this.#shared(game)).pipe(
      connect(later => merge(now.pipe(takeUntil(later)), later)),
      distinctUntilChanged(),
    );
  }

  /** Once the queries are closed, waits for every watcher to reach the end. */
  async idle(): Promise<void> {
    await Promise.allSettled([...this.#watched.values()].map(watched => lastValueFrom(watched)));
  }

  rulesOf(kind: string): SeriesRules {
    return this.games.find(game => game.kind === kind)?.series ?? plainSeries;
  }

  #shared(game: string): Observable<string> {
    const shared =
      this.#watched.get(game) ??
      from(this.chain.around(game)).pipe(
        expand(games => this.#lengthened(games)),
        switchMap(games => combineLatest(games.map(each => this.queries.watch(each)))),
        // A command's events come in one turn, and only the totals after the last of them are worth showing.
        auditTime(0),
        throttleTime(leastIntervalMs, asyncScheduler, { leading: true, trailing: true }),
        map(snapshots => JSON.stringify(seriesOf(snapshots.map(snapshot => this.#roundAt(snapshot))))),
        finalize(() => this.#watched.delete(game)),
        share(),
      );
    this.#watched.set(game, shared);
    return shared;
  }

  /** The chain again, once a game follows its last. */
  #lengthened(games: readonly string[]): Observable<string[]> {
    const last = games.at(-1) ?? '';
    const unsubscribed = new AbortController();
    return from(this.queries.follow(nextGameId(last), 0, unsubscribed.signal)).pipe(
      take(1),
      finalize(() => unsubscribed.abort()),
      mergeMap(() => this.chain.around(last)),
      filter(longer => longer.at(-1) !== last),
    );
  }

  #roundAt(snapshot: Snapshot): PlayedRound {
    const round = this.#rounds.get(snapshot) ?? this.#roundOf(snapshot);
    this.#rounds.set(snapshot, round);
    return round;
  }

  #roundOf(snapshot: Snapshot): PlayedRound {
    const view = viewOf(snapshot);
    const rules = this.rulesOf(view.kind);
    return { game: view.game, status: view.status, rankedBy: rules.rankedBy, ...rules.round(view, snapshot.state) };
  }
}
