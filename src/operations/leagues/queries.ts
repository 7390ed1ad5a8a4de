import type { Observable } from 'rxjs';
import type { History } from '../../audit/history.js';
import { whole } from '../../commands/fields.js';
import { explain } from '../../commands/parse.js';
import { limits } from '../../domain/league/settings.js';
import { bowlerKey, findTeam, gamesEverTaken, gamesOf, lastWeekWithGames } from '../../domain/league/state.js';
import { unknownTeam, weekWith } from '../../domain/league/state.js';
import { ScorebookError } from '../../errors/scorebook-error.js';
import type { StreamType } from '../../games/stream-types.js';
import { formatHistory } from '../../history/file.js';
import { readEvents } from '../../history/loader.js';
import { leagueStream } from '../../history/league-stream.js';
import { unknownRevision } from '../../history/line.js';
import { pack } from '../../files/packed/file.js';
import { changesBetween } from '../../projections/league/changes.js';
import { recordOf } from '../../projections/league/game-record.js';
import { amendmentsOf, leagueOf, protestsOf } from '../../projections/league/history.js';
import { lineUpsOf, recordOfBowler } from '../../projections/league/in-force.js';
import { seasonOf, type Season, type SeasonBowler } from '../../projections/league/season.js';
import { tableOf } from '../../projections/league/table.js';
import type { BowlerRecord, LeagueAmendment, LeagueChange, LeagueSummary } from '../../projections/league/view.js';
import type { LeagueTable, LineUps, MatchResult, Protest } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import type { QueryService } from '../games/query-service.js';
import { yielding } from '../../runtime/yielding.js';
import { refused } from './desk.js';
import type { LeagueReader, LoadedLeague } from './reader.js';

export interface AsOf {
  readonly week?: number | undefined;
}

/** A league's read side. What it gives may share parts with a cache, so it must not be changed. */
export class LeagueQueries {
  readonly #tables = new WeakMap<LoadedLeague, Map<number | undefined, LeagueTable>>();

  constructor(
    private readonly rulebooks: readonly StreamType[],
    private readonly store: EventStore,
    private readonly reader: LeagueReader,
    private readonly queries: QueryService,
  ) {}

  /** By name. */
  async list(): Promise<LeagueSummary[]> {
    const leagues: LeagueSummary[] = [];
    for await (const { stream, state } of this.reader.heads())
      leagues.push({ name: state.name, stream, week: lastWeekWithGames(state), teams: state.teams.length });
    return leagues.sort((a, b) => a.name.localeCompare(b.name));
  }

  async table(name: string, { week }: AsOf = {}): Promise<LeagueTable> {
    if (week !== undefined) requireWeek(week, 0);
    const league = await this.#load(name);
    const tables = this.#tables.get(league) ?? new Map<number | undefined, LeagueTable>();
    const table = tables.get(week) ?? tableOf(league.season, league.head, week);
    // The latest is kept, and one other.
    for (const kept of tables.keys()) if (kept !== undefined && week !== undefined) tables.delete(kept);
    this.#tables.set(league, tables.set(week, table));
    return table;
  }

  /** The table as JSON: now, and after each change. */
  watch(name: string, { week }: AsOf = {}): Observable<string> {
    return this.queries.liveTable(`${leagueStream(String(name))} ${week}`, () => this.table(name, { week }));
  }

  async bowler(name: string, bowler: string): Promise<BowlerRecord> {
    const { season } = await this.#load(name);
    return recordOfBowler(season, requireBowler(season, bowler));
  }

  /** Gives each team's present name for any that it has had, and leaves other text as it is. */
  async presentNames(name: string): Promise<(team: string) => string> {
    const { state } = await this.reader.head(name);
    return team => findTeam(state, team) ?? team;
  }

