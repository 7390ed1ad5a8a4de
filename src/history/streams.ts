import type { Category } from '../domain/history.js';
import { gameIdPattern } from './line.js';

/** Starts the id of every league's stream. It is part of the stored format. */
export const leaguePrefix = 'league-';

/** A stream's id says its category, so that no read is needed. A game's id has no prefix. */
export function categoryOf(stream: string): Category {
  return stream.startsWith(leaguePrefix) ? 'league' : 'game';
}

/** Whether a stream of this category could have this id. */
export function isIdOf(category: Category, stream: string): boolean {
  return gameIdPattern.test(stream) && categoryOf(stream) === category;
}

export function gamesAmong<Type extends { readonly category: Category }>(
  types: readonly Type[],
): Extract<Type, { readonly category: 'game' }>[] {
  return types.filter((type): type is Extract<Type, { readonly category: 'game' }> => type.category === 'game');
}
