import type { GameDefinition } from '../../../games/definition.js';
import type { StreamSource } from '../../../history/loader.js';
import type { GameSummary } from '../../../projections/game-summary.js';
import type { Plan } from '../../../projections/engine/definition.js';
import type { Engine } from '../../../projections/engine/engine.js';
import { Table, type Cut } from '../../../projections/engine/table.js';
import type { Moment } from '../../../projections/moments.js';
import type { PlacesByWeek } from '../../../projections/places.js';
import { parseListFilter, parseStandingsFilter } from '../../../projections/filters.js';
import type { ListFilter, StandingsFilter } from '../../../projections/filters.js';
import type { Standings } from '../../../projections/standings.js';
import { noteAllGames, type Reads, type Traceable } from '../../../runtime/reads.js';
import { fingerprintOf } from '../plans.js';
import { claims, displayedGame } from './display.js';
import { list, listGames, otherGamesInPlay, unreadableGames } from './list.js';
import { nights } from './nights.js';
import { Openers } from './openers.js';
import { SpotCheck } from './spot-check.js';
import { standings, StandingsReader, type LeagueInPlay } from './standings.js';
import { stopsOf, timelinePlan } from './timeline.js';

/** Scorebook's own projections share one file, since a query may read several at one moment. */
export function builtInPlan(games: readonly GameDefinition[]): Plan {
  const projections = [list, standings, nights, claims];
  const file = games.length > 0 ? `read-models-${fingerprintOf(games)}.db` : 'read-models.db';
  return { name: 'list and standings', file, projections, ordinaryEvent: 'BallRolled' };
}

/** That plan, and after it those that few readers need. */
export function builtInPlans(games: readonly GameDefinition[]): [Plan, ...Plan[]] {
  return [builtInPlan(games), timelinePlan];
}

/** The questions that Scorebook's own projections answer. */
export class ReadModels implements Traceable<ReadModels> {
  constructor(
    private readonly engine: Engine,
    private readonly plan: Plan,
    private readonly store: StreamSource,
    private readonly time: { now(): number },
    private readonly kept = { standings: new StandingsReader(engine.totals), spotCheck: new SpotCheck(store) },
    private readonly reads?: Reads,
  ) {}

  traced(reads: Reads): ReadModels {
    return new ReadModels(this.engine, this.plan, this.store, this.time, this.kept, reads);
  }

  /** Newest first. */
  async list(given: ListFilter = {}): Promise<GameSummary[]> {
    const filter = parseListFilter(given);
    const read = (): Promise<GameSummary[]> => this.#read(filter, cut => listGames(cut, this.#openersAt(cut), filter));
    const games = await read();
    const damaged = filter.asOf === undefined ? await this.kept.spotCheck.damagedAmong(games) : [];
    if (damaged.length === 0) return games;
    await this.engine.markUnreadable(this.plan, damaged);
    return read();
  }

  /** `league` is the one that the filter names, if it has been started. */
  async standings(given: StandingsFilter = {}, league?: LeagueInPlay): Promise<Standings> {
    const filter = parseStandingsFilter(given);
    return this.#read({ ...filter, kind: league && 'bowling' }, async cut => ({
      ...(await this.kept.standings.tables(cut, filter, league)),
      unreadable: await unreadableGames(cut),
    }));
  }

  async placesByWeek(given: StandingsFilter, league?: LeagueInPlay): Promise<PlacesByWeek> {
    const filter = parseStandingsFilter(given);
    return this.#read({ ...filter, kind: league && 'bowling' }, cut => this.kept.standings.places(cut, filter, league));
  }

  /** The stops of a timeline of the standings. */
  moments(league: string | undefined): Promise<Moment[]> {
    if (this.reads) noteAllGames(this.reads, []);
    return this.engine.read(timelinePlan, undefined, cut => stopsOf(this.engine.totals, cut, league));
  }

  /** The game that the display of a place shows now. */
  displayed(place: string): Promise<string | undefined> {
    return this.#read({}, cut => displayedGame(cut, this.#openersAt(cut), place, this.time.now()));
  }

  /** `kind` is given if the answer depends on games of that kind alone. */
  #read<Answer>(
    { asOf, kind }: Pick<ListFilter, 'asOf' | 'kind'>,
    query: (cut: Cut) => Promise<Answer>,
  ): Promise<Answer> {
    return this.engine.read(this.plan, asOf, async cut => {
      if (this.reads) noteAllGames(this.reads, kind === undefined ? [] : await otherGamesInPlay(cut, kind));
      return query(cut);
    });
  }

  #openersAt(cut: Cut): Openers {
    return new Openers(new Table(list, cut), this.store);
  }
}
