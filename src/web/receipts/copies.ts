import { createStore, del, get, keys, set, type UseStore } from 'idb-keyval';
import type { JointReceipt } from '../../audit/report.js';
import type { Page } from '../../history/line.js';
import { storagePrefix } from '../shell/base-path.js';

/** The histories of one game or league, as this browser last checked them. */
export interface Copy {
  readonly histories: ReadonlyMap<string, Page>;
  /** A league's receipt for all its games, which is too long for the shelf. */
  readonly receipt?: JointReceipt;
}

/** Of a longer game only the receipt is kept. Of a league, its latest games up to this many events. */
export const mostEvents = 20_000;
/** In all copies together. */
export const mostCharacters = 50_000_000;

/** Where copies are kept, by the id of their game or league. A call rejects if the browser has no room. */
export interface Copies {
  get(game: string): Promise<Copy | undefined>;
  put(game: string, copy: Copy): Promise<void>;
  remove(game: string): Promise<void>;
  games(): Promise<string[]>;
}

export function copiesInBrowser(): Copies {
  let opened: UseStore | undefined;
  const store = (): UseStore => (opened ??= createStore(`${storagePrefix}histories`, 'copies'));
  return {
    get: async game => get<Copy>(game, store()),
    put: async (game, copy) => set(game, copy, store()),
    remove: async game => del(game, store()),
    games: async () => keys<string>(store()),
  };
}

export function charactersIn({ histories, receipt }: Copy): number {
  let characters = JSON.stringify(receipt ?? '').length;
  for (const lines of histories.values()) for (const line of lines) characters += line.length;
  return characters;
}
