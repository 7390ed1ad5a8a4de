import { hash } from 'node:crypto';
import { gameIdFor, hashCommandId } from '../../commands/command-ids.js';
import { scoreOf } from '../../domain/bowling/scoring.js';
import { settingsFrom } from '../../domain/bowling/settings.js';
import { searchable } from '../../projections/search.js';
import type { GameQueries, Listed } from './ports.js';
import type { SheetGame } from './reading/game.js';
import { readLines, type StoredLine } from './stored-line.js';

/** How many stored games of each kind a row is compared with, so that a vast undated sheet still takes linear time. */
const mostCompared = 200;
const pageSize = 5000;

/** The stored games that a league's rows may stand for. */
export interface OwnGames {
  /** Those that a row may be an edited version of, the newest first. */
  readonly listed: readonly Listed[];
  /** The lines of a game that was found by its id, as the league sees them. */
  linesOf(game: string): Promise<StoredLine[]>;
}

/**
 * Finds the stored games that a sheet's rows may stand for. A row's identity is its bowler, day, place and game number.
 * Rows may share one, so each identity has numbered slots, and a slot gives the command id from which its game's id
 * derives. In one import, each game is claimed by one row at most.
 */
export class StoredGames {
  readonly claimed = new Set<string>();
  /** Whether some row has exactly the balls of a stored game, which shows that the sheet was imported before. */
  ballsClaimed = false;
  /** How many slots each identity has filled, and how many games it has on each day. */
  readonly #counts = new Map<string, number>();
  readonly #unclaimed = new Map<string, Set<StoredLine>>();
  /** Games by name, day or score, and names by spelling: what finds a game after its row's identity was edited. */
  readonly #index = new Map<string, string[]>();
  readonly #read = new Map<string, StoredLine[]>();

  constructor(
    private readonly queries: GameQueries,
    private readonly own?: OwnGames,
  ) {}

  linesOf(game: string): Promise<StoredLine[]> {
    return this.own?.linesOf(game) ?? readLines(this.queries, game);
  }

