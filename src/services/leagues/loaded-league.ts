import { bowlerKey, gamesOf, weekOf, weekWith } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { StreamSource } from '../../history/loader.js';
import type { GameRecord, GameRecords } from '../../projections/league/game-record.js';
import type { LeagueHead } from '../../projections/league/history.js';
import { patched } from '../../projections/league/patched-map.js';
import { seasonOf, type Season } from '../../projections/league/season.js';
import type { SeasonBowler } from '../../projections/league/tally.js';
import { tableOf } from '../../projections/league/table.js';
import type { LeagueTable } from '../../projections/league/view.js';
import { readRecords } from './records.js';

/** A league with the games that count in it, at one moment. It never changes. */
export class LoadedLeague {
  readonly #tables = new Map<number | undefined, LeagueTable>();
  #season: Season | undefined;
  /** A season of this league at another moment, which has most of its weeks. */
  #earlier: Season | undefined;

  constructor(
    readonly head: LeagueHead,
    readonly games: GameRecords = new Map(),
    /** Games that are damaged or missing, or come from a newer release. */
    readonly unreadable: ReadonlyMap<string, ScorebookError> = new Map(),
  ) {}

  get season(): Season {
    this.#season ??= seasonOf(this.head.state, this.games, this.#earlier);
    this.#earlier = undefined;
    return this.#season;
  }

  /** The weekly sheet after a week, or after the last with games. That one is kept, and one other. */
  table(week?: number): LeagueTable {
    const table = this.#tables.get(week) ?? Object.freeze(tableOf(this.season, this.head, week));
    for (const kept of this.#tables.keys()) if (kept !== undefined && week !== undefined) this.#tables.delete(kept);
    this.#tables.set(week, table);
    return table;
  }

  /** Reads only the games that have grown, or that are new to the league. */
  async advance(store: StreamSource, head: LeagueHead, grown: Iterable<string>): Promise<LoadedLeague> {
    const stale = [...grown].filter(game => weekWith(head.state, game) !== undefined);
    if (head.revision === this.head.revision && stale.length === 0) return this;
    const unread = new Set(
      [...stale, ...this.unreadable.keys()].filter(game => weekWith(head.state, game) !== undefined),
    );
    for (const [number, { games }] of head.state.weeks) {
      if (this.head.revision >= 0 && games === weekOf(this.head.state, number).games) continue;
      for (const game of games.keys()) if (!this.games.has(game)) unread.add(game);
    }
    const unreadable = new Map<string, ScorebookError>();
    const read = await readRecords(store, [...unread], (game, error) => unreadable.set(game, error));
    const fresh = new Map(read.map(record => [record.game, record]));
    for (const game of unread) if (!fresh.has(game) && !unreadable.has(game)) unreadable.set(game, lost(game, head));

    const wasWhole = this.head.revision >= 0 && this.unreadable.size === 0;
    const hasSameGames = wasWhole && unreadable.size === 0 && head.state.weeks === this.head.state.weeks;
    const games = hasSameGames
      ? patched(this.games, fresh)
      : inOrder(head, game => (unread.has(game) ? fresh : this.games).get(game));
    const league = new LoadedLeague(head, games, unreadable);
    league.#earlier = this.#season ?? this.#earlier;
    return league;
  }
}

/** The league's own order, whichever games were read first. */
function inOrder({ state }: LeagueHead, recordOf: (game: string) => GameRecord | undefined): GameRecords {
  const games = new Map<string, GameRecord>();
  for (const game of gamesOf(state)) {
    const record = recordOf(game);
    if (record) games.set(game, record);
  }
  return games;
}

function lost(game: string, { state }: LeagueHead): ScorebookError {
  const message = `Game ${game} counts in ${state.name}, but is not in this store. Import it, or release it from the league.`;
  return new ScorebookError('history.damaged', message);
}

export function requireBowler({ state, bowlers }: Season, name: string): SeasonBowler {
  const bowler = bowlers.get(bowlerKey(state, name));
  if (bowler) return bowler;
  throw new ScorebookError('league.unknown-bowler', `${state.name} has no bowler called ${name}.`);
}
