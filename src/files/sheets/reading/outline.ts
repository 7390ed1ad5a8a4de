import { hash } from 'node:crypto';
import type { Block } from './blocks.js';
import type { Entry } from './entries.js';
import { standInOf } from './totals.js';

/** As much of a game as it takes to see whether it belongs with the rest. */
export interface Outline {
  /** Its place among the file's entries. */
  readonly index: number;
  readonly line: number;
  readonly block: Block | undefined;
  readonly season: string | undefined;
  /** Equal for games that are written alike. Null for one that is free to come twice. */
  readonly wording: string | null;
  /** How many games in a row cannot be the same by chance. */
  readonly beyondChance: number;
  /** Only for a bare score, which has no balls to show that it is a game. */
  readonly entry?: Entry;
}

export function outline(entry: Entry, index: number): Outline {
  const { line, block, fields, frames, night, weekIsTitle } = entry;
  const isBare = frames.length === 0 && !fields.marks;
  const week = weekIsTitle ? undefined : fields.week;
  // An import itself skips the repeat of a row that can be only one game.
  const isDefinite = fields.id ?? (fields.game && (fields.date ?? (night || !isBare ? week : undefined)));
  const wording = (): string => hash('sha1', JSON.stringify([{ ...fields, week }, frames, night?.scores]));
  return {
    index,
    line,
    block,
    season: fields.season,
    wording: isDefinite || standInOf(fields) ? null : wording(),
    beyondChance: night ? 3 : isBare ? 4 : 2,
    ...(isBare && { entry }),
  };
}

export function entriesOf(games: readonly Outline[]): Entry[] {
  return games.flatMap(({ entry }) => entry ?? []);
}

export function runsOf<Item>(items: readonly Item[], startsAnew: (item: Item, before: Item) => boolean): Item[][] {
  const runs: Item[][] = [];
  for (const item of items) {
    const before = runs.at(-1)?.at(-1);
    if (before === undefined || startsAnew(item, before)) runs.push([]);
    runs.at(-1)?.push(item);
  }
  return runs;
}
