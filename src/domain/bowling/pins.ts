/**
 *     7   8   9   10
 *       4   5   6
 *         2   3
 *           1
 */
export const allPins: readonly number[] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/** Pins are joined diagonally or one directly behind the other, never side by side. */
// prettier-ignore
const joins: readonly (readonly number[])[] = [
  [1, 2], [1, 3], [2, 4], [2, 5], [3, 5], [3, 6], [4, 7], [4, 8], [5, 8], [5, 9], [6, 9], [6, 10],
  [1, 5], [2, 8], [3, 9],
];

/** The head pin is down, and the pins left standing fall into two or more groups. */
export function isSplit(leave: readonly number[]): boolean {
  if (leave.includes(1)) return false;
  const group = new Set(leave.slice(0, 1));
  // A flood fill from one pin: the loop also visits the pins that it adds.
  for (const pin of group) {
    const neighbours = joins.filter(pair => pair.includes(pin)).flat();
    for (const other of neighbours) if (leave.includes(other)) group.add(other);
  }
  return group.size < leave.length;
}