  /** A team's match in a week: the latest with results, unless given. */
  async match(name: string, given: string, asOf: AsOf = {}): Promise<MatchResult> {
    const { week, matches } = await this.table(name, asOf);
    const { state } = await this.reader.head(name);
    const team = findTeam(state, String(given));
    if (team === undefined) throw refused(unknownTeam(state, given));
    const match = matches.find(({ teams }) => teams.includes(team));
    if (match) return match;
    throw new ScorebookError('league.no-match', `${team} has no match in week ${week}.`);
  }

  async lineUps(name: string, week: number): Promise<LineUps> {
    requireWeek(week, 1);
    return lineUpsOf((await this.#load(name)).season, week);
  }

  async protests(name: string): Promise<Protest[]> {
    return protestsOf((await this.#load(name)).season);
  }

  async amendments(name: string): Promise<LeagueAmendment[]> {
    const { season, head } = await this.#load(name);
    return amendmentsOf(season, await readEvents(this.store, head.stream));
  }

  /** What one amendment changed: the season is replayed with its stream cut just before it, and again just after. */
  async changes(name: string, amendment: Pick<LeagueAmendment, 'stream' | 'revision'>): Promise<LeagueChange[]> {
    const { stream, revision } = amendment;
    const league = await this.#load(name);
    const { head, games } = league;
    if (stream !== head.stream && !games.has(stream))
      throw new ScorebookError('league.unknown-game', `Game ${stream} does not count in ${head.state.name}.`);
    const events = await readEvents(this.store, stream);
    if (!events[revision]) throw unknownRevision(stream, revision, events.length - 1);

    const upTo = async (end: number): Promise<Season> => {
      const cut = events.slice(0, end);
      if (stream === head.stream)
        return (await league.advance(this.store, { stream, revision: end - 1, state: leagueOf(cut) }, [])).season;
      const [record, others] = [recordOf(cut), new Map(games)];
      if (record) others.set(stream, record);
      else others.delete(stream);
      return seasonOf(head.state, others);
    };
    return changesBetween(await upTo(revision), await upTo(revision + 1));
  }

  /** The ids of the games that count. */
  async games(name: string): Promise<string[]> {
    return gamesOf((await this.reader.head(name)).state);
  }

  /** Where a game counts. Of several leagues that have taken it, this gives one. */
  async leagueOf(game: string): Promise<{ name: string; week: number } | undefined> {
    for await (const { state } of this.reader.heads()) {
      const week = weekWith(state, game);
      if (week !== undefined) return { name: state.name, week };
    }
    return undefined;
  }

  /** The league's history, and then that of every game that it has ever taken. */
  async *export(name: string): AsyncIterable<string> {
    for await (const { pages } of this.#histories(name)) for await (const page of pages) yield formatHistory(page);
  }

  /** The same as a packed file. */
  async *pack(name: string): AsyncIterable<Uint8Array> {
    yield await pack(this.rulebooks, this.#histories(name));
  }

  async *#histories(name: string): AsyncIterable<History> {
    const { stream } = await this.reader.head(name);
    yield { game: stream, pages: this.store.read(stream, 0) };
    // The league is read again, in case it took a game while its history was being written out.
    for await (const game of yielding(gamesEverTaken((await this.reader.head(name)).state)))
      yield { game, pages: this.store.read(game, 0) };
  }

  /** A table with a game left out would be wrong without saying so. */
  async #load(name: string): Promise<LoadedLeague> {
    const league = await this.reader.load(name);
    for (const error of league.unreadable.values()) throw error;
    return league;
  }
}

export function requireBowler({ state, bowlers }: Season, name: string): SeasonBowler {
  const bowler = bowlers.get(bowlerKey(state, String(name)));
  if (bowler) return bowler;
  throw new ScorebookError('league.unknown-bowler', `${state.name} has no bowler called ${name}.`);
}

function requireWeek(week: number, least: number): void {
  const range = whole(least, limits.weeks);
  if (!range.safeParse(week).success) throw new ScorebookError('query.invalid', `The week ${explain(range, week)}.`);
}
