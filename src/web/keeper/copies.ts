import { createStore, del, get, keys, set, type UseStore } from 'idb-keyval';
import { storagePrefix } from '../browser/base-path.js';
import type { Copy } from '../checker/copy.js';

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
