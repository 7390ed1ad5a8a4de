import { weekWith } from '../../domain/league/state.js';
import type { Parts, SnapshotStore } from '../../history/snapshots.js';
import type { GameRecord, GameRecords } from '../../projections/league/game-record.js';
import type { LeagueTable } from '../../projections/league/view.js';
import type { EventStore } from '../../store/event-store.js';
import type { LoadedLeague } from './loaded-league.js';
import { newsAfter, type News } from './news.js';
import { packRecords, unpackRecords } from './packed-records.js';

/** A league that was read after the store had reached a cursor. */
export interface LeagueAt {
  readonly league: LoadedLeague;
  readonly cursor: string | undefined;
}

interface Header {
  readonly cursor: string;
  readonly games: number;
}

/**
 * The snapshots of a league's games and of its weekly sheet. To ask the store about each game would cost as much as
 * reading it, so they hold one cursor, which names the store, a place in its feed and the hash of the event there.
 */
export class SavedLeague {
  constructor(
    private readonly store: EventStore,
    private readonly snapshots: SnapshotStore,
    private readonly stream: string,
  ) {}

  /** The games as they were saved, and which streams have grown since. */
  async games(): Promise<{ games: GameRecords; news: News } | undefined> {
    const { parts, news } = (await this.#open('games')) ?? {};
    if (!parts || !news) return undefined;
    const games = new Map<string, GameRecord>();
    while (parts.left > 0) for (const record of unpackRecords(await parts.next())) games.set(record.game, record);
    return { games, news };
  }

  /** Undefined unless the sheet is still the latest. */
  async sheet(): Promise<LeagueTable | undefined> {
    const text = await (await this.#latestSheet())?.next<string>();
    return text === undefined ? undefined : (JSON.parse(text) as LeagueTable);
  }

  /** False if the league has changed since it was read. */
  async saveGames(at: LeagueAt): Promise<boolean> {
    const { games, head } = at.league;
    const header = await this.#headerOf(at);
    function* parts(): Iterable<unknown> {
      yield header;
      for (const week of head.state.weeks.values())
        yield packRecords([...week.games.keys()].flatMap(game => games.get(game) ?? []));
    }
    if (header) this.snapshots.write(`${this.stream}.games`, parts());
    return header !== undefined;
  }

  /** This works the sheet out if nobody has yet, and so holds the thread. */
  async saveSheet(at: LeagueAt): Promise<void> {
    const { league } = at;
    const header = league.unreadable.size > 0 || (await this.#latestSheet()) ? undefined : await this.#headerOf(at);
    if (!header) return;
    const games = [...league.games.keys()].join();
    this.snapshots.write(`${this.stream}.sheet`, [header, games, JSON.stringify(league.table())]);
  }

  async #latestSheet(): Promise<Parts | undefined> {
    const { parts, news } = (await this.#open('sheet')) ?? {};
    if (!parts || !news || news.grown.has(this.stream)) return undefined;
    const games = await parts.next<string>();
    return news.grown.size > 0 && games.split(',').some(game => news.grown.has(game)) ? undefined : parts;
  }

  async #open(name: string): Promise<{ parts: Parts; news: News | undefined } | undefined> {
    const parts = await this.snapshots.read(`${this.stream}.${name}`);
    if (!parts) return undefined;
    const { cursor, games } = await parts.next<Header>();
    return { parts, news: await newsAfter(this.store, cursor, games) };
  }

  /** A league may hold what was stored while it was being read. A snapshot must not, since a backup may lack that. */
  async #headerOf({ league, cursor }: LeagueAt): Promise<Header | undefined> {
    const games = league.games.size;
    const news = await newsAfter(this.store, cursor, games);
    const isOwn = (stream: string): boolean =>
      stream === this.stream || weekWith(league.head.state, stream) !== undefined;
    return news?.cursor === undefined || [...news.grown].some(isOwn) ? undefined : { cursor: news.cursor, games };
  }
}
