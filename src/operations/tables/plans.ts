import type { GameDefinition } from '../../games/definition.js';
import { sha256 } from '../../history/chain.js';
import { kindsOf, type Plan, type ProjectionDefinition } from '../../projections/engine/definition.js';
import { guard } from '../../projections/engine/guard.js';

export function plansOf(projections: readonly ProjectionDefinition[], games: readonly GameDefinition[]): Plan[] {
  return projections.map(each => ({
    name: each.name,
    file: `read-models.${each.name}.${signatureOf([each], games)}.db`,
    projections: [guard(each)],
  }));
}

/**
 * A part of a file's name. A new version of a projection, or of a game that it counts, gives a new file. So only that
 * one is built again, and programs that disagree can share a folder.
 */
export function signatureOf(projections: readonly ProjectionDefinition[], games: readonly GameDefinition[]): string {
  const counted = games.filter(({ kind }) => projections.some(each => kindsOf(each)?.includes(kind) ?? true));
  const versions = projections.map(each => [each.name, each.version, kindsOf(each), each.labels, each.includeVoid]);
  return sha256(JSON.stringify([versions, counted.map(sourceOf).sort()])).slice(0, 12);
}

/** All of a game's definition that reading a history uses, with each function as its source text. */
function sourceOf(game: GameDefinition): string {
  const rules = Object.entries(game.rules).map(([version, each]) => [version, { ...each, schemas: undefined }]);
  const parts = { ...game, rules, schemas: undefined, describe: undefined };
  return JSON.stringify(parts, (_, part: unknown) =>
    typeof part === 'function' || typeof part === 'bigint' ? String(part) : part,
  );
}
