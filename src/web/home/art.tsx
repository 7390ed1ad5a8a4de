import type { VNode } from 'preact';
import { colours, type Cell } from '../../domain/tetris/stones.js';
import { Blocks } from '../tetris/well.js';

const pin = 'M0 0c-6 0-7 8-4 15 2 6-7 12-7 25 0 7 3 14 5 18H6c2-4 5-11 5-18 0-13-9-19-7-25C7 8 6 0 0 0z';

export function BowlingArt(): VNode {
  return (
    <svg class="art" viewBox="0 0 96 96" aria-hidden="true">
      {['translate(74 18) rotate(12)', 'translate(49 15)'].map(transform => (
        <g key={transform} transform={transform}>
          <path d={pin} fill="#f6f7fc" />
          <path d="M-4 15h8M-4.5 19.5h9" stroke="#d63c22" stroke-width="2.5" />
        </g>
      ))}
      <circle cx="33" cy="63" r="20" fill="#e2452b" stroke="#12172e" stroke-width="3" />
      <path d="M30 54h.1m8 2h.1M31 63h.1" stroke="#12172e" stroke-width="5" stroke-linecap="round" />
    </svg>
  );
}

// prettier-ignore
const stones: readonly (readonly [keyof typeof colours, readonly Cell[]])[] = [
  ['magenta', [[1, 4], [2, 4], [3, 4], [2, 3]]],
  ['blue', [[0, 0], [1, 0], [0, 1], [0, 2]]],
  ['yellow', [[3, 0], [4, 0], [3, 1], [4, 1]]],
];

export function TetrisArt(): VNode {
  return (
    <svg class="art" viewBox="-1 -1 7 7" aria-hidden="true">
      <g transform="matrix(1 0 0 -1 0 5)">
        {stones.map(([colour, cells]) => (
          <Blocks key={colour} cells={cells} colour={colours[colour].rgb} />
        ))}
      </g>
    </svg>
  );
}

export function SheetArt(): VNode {
  return (
    <svg class="art" viewBox="0 0 96 96" fill="none" stroke-linecap="round" stroke-linejoin="round" aria-hidden="true">
      <rect x="19" y="15" width="50" height="62" rx="5" fill="#f6f7fc" />
      <path d="M28 29h20m7 0h5M28 41h20m7 0h5M28 53h16M28 65h12" stroke="#9aa3cb" stroke-width="4" />
      <circle cx="66" cy="67" r="17" fill="#ffc857" stroke="#12172e" stroke-width="3" />
      <path d="m59 67 5 5 9-10" stroke="#12172e" stroke-width="4" />
    </svg>
  );
}
