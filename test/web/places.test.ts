import { expect, test } from 'vitest';
import { layOut } from '../../src/web/past/places-layout.js';

const linesOf = (...all: (number | null)[][]) => all.map((places, index) => ({ name: `Team ${index}`, places }));

test('those who are level get neighbouring rows, and one who has not joined gets none', () => {
  expect(layOut(linesOf([1, 1], [1, 2], [null, 2]), 2)).toEqual({
    rows: [
      [1, 1],
      [2, 2],
      [null, 3],
    ],
    ties: [
      { column: 0, firstRow: 1, lastRow: 2 },
      { column: 1, firstRow: 2, lastRow: 3 },
    ],
    hasLowerRow: false,
  });
});

test('the leaders of a long table share one last row for the places below the chart', () => {
  expect(layOut(linesOf([70, 1], [70, 2]), 2)).toEqual({
    rows: [
      [3, 1],
      [3, 2],
    ],
    ties: [],
    hasLowerRow: true,
  });
});
