import type { Kind, View } from '../../games/kinds.js';
import { bowling } from '../bowling/presenter.js';
import type { Presenter } from '../game/presenter.js';
import { tetris } from '../tetris/presenter.js';
import { plain } from './plain.js';

export const presenters: { readonly [K in Kind]: Presenter<View<K>> } = { bowling, tetris };

/** Only these games' rules are in the page. */
export function isBuiltIn(kind: string): kind is Kind {
  return Object.hasOwn(presenters, kind);
}

export function presenterOf(kind: string): Presenter {
  return isBuiltIn(kind) ? presenters[kind] : plain;
}
