import type { Direction } from './commands.js';
import { isFilled, type Field } from './field.js';
import type { RuleSet } from './rule-set.js';
import { bottomOf, shapeOf, type Cell, type Placement } from './stones.js';

const inPlace: readonly Cell[] = [[0, 0]];

/** Whether the stone would be clear of the stack and the walls, after moving by so much. */
export function fits(rules: RuleSet, field: Field, at: Placement, right = 0, up = 0): boolean {
  return shapeOf(rules.stones, at).every(cell => !isFilled(field, at.x + cell[0] + right, at.y + cell[1] + up));
}

export function isResting(rules: RuleSet, field: Field, at: Placement): boolean {
  return !fits(rules, field, at, 0, -1);
}

/** How many rows the stone can fall, looking no further than `most`. */
export function room(rules: RuleSet, field: Field, at: Placement, most = field.height): number {
  // Nothing can be in the way until its box reaches the stack.
  let rows = Math.max(0, at.y - field.rows.length);
  while (rows < most && fits(rules, field, at, 0, -rows - 1)) rows++;
  return Math.min(rows, most);
}

/** The stone after a turn and the index of the kick that made it fit, or nothing if the turn is blocked. */
export function turn(
  rules: RuleSet,
  field: Field,
  { stone, rotation: from, x, y }: Placement,
  direction: Direction,
): (Placement & { readonly kick: number }) | undefined {
  const count = rules.stones[stone]?.rotations.length ?? 1;
  const rotation = (from + (direction === 'cw' ? 1 : count - 1)) % count;
  if (rotation === from) return undefined;

  const offsets = rules.kicks[stone]?.[`${from}>${rotation}`] ?? inPlace;
  return offsets
    .map(([right, up], kick) => ({ stone, rotation, x: x + right, y: y + up, kick }))
    .find(turned => fits(rules, field, turned));
}

export function visibleRows(rules: RuleSet, height: number): number {
  return rules.hiddenHalf ? Math.ceil(height / 2) : height;
}

/** Where a new stone starts, or nothing if the stack is in its way. */
export function entrance(rules: RuleSet, field: Field, stone: string): Placement | undefined {
  const shape = shapeOf(rules.stones, { stone, rotation: 0 });
  const columns = shape.map(([x]) => x);
  const x = Math.floor((field.width - 1 - Math.min(...columns) - Math.max(...columns)) / 2);
  const y = rules.hiddenHalf
    ? visibleRows(rules, field.height) - bottomOf(shape)
    : field.height - (rules.stones[stone]?.box ?? 0);

  const at = { stone, rotation: 0, x, y };
  if (!fits(rules, field, at)) return undefined;
  return rules.hiddenHalf && !isResting(rules, field, at) ? { ...at, y: y - 1 } : at;
}
