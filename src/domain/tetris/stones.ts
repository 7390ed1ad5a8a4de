/** `x` counts from the left and `y` from the floor, both from 0. */
export type Cell = readonly [x: number, y: number];

interface Paint {
  readonly colour: string;
  readonly rgb: string;
}

export interface Stone extends Paint {
  /** The side of the square box in which it turns. */
  readonly box: number;
  /** Its cells within the box, for each rotation clockwise from the one in which it appears. */
  readonly rotations: readonly (readonly Cell[])[];
}

/** Keyed by the one letter that stands for the stone in a field. `G` is taken by garbage. */
export type Stones = Readonly<Record<string, Stone>>;

export const colours = {
  blue: { colour: 'blue', rgb: '#3b6fe0' },
  cyan: { colour: 'cyan', rgb: '#22b8cf' },
  green: { colour: 'green', rgb: '#40b84f' },
  magenta: { colour: 'magenta', rgb: '#c244c9' },
  orange: { colour: 'orange', rgb: '#f08c1e' },
  red: { colour: 'red', rgb: '#e5484d' },
  yellow: { colour: 'yellow', rgb: '#ecc81a' },
} as const;

/** A template tag that reads a stone's boxes drawn side by side, one for each rotation, with `#` for a cell. */
export function stone(paint: Paint): (drawing: TemplateStringsArray) => Stone {
  return ([drawing = '']) => {
    const lines = drawing.trim().split('\n');
    const rows = lines.map(line => line.trim().split(/ +/)).reverse();
    const cellsIn = (rotation: number): Cell[] =>
      rows.flatMap((boxes, y) =>
        Array.from(boxes[rotation] ?? '').flatMap((mark, x): Cell[] => (mark === '#' ? [[x, y]] : [])),
      );
    return { ...paint, box: rows.length, rotations: (rows[0] ?? []).map((_, rotation) => cellsIn(rotation)) };
  };
}

/** Where a stone is: `x` and `y` are the bottom-left corner of its box. */
export interface Placement {
  readonly stone: string;
  readonly rotation: number;
  readonly x: number;
  readonly y: number;
}

/** The cells within the box. */
export function shapeOf(stones: Stones, { stone, rotation }: Pick<Placement, 'stone' | 'rotation'>): readonly Cell[] {
  return stones[stone]?.rotations[rotation] ?? [];
}

/** The cells within the field. */
export function cellsOf(stones: Stones, placement: Placement): Cell[] {
  return shapeOf(stones, placement).map(([x, y]) => [placement.x + x, placement.y + y]);
}

/** The reverse of {@link cellsOf}, for cells in any order. */
export function placementOf(
  stones: Stones,
  { stone, rotation, cells }: Pick<Placement, 'stone' | 'rotation'> & { readonly cells: readonly Cell[] },
): Placement {
  const shape = shapeOf(stones, { stone, rotation });
  return { stone, rotation, x: leftOf(cells) - leftOf(shape), y: bottomOf(cells) - bottomOf(shape) };
}

export function leftOf(cells: readonly Cell[]): number {
  return cells.reduce((leftmost, [x]) => Math.min(leftmost, x), Infinity);
}

export function bottomOf(cells: readonly Cell[]): number {
  return cells.reduce((lowest, [, y]) => Math.min(lowest, y), Infinity);
}
