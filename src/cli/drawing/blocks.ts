import type { Style } from './style.js';

/** One cell of a field or a preview. */
export interface Block {
  /** What stands for it where there is no colour. */
  readonly letter: string;
  readonly rgb?: string;
  readonly ghost?: boolean;
}

/** `large` gives a block two columns, which makes it square. `small` gives it one, and in colour half a line. */
export type Size = 'large' | 'small';

/** Rows of blocks, the top one first. */
export function drawBlocks(rows: readonly (readonly Block[])[], size: Size, style: Style): string[] {
  if (size === 'large' || !style.colour) {
    return rows.map(row => row.map(block => whole(block, size === 'large' ? 2 : 1, style)).join(''));
  }
  const paired = rows.length % 2 === 0 ? rows : [[], ...rows];
  return paired.flatMap((lower, index) =>
    index % 2 === 0 ? [] : [lower.map((block, x) => halves(solid(paired[index - 1]?.[x]), solid(block))).join('')],
  );
}

function whole({ letter, rgb, ghost }: Block, columns: number, { colour, paint }: Style): string {
  if (!rgb) return ' '.repeat(columns - 1) + paint('dim', letter);
  return colour ? `${ink(rgb)}${(ghost ? '░' : '█').repeat(columns)}${reset}` : letter.repeat(columns);
}

function solid(block: Block | undefined): string | undefined {
  return block?.ghost ? undefined : block?.rgb;
}

function halves(upper: string | undefined, lower: string | undefined): string {
  if (upper) return `${ink(upper)}${lower ? paper(lower) : ''}▀${reset}`;
  return lower ? `${ink(lower)}▄${reset}` : ' ';
}

const reset = '\x1b[0m';
const ink = (rgb: string): string => `\x1b[38;5;${nearest(rgb)}m`;
const paper = (rgb: string): string => `\x1b[48;5;${nearest(rgb)}m`;

/** The nearest to a `#rrggbb` of the 216 colours that every colour terminal has. */
function nearest(rgb: string): number {
  const level = (start: number): number => {
    const value = parseInt(rgb.slice(start, start + 2), 16);
    // The six levels are 0, and then 95 to 255 in steps of 40.
    return value < 48 ? 0 : Math.max(1, Math.round((value - 55) / 40));
  };
  return 16 + 36 * level(1) + 6 * level(3) + level(5);
}
