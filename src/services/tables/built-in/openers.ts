// Which games are an official's, and which were started by someone known: an official or a member. A later game of a
// series is whatever its first game is, because whoever hosts one game may open the next.
import type { Recorded } from '../../../domain/history.js';
import type { StreamSource } from '../../../history/loader.js';
import { eventAt } from '../../../history/one-line.js';
import type { Paging, Table } from '../../../projections/engine/table.js';
import type { Where } from '../../../projections/engine/where.js';

export const ranks = ['official', 'member', 'guest'] as const;
export type Rank = (typeof ranks)[number];

/** Who opened a game, or else the game before it in its series. */
export interface Opening {
  readonly by?: Rank;
  readonly follows?: string;
}

/** A row's value that says how its game was opened. That of an unreadable game does not know. */
interface Opened {
  readonly opening?: Opening;
}

/** The `initial` and `evolve` of a projection that needs to know how each game was opened, which no view shows. */
export const keepsOpening = {
  initial: {} as Opening,
  evolve: (opening: Opening, event: Recorded): Opening => (event.revision === 0 ? openingOf(event) : opening),
};

export function openingOf({ command }: Recorded): Opening {
  if (!command) return { by: 'guest' };
  if (command.follows) return { follows: String(command.follows.game) };
  if (command.sender !== 'guest') return { by: 'official' };
  // A member is a guest with an actor.
  return { by: command.actor === undefined ? 'guest' : 'member' };
}

const rowsAtOnce = 500;

/** Finds rows by who opened their games, for one query. */
export class Openers {
  readonly #ranks = new Map<string, Rank>();

  constructor(
    private readonly list: Table<Opened>,
    private readonly store: StreamSource,
  ) {}

  /** The label `opener` rules out most of the others. It cannot speak for a later game of a series. */
  async values<Value extends Opened, Label extends string>(
    table: Table<Value, unknown, Label | 'opener'>,
    wanted: readonly Rank[],
    where: Where<Label>,
    { limit = Infinity, ...paging }: Paging,
  ): Promise<Value[]> {
    const not = ranks.filter(rank => !wanted.includes(rank));
    const page = { ...paging, limit: Math.min(limit, rowsAtOnce) };
    const found: Value[] = [];
    for (let isLast = false; !isLast && found.length < limit; page.limit = rowsAtOnce) {
      const rows = await table.rows({ ...where, opener: { not } } as Where<Label | 'opener'>, page);
      for (const { game, value } of rows) {
        if (found.length === limit) break;
        if (not.length === 0 || wanted.includes(await this.#rankOf(game, value.opening))) found.push(value);
      }
      isLast = rows.length < page.limit;
      page.after = rows.at(-1)?.key;
    }
    return found;
  }

  async #rankOf(game: string, given?: Opening): Promise<Rank> {
    const known = this.#ranks.get(game);
    if (known) return known;
    // A forged history may claim to follow itself.
    this.#ranks.set(game, 'guest');
    const { by = 'guest', follows } = given ?? (await this.#openingOf(game));
    const rank = follows === undefined ? by : await this.#rankOf(follows);
    this.#ranks.set(game, rank);
    return rank;
  }

  /** A game that cannot be read as a whole may still have a sound first line. */
  async #openingOf(game: string): Promise<Opening> {
    const [listed] = await this.list.withHidden.rows({ game });
    if (!listed || listed.value.opening) return listed?.value.opening ?? {};
    const first = await eventAt(this.store, game, 0);
    return first ? openingOf(first) : {};
  }
}
