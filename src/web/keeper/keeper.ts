import { BehaviorSubject } from 'rxjs';
import type { Copy } from '../checker/copy.js';
import type { Result, Task } from '../checker/examine.js';
import { charactersIn, mostCharacters, type Copies } from './copies.js';
import type { Kept, Shelf } from './shelf.js';

/** How a game's latest check on this page went. An alarm is on the shelf instead, where it outlasts the page. */
export type Progress = 'checking' | 'checked' | { readonly failure: string };

/** A game, or a league's own stream with the league's name. */
export type Followed = { readonly game: string } & Pick<Kept, 'title' | 'league'>;

/** A league may lose thousands of games at once, and the shelf is small. */
const mostDepartures = 10;
/** A copy that grows by fewer characters than this is stored without first making room. */
const notableGrowth = 10_000;

/** Keeps the latest receipt and history of each game, but never gives them up for ones that tell of another past. */
export class Keeper {
  /** Counts every change to what is kept or known. */
  readonly changes = new BehaviorSubject(0);
  /** The key that the server last showed. */
  serverKey: string | undefined;
  readonly progress = new Map<string, Progress>();
  readonly #turns = new Map<string, Promise<void>>();
  /** What the browser is still storing, or has refused to. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Copy>();
  /** The games whose last write failed. */
  readonly #refused = new Set<string>();

  constructor(
    readonly shelf: Shelf,
    private readonly copies: Copies,
    readonly trustedKey: BehaviorSubject<string | null>,
    private readonly examine: (task: Omit<Task, 'origin'>) => Promise<Result>,
  ) {}

  get keyChanged(): boolean {
    return this.serverKey !== undefined && this.serverKey !== this.trustedKey.value;
  }

  /** Whether the browser has refused nothing that it was given to store. */
  get saves(): boolean {
    return this.shelf.saves && this.#refused.size === 0;
  }

  /** The first key that is seen is the one that is trusted. */
  sawKey(key: string): void {
    this.serverKey = key;
    if (this.trustedKey.value === null) this.trustedKey.next(key);
    this.changed();
  }

  /** Checks a game's whole history against its receipt, if one is kept. */
  check(game: string): Promise<void> {
    return this.#inTurn(game, async kept => {
      if (!kept) return;
      this.progress.set(game, 'checking');
      this.changed();
      await this.#update({ game, title: kept.title, league: kept.league }, kept, { whole: true });
    });
  }

  /** Brings what is kept of a game up to date, unless it has reached this revision. */
  follow(subject: Followed, revision = Infinity, brief = false): Promise<void> {
    const { game } = subject;
    return this.#inTurn(game, async kept => {
      const checked = this.progress.get(game) === 'checked';
      const isUpToDate = kept && (kept.alarm ? brief : kept.receipt.revision >= revision && (brief || !kept.isAhead));
      if (checked && isUpToDate) return;
      await this.#update(subject, kept, { whole: kept !== undefined && (!checked || kept.alarm !== undefined), brief });
    });
  }

  /** Resolves once the checks of a game that are under way have ended. */
  async settled(game: string): Promise<void> {
    await this.#turns.get(game);
  }

  async copyOf(game: string): Promise<Copy | undefined> {
    return this.#unsaved.get(game) ?? this.copies.get(game).catch(() => undefined);
  }

  forget(game: string): void {
    this.shelf.remove(game);
    this.#unsaved.delete(game);
    this.#refused.delete(game);
    this.copies.remove(game).catch(() => {});
    this.changed();
  }

  changed(): void {
    this.changes.next(this.changes.value + 1);
  }

  async #update(subject: Followed, kept: Kept | undefined, depth: Pick<Task, 'whole' | 'brief'>): Promise<void> {
    const { game, title, league } = subject;
    const held = depth.brief && !kept ? undefined : await this.copyOf(game);
    const { departures, failure, latest, copy } = await this.examine({
      game,
      league,
      kept: kept?.receipt,
      copy: held,
      ...depth,
    });
    if (latest) this.sawKey(latest.key);
    const now = this.shelf.get(game);
    if (now?.receipt.signature !== kept?.receipt.signature) {
      // Another tab has changed the receipt meanwhile, so the result is about one that is no longer kept.
      if (now && (departures || !kept)) return this.#update(subject, now, { whole: true });
    } else if (kept && departures) {
      const shown = departures.slice(0, mostDepartures);
      this.shelf.put({ ...kept, alarm: shown[0]?.how, departures: shown, untold: departures.length - shown.length });
    } else if (kept && latest && (this.keyChanged || isKeptAlready({ latest, copy }, kept, held))) {
      // A receipt under a new key cannot stand in for one under the old, until the reader trusts that key.
      this.shelf.put({ ...kept, title, alarm: undefined, departures: undefined });
    } else if (latest) {
      const size = copy ? charactersIn(copy) : kept?.size;
      this.shelf.put({ receipt: latest, title, league, at: new Date().toISOString(), size, isAhead: !copy });
      if (copy) await this.#keep(game, copy, !held || Math.abs((size ?? 0) - (kept?.size ?? 0)) > notableGrowth);
    }
    this.progress.set(game, failure === undefined ? 'checked' : { failure });
    this.changed();
  }

  async #keep(game: string, copy: Copy, mayLackRoom: boolean): Promise<void> {
    this.#unsaved.set(game, copy);
    try {
      if (mayLackRoom) await this.#makeRoom();
      await this.copies.put(game, copy);
      this.#unsaved.delete(game);
      this.#refused.delete(game);
    } catch {
      // Storage is full or switched off.
      this.#refused.add(game);
    }
  }

  /** The oldest copies go first, and those with an alarm last. Their receipts stay. */
  async #makeRoom(): Promise<void> {
    const stored = await this.copies.games();
    let left = mostCharacters;
    const staying = this.shelf.all().filter(({ size = 0 }) => (left -= size) >= 0);
    const ids = new Set(staying.map(({ receipt }) => receipt.game));
    await Promise.all(stored.filter(game => !ids.has(game)).map(game => this.copies.remove(game)));
  }

  #inTurn(game: string, work: (kept: Kept | undefined) => Promise<void>): Promise<void> {
    const turn = (this.#turns.get(game) ?? Promise.resolve()).then(() => work(this.shelf.get(game)));
    this.#turns.set(game, turn);
    return turn;
  }
}

/** Whether the server has given the same receipt again, and no history that the browser lacks. */
function isKeptAlready({ latest, copy }: Result, kept: Kept, held: Copy | undefined): boolean {
  if (latest?.signature !== kept.receipt.signature) return false;
  return !copy || (held !== undefined && !kept.isAhead && copy.receipt?.signature === held.receipt?.signature);
}
