// The name of a projection's file differs whenever its rows might. So a change builds only that projection again, and
// programs that disagree can share a folder.
import { stringify } from 'safe-stable-stringify';
import type { GameDefinition } from '../../games/definition.js';
import { sha256 } from '../../history/chain.js';
import { kindsOf, type Plan, type ProjectionDefinition } from '../../projections/engine/definition.js';
import { guard } from '../../projections/engine/guard.js';

export function plansOf(projections: readonly ProjectionDefinition[], games: readonly GameDefinition[]): Plan[] {
  return projections.map(each => {
    const kinds = kindsOf(each);
    const counted = games.filter(({ kind }) => kinds?.includes(kind) ?? true);
    // Totals are not stored.
    const fingerprint = hashOf([{ ...each, kind: kinds, total: undefined }, fingerprintOf(counted)]);
    return { name: each.name, file: `read-models.${each.name}.${fingerprint}.db`, projections: [guard(each)] };
  });
}

/** A hash of the parts of these definitions that decide how a history is read. */
export function fingerprintOf(games: readonly GameDefinition[]): string {
  const each = games.map(game => {
    const rules = Object.entries(game.rules).map(([version, own]) => [version, { ...own, schemas: undefined }]);
    return hashOf({ ...game, rules, schemas: undefined, describe: undefined });
  });
  return hashOf(each.sort());
}

/** A function counts as its source text. */
function hashOf(definition: object): string {
  const text = stringify(definition, (_, part: unknown) => (typeof part === 'function' ? String(part) : part));
  return sha256(text ?? '').slice(0, 12);
}
