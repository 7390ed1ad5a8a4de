import type { Cell } from '../../domain/tetris/stones.js';
import type { PlayerView, TetrisView } from '../../projections/tetris/view.js';
import { drawBlocks, type Block, type Size } from './blocks.js';
import { pad, shorten } from './layout.js';
import type { Style } from './style.js';
import { widthOf } from './width.js';

const sideWidth = 11;
const garbageGrey = '#878787';

export function fieldWidth({ width }: TetrisView, size: Size): number {
  return width * (size === 'large' ? 2 : 1) + 2 + sideWidth;
}

/** One player's field, with the score, the hold and the preview beside it. All its lines are equally wide. */
export function drawField(view: TetrisView, player: PlayerView, size: Size, style: Style): string[] {
  const { paint } = style;
  const inner = fieldWidth(view, size) - 2 - sideWidth;
  const name = ` ${shorten(player.name, inner - 2)} `;
  const wall = paint('dim', '│');
  // On a screen that is too low the top rows give way, because the floor is where the game is.
  const rows = drawBlocks(blocksOf(view, player), size, style).slice(-Math.max(1, style.rows - 3));
  const well = [
    paint('dim', '┌') + paint('bold', name) + paint('dim', `${'─'.repeat(inner - widthOf(name))}┐`),
    ...rows.map(row => wall + row + wall),
    paint('dim', `└${'─'.repeat(inner)}┘`),
  ];
  const side = sideOf(view, player, well.length, size, style);
  return well.map((line, index) => line + pad(` ${side[index] ?? ''}`, sideWidth));
}

function blocksOf(view: TetrisView, { grid, falling, ghost }: PlayerView): Block[][] {
  return grid.slice(-view.visibleRows).map((row, index) => {
    const y = view.visibleRows - 1 - index;
    return Array.from(row, (letter, x): Block => {
      if (falling && covers(falling.cells, x, y)) {
        return { ...blockOf(view, falling.stone), letter: falling.stone.toLowerCase() };
      }
      if (letter !== '.') return blockOf(view, letter);
      if (falling && covers(ghost ?? [], x, y)) return { ...blockOf(view, falling.stone), letter: ':', ghost: true };
      return { letter };
    });
  });
}

function sideOf(view: TetrisView, player: PlayerView, height: number, size: Size, style: Style): string[] {
  const label = (text: string): string => style.paint('dim', text);
  const preview = (letter: string | null): string[] => drawBlocks(stoneOf(view, letter ?? ''), size, style);
  const lines = [
    style.paint('bold', String(player.score)),
    `${label('lines')} ${player.lines}`,
    ...(player.level === null ? [] : [`${label('level')} ${player.level}`]),
    player.waitingGarbage > 0 ? style.paint('red', `rising ${player.waitingGarbage}`) : '',
    ...(view.hasHold ? [label('hold'), ...preview(player.hold)] : []),
    label('next'),
  ];
  for (const stone of player.next.map(preview)) {
    if (lines.length + stone.length > height) break;
    lines.push(...stone, '');
  }
  return lines;
}

function stoneOf(view: TetrisView, letter: string): Block[][] {
  const cells = view.stones[letter]?.cells ?? [];
  const width = Math.max(0, ...cells.map(([x]) => x + 1));
  const height = Math.max(2, ...cells.map(([, y]) => y + 1));
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, x) =>
      covers(cells, x, height - 1 - row) ? blockOf(view, letter) : { letter: ' ' },
    ),
  );
}

function blockOf({ stones }: TetrisView, letter: string): Block {
  return { letter, rgb: stones[letter]?.rgb ?? garbageGrey };
}

function covers(cells: readonly Cell[], x: number, y: number): boolean {
  return cells.some(cell => cell[0] === x && cell[1] === y);
}
