import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { SnapshotStore } from '../../history/snapshots.js';
import type { LeagueHead } from '../../projections/league/history.js';
import { differingKeys } from '../../projections/league/patched-map.js';
import type { EventStore } from '../../store/event-store.js';
import { LoadedLeague } from './loaded-league.js';
import { newsAfter } from './news.js';
import { SavedLeague, type LeagueAt } from './saved-league.js';

/** A game takes about as long to read as this many characters of one long stream. */
const gameSize = 1000;
/** Every commit in the store counts towards the next snapshot, and a busy server must not write one each second. */
const restMs = 60_000;

/** Keeps one league up to date. The store's feed says which of its games have grown. */
export class LeagueCache {
  readonly #inTurn = pLimit(1);
  readonly #saved: SavedLeague;
  #latest: LeagueAt | undefined;
  #expected: LoadedLeague | undefined;
  /** How much a new process would have to read beside the snapshot of the games. */
  #unsaved = 0;
  #savedAt = -Infinity;
  #saving: Promise<void> | undefined;

  constructor(
    private readonly store: EventStore,
    private readonly snapshots: SnapshotStore,
    stream: string,
  ) {
    this.#saved = new SavedLeague(store, snapshots, stream);
  }

  /** `readHead` is called after the cursor is taken, so a commit during the reads is met again next time. */
  load(readHead: () => Promise<LeagueHead>): Promise<LoadedLeague> {
    return this.#inTurn(async () => {
      const latest = this.#latest;
      const saved = latest ? undefined : await this.#saved.games();
      const news = latest ? await newsAfter(this.store, latest.cursor, latest.league.games.size) : saved?.news;
      const cursor = news ? news.cursor : await this.store.endCursor();
      const head = await readHead();
      const known = (news && latest?.league) ?? new LoadedLeague({ ...head, revision: -1 }, saved?.games);
      const league = this.#orExpected(await known.advance(this.store, head, news?.grown ?? []));
      this.#latest = { league, cursor };
      this.#unsaved += (news?.size ?? 0) + gameSize * Math.max(0, league.games.size - known.games.size);
      if (performance.now() - this.#savedAt > restMs)
        this.#saving ??= this.#saveGames().finally(() => (this.#saving = undefined));
      return league;
    });
  }

  /** Hears what a deed is about to make of the league, whose season then need not be worked out a second time. */
  expect(league: LoadedLeague): void {
    this.#expected = league;
  }

  /** Leaves the next process what this one has worked out. Nothing is played any more, so it may take its time. */
  async close(readHead: () => Promise<LeagueHead>): Promise<void> {
    if (this.#expected && this.#isLong(this.#expected)) await this.load(readHead);
    await this.#saving;
    await this.#saveGames();
    if (this.#latest && this.#isLong(this.#latest.league)) await this.#saved.saveSheet(this.#latest);
  }

  #isLong({ games }: LoadedLeague): boolean {
    return games.size * gameSize >= this.snapshots.spacing;
  }

  #orExpected(league: LoadedLeague): LoadedLeague {
    const expected = this.#expected;
    if (expected?.games.size !== league.games.size || expected.head.hash !== league.head.hash) return league;
    if (expected.unreadable.size + league.unreadable.size > 0) return league;
    for (const game of differingKeys(league.games, expected.games) ?? league.games.keys()) {
      const [record, foreseen] = [league.games.get(game), expected.games.get(game)];
      if (record !== foreseen && !isDeepStrictEqual(record, foreseen)) return league;
    }
    this.#expected = undefined;
    return expected;
  }

  async #saveGames(): Promise<void> {
    const [latest, unsaved] = [this.#latest, this.#unsaved];
    if (!latest || !this.#isLong(latest.league) || unsaved < this.snapshots.spacing) return;
    // Nobody waits for this, and a store that fails will fail the next query too.
    if (await this.#saved.saveGames(latest).catch(() => false))
      [this.#unsaved, this.#savedAt] = [this.#unsaved - unsaved, performance.now()];
  }
}
