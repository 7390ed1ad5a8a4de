import { empty, type Field } from '../domain/tetris/field.js';

// Pierre Dellacherie's measures of a stack, weighted as in El-Tetris.
const weights = { height: -4.5, lines: 3.42, rowChanges: -3.22, columnChanges: -9.35, holes: -7.9, wells: -3.39 };

/** The worth of a lock itself: low is good, and so are lines. */
export function appraiseLock(height: number, lines: number): number {
  return weights.height * height + weights.lines * lines;
}

/** The worth of the stack that a lock leaves: the smoother and the more solid, the better. */
export function appraiseStack({ width, height, rows }: Field): number {
  // An empty row changes twice, at the walls.
  let rowChanges = 2 * (height - rows.length);
  let columnChanges = 0;
  let holes = 0;
  let wells = 0;

  for (let x = 0; x < width; x++) {
    let filledAbove = false;
    let roofed = false;
    let depth = 0;
    for (let y = rows.length - 1; y >= 0; y--) {
      const row = rows[y] ?? '';
      // Beyond either end of a row there is no letter, so the walls count as filled.
      const left = row[x - 1] !== empty;
      const filled = row[x] !== empty;
      if (filled !== left) rowChanges++;
      if (x === width - 1 && !filled) rowChanges++;
      if (filled !== filledAbove) columnChanges++;
      if (roofed && !filled) holes++;
      depth = !filled && left && row[x + 1] !== empty ? depth + 1 : 0;
      wells += depth;
      roofed ||= filled;
      filledAbove = filled;
    }
    if (!filledAbove) columnChanges++;
  }

  return (
    weights.rowChanges * rowChanges +
    weights.columnChanges * columnChanges +
    weights.holes * holes +
    weights.wells * wells
  );
}
