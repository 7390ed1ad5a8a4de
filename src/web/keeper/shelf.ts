import type { Receipt } from '../../audit/report.js';
import type { Departure } from '../../audit/versions.js';
import { parseObject } from '../../io/json.js';
import { storagePrefix } from '../browser/base-path.js';

export interface Kept {
  /** Of a game, or of a league's own stream. */
  readonly receipt: Receipt;
  readonly title: string;
  /** When this browser got the receipt. */
  readonly at: string;
  /** The league's name, if it is one. */
  readonly league?: string | undefined;
  /** The characters in its copy. */
  readonly size?: number | undefined;
  /** The receipt was renewed during a match, and the copy has yet to follow. */
  readonly isAhead?: boolean | undefined;
  readonly alarm?: Departure['how'] | undefined;
  /** What the last check found, and how many more histories it found changed. */
  readonly departures?: readonly Departure[] | undefined;
  readonly untold?: number;
}

export const mostKept = 500;
const prefix = `${storagePrefix}receipt.`;

/** The receipts of one browser. Each game has an item of its own, so that tabs on different games lose nothing. */
export class Shelf {
  /** What the browser refused to store. It lasts as long as the page. */
  readonly #unsaved = new Map<string, Kept>();

  constructor(private readonly storage: () => Storage) {}

  get saves(): boolean {
    return this.#unsaved.size === 0;
  }

  get(game: string): Kept | undefined {
    const text = this.#use(storage => storage.getItem(prefix + game));
    const stored: Partial<Kept> | undefined = parseObject(text ?? '');
    return this.#unsaved.get(game) ?? (stored?.receipt?.game === game && stored.at ? (stored as Kept) : undefined);
  }

  /** Alarms first, and then the newest. */
  all(): Kept[] {
    return this.newest().toSorted((a, b) => Number(!a.alarm) - Number(!b.alarm));
  }

  newest(): Kept[] {
    return this.#games()
      .flatMap(game => this.get(game) ?? [])
      .toSorted((a, b) => b.at.localeCompare(a.at));
  }

  put(kept: Kept): void {
    const { game } = kept.receipt;
    if (!this.get(game) && this.#games().length >= mostKept) {
      for (const { receipt } of this.all().slice(mostKept - 1)) this.remove(receipt.game);
    }
    this.#unsaved.set(game, kept);
    this.#use(storage => {
      storage.setItem(prefix + game, JSON.stringify(kept));
      this.#unsaved.delete(game);
    });
  }

  remove(game: string): void {
    this.#unsaved.delete(game);
    this.#use(storage => storage.removeItem(prefix + game));
  }

  #games(): string[] {
    const keys = this.#use(storage => Array.from({ length: storage.length }, (_, index) => storage.key(index))) ?? [];
    const stored = keys.flatMap(key => (key?.startsWith(prefix) ? key.slice(prefix.length) : []));
    return [...new Set([...stored, ...this.#unsaved.keys()])];
  }

  #use<Value>(work: (storage: Storage) => Value): Value | undefined {
    try {
      return work(this.storage());
    } catch {
      // Storage is full or switched off.
      return undefined;
    }
  }
}