  /** Lists the store as it is before the import adds to it. */
  async index(after?: string): Promise<void> {
    const add = (key: string, item: string): void => {
      const items = this.#index.get(key) ?? [];
      if (items.length < mostCompared) items.push(item);
      this.#index.set(key, items);
    };
    const page =
      this.own?.listed ?? (await this.queries.list({ kind: 'bowling', status: 'over', limit: pageSize, after }));
    for (const { game, date, players } of page.filter(each => each.players.length === 1)) {
      for (const { name, score } of players) {
        if (!this.#index.has(`of ${name}\n`)) for (const spelling of spellingsOf(name)) add(`like ${spelling}`, name);
        for (const key of [`of ${name}\n`, `of ${name}\n${date}`, `scoring ${score}`]) add(key, game);
      }
    }
    if (!this.own && page.length === pageSize) await this.index(page.at(-1)?.game);
  }

  /** Reads the games that earlier imports stored under these identities. */
  async load(identities: readonly string[]): Promise<void> {
    await Promise.all([...new Set(identities)].filter(each => !this.#counts.has(digest(each))).map(this.#load));
  }

  /** The unclaimed games of an identity, the newest first; perhaps only those with this content. */
  under(identity: string, content = ''): StoredLine[] {
    const found: StoredLine[] = [];
    for (const stored of this.#unclaimed.get(identity + content) ?? []) {
      found.push(stored);
      if (found.length === mostCompared) break;
    }
    return found;
  }

  /** Whether the row may turn out to be a stored game, once the rest of its sheet is known. */
  mayHold(row: SheetGame): boolean {
    return this.ballsClaimed || this.#identified(row).length > 0 || this.#near(row).length > 0;
  }

  /** The unclaimed games that the row is to be compared with, the oldest first. */
  async candidates(row: SheetGame): Promise<StoredLine[]> {
    const near = this.#near(row);
    for (const game of near) if (!this.#read.has(game)) this.#read.set(game, await readLines(this.queries, game));
    return [...near.flatMap(game => this.#read.get(game) ?? []), ...this.#identified(row)].reverse();
  }

  #identified({ identity, vaguer }: SheetGame): StoredLine[] {
    return [identity, ...vaguer].flatMap(each => this.under(each));
  }

  /** The games of the row's day under a name like its own, and in a familiar sheet any that score what its balls do. */
  #near({ bowler, settings, frames, exportedFrom }: SheetGame): string[] {
    if (this.#index.size === 0 || exportedFrom || bowler.vacant) return [];
    const names = new Set(spellingsOf(bowler.name, true).flatMap(spelling => this.#listed(`like ${spelling}`)));
    const keys = [...names].map(name => `of ${name}\n${settings.playedOn ?? ''}`);
    if (this.ballsClaimed && frames.length > 0) keys.push(`scoring ${scoreOf(frames, settingsFrom(settings))}`);
    return [...new Set(keys.flatMap(key => this.#listed(key)))].filter(game => !this.claimed.has(game));
  }

  /** Gives a game to a row. False if another row has it already. */
  claim(stored: StoredLine): boolean {
    if (this.claimed.has(stored.game)) return false;
    this.claimed.add(stored.game);
    for (const key of keysOf(stored)) {
      const games = this.#unclaimed.get(key);
      if (games?.delete(stored) && games.size === 0) this.#unclaimed.delete(key);
    }
    return true;
  }

  /** The next free slot of the row's identity, and how many games that identity has before it on the row's day. */
  take({ identity, settings }: SheetGame): { game: string; commandId: string; earlier: number } {
    return {
      ...slot(identity, this.#nextNumber(identity)),
      earlier: this.#nextNumber(identity + (settings.playedOn ?? null)),
    };
  }

  readonly #load = async (identity: string): Promise<void> => {
    const games: StoredLine[] = [];
    for (;;) {
      const [stored] = await this.linesOf(slot(identity, games.length).game);
      if (!stored) break;
      games.push({ ...stored, identity });
    }
    this.#counts.set(digest(identity), games.length);
    for (const stored of games.filter(({ replaced }) => !replaced).reverse()) {
      this.#nextNumber(identity + stored.state.settings.playedOn);
      for (const key of keysOf(stored)) this.#unclaimed.set(key, (this.#unclaimed.get(key) ?? new Set()).add(stored));
    }
  };

  /** Gives the count, and then raises it. */
  #nextNumber(key: string): number {
    const count = this.#counts.get(digest(key)) ?? 0;
    this.#counts.set(digest(key), count + 1);
    return count;
  }

  #listed(key: string): readonly string[] {
    return this.#index.get(key) ?? [];
  }
}

function keysOf({ identity = '', content }: StoredLine): string[] {
  return [identity, identity + content];
}

/** Stored games are found again by this, so it can never change. */
function slot(identity: string, number: number): { game: string; commandId: string } {
  const commandId = `sheet ${hash('sha256', identity)} ${number}`;
  return { game: gameIdFor(hashCommandId({ sender: 'local' }, commandId)), commandId };
}

/** A short stand-in for a text that is remembered for every row. */
export function digest(text: string): string {
  return hash('sha256', text, 'buffer').toString('latin1', 0, 12);
}

export function areAlike(name: string, stored: string): boolean {
  return spellingsOf(name, true).some(spelling => spellingsOf(stored).includes(spelling));
}

/**
 * Keys that alike names share: the words in any order, and the same with one letter left out, which joins Anne to Ann
 * and Bne to Ben. One more key joins Ann to Ann Lee, but not Ann Lee to Ann Roe, so it differs for a name that is
 * `sought` and one that is stored.
 */
function spellingsOf(name: string, sought = false): string[] {
  const words: string[] = searchable(name).match(/[\p{L}\d]+/gu) ?? [];
  const slips = words.flatMap((word, index) =>
    /^\p{L}{3,}$/u.test(word)
      ? word.split('').map((_, at) => words.with(index, word.slice(0, at) + word.slice(at + 1)))
      : [],
  );
  const part = words.length > 1 === sought ? `${words[0]} alone` : `${words[0]} first`;
  return [part, ...[words, ...slips].map(each => each.toSorted().join())];
}
