import type { Game } from '../../games/game.js';
import { plainSeries } from '../../games/series/plain.js';
import type { SeriesRules } from '../../games/series/rules.js';
import { isUnreadable } from '../../history/line.js';
import { nextGameId } from '../../history/succession.js';
import { viewOf, type Snapshot } from '../../projections/project.js';
import {
  seriesOf,
  statusOf,
  type PlayedRound,
  type Series,
  type SeriesResult,
} from '../../projections/series/series.js';
import type { Reads, Traceable } from '../../runtime/reads.js';
import type { GameQueries } from '../games/game-queries.js';
import type { SeriesChain } from './chain.js';

/** A round is worked out once for each state of its game. */
const rounds = new WeakMap<Snapshot, PlayedRound>();

/** The read side of series. Nothing of them is stored but the links, so a correction to any game shows at once. */
export class SeriesReader implements Traceable<SeriesReader> {
  constructor(
    private readonly games: readonly Game[],
    private readonly chain: SeriesChain,
    private readonly queries: GameQueries,
    private readonly reads?: Reads,
  ) {}

  traced(reads: Reads): SeriesReader {
    return new SeriesReader(this.games, this.chain, this.queries.traced(reads), reads);
  }

  /** `isShown` may leave some of its games out. */
  async of(game: string, isShown: (game: string) => boolean = () => true, asOf?: string): Promise<Series> {
    const games = await this.chain.asOf(asOf).around(game);
    // The game that would follow has its id already.
    this.reads?.streams.push(nextGameId(games.at(-1) ?? game));
    const played: PlayedRound[] = [];
    for (const each of games.filter(isShown)) played.push(this.#roundAt(await this.queries.snapshotAsOf(each, asOf)));
    return seriesOf(played);
  }

  /** The series as it stands, hidden games included. */
  async resultOf(game: string): Promise<SeriesResult> {
    let games = [game];
    try {
      games = await this.chain.around(game);
      const snapshots: Snapshot[] = [];
      for (const each of games) snapshots.push(await this.queries.snapshot(each));
      const series = seriesOf(snapshots.map(snapshot => this.#roundAt(snapshot)));
      const revision = snapshots.reduce((sum, snapshot) => sum + snapshot.revision + 1, -1);
      const kind = snapshots[0]?.projection.kind ?? 'unknown';
      return { game: games[0] ?? game, kind, revision, status: statusOf(series), ...series };
    } catch (error) {
      if (!isUnreadable(error)) throw error;
      return { game: games[0] ?? game, kind: 'unknown', revision: 0, status: 'unreadable', ...seriesOf([]), games };
    }
  }

  rulesOf(kind: string): SeriesRules {
    return this.games.find(game => game.kind === kind)?.series ?? plainSeries;
  }

  #roundAt(snapshot: Snapshot): PlayedRound {
    const round = rounds.get(snapshot) ?? this.#roundOf(snapshot);
    rounds.set(snapshot, round);
    return round;
  }

  #roundOf(snapshot: Snapshot): PlayedRound {
    const view = viewOf(snapshot);
    const rules = this.rulesOf(view.kind);
    const round = { ...rules.round(view), people: rules.people?.(snapshot.state) };
    return { game: view.game, status: view.status, rankedBy: rules.rankedBy, ...round };
  }
}
