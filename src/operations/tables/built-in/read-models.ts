import type { GameDefinition } from '../../../games/definition.js';
import type { StreamSource } from '../../../history/loader.js';
import type { GameSummary } from '../../../projections/catalogue.js';
import type { Plan } from '../../../projections/engine/definition.js';
import type { Engine } from '../../../projections/engine/engine.js';
import { Table, type Moment } from '../../../projections/engine/table.js';
import { parseListFilter, parseStandingsFilter } from '../../../projections/read-models/filters.js';
import type { ListFilter, StandingsFilter } from '../../../projections/read-models/filters.js';
import type { Result, Standings } from '../../../projections/standings.js';
import { signatureOf } from '../plans.js';
import { claims, displayedGame } from './display.js';
import { list, listGames, unreadableGames } from './list.js';
import { nights } from './nights.js';
import { Openers } from './openers.js';
import { SpotCheck } from './spot-check.js';
import { standings, StandingsReader, type LeagueInPlay } from './standings.js';

/** Scorebook's own projections share one file, since a query may read several at one moment. */
export function builtInPlan(games: readonly GameDefinition[]): Plan {
  const projections = [list, standings, nights, claims];
  const file = games.length > 0 ? `read-models-${signatureOf(projections, games)}.db` : 'read-models.db';
  return { name: 'list and standings', file, projections };
}

/** The questions that Scorebook's own projections answer. */
export class ReadModels {
  readonly #standings: StandingsReader;
  readonly #spotCheck: SpotCheck;

  constructor(
    private readonly engine: Engine,
    private readonly plan: Plan,
    private readonly store: StreamSource,
  ) {
    this.#standings = new StandingsReader(engine.totals);
    this.#spotCheck = new SpotCheck(store);
  }

  /** Newest first. */
  async list(given: ListFilter = {}): Promise<GameSummary[]> {
    const filter = parseListFilter(given);
    const read = (): Promise<GameSummary[]> =>
      this.engine.read(this.plan, filter.asOf, moment => listGames(moment, this.#openersAt(moment), filter));
    const games = await read();
    const damaged = filter.asOf === undefined ? await this.#spotCheck.damagedAmong(games) : [];
    if (damaged.length === 0) return games;
    await this.engine.markUnreadable(this.plan, damaged);
    return read();
  }

  /** `league` is the one that the filter names, if it has been started. */
  async standings(given: StandingsFilter = {}, league?: LeagueInPlay): Promise<Standings> {
    const filter = parseStandingsFilter(given);
    return this.engine.read(this.plan, filter.asOf, async moment => ({
      ...(await this.#standings.tables(moment, filter, league)),
      unreadable: await unreadableGames(moment),
    }));
  }

  /** Each person's results, as the standings count them. */
  async results(given: StandingsFilter, league?: LeagueInPlay): Promise<Map<string, Result[]>> {
    const filter = parseStandingsFilter(given);
    return this.engine.read(this.plan, filter.asOf, moment => this.#standings.results(moment, filter, league));
  }

  /** The game that the display of a place shows at some time. */
  displayed(place: string, now: number): Promise<string | undefined> {
    return this.engine.read(this.plan, undefined, moment => displayedGame(moment, this.#openersAt(moment), place, now));
  }

  #openersAt(moment: Moment): Openers {
    return new Openers(new Table(list, moment), this.store);
  }
}
