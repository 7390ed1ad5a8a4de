import stringWidth from 'string-width';
import type { Cell } from '../../domain/tetris/stones.js';
import type { PlayerView, TetrisView } from '../../projections/match.js';
import { pad, shorten } from './layout.js';
import { tinted, type Style } from './style.js';

const sideWidth = 11;
const garbageGrey = '#808080';

/** One player's field, with the hold, the preview and the score beside it. All its lines are equally wide. */
export function drawField(view: TetrisView, player: PlayerView, style: Style): string[] {
  const { paint } = style;
  // Two columns make a block square, where there is room for them.
  const scale = 2 * view.width + 2 + sideWidth <= style.columns ? 2 : 1;
  const inner = view.width * scale;
  const name = ` ${shorten(player.name, inner - 2)} `;
  const wall = paint('dim', '│');
  const well = [
    paint('dim', '┌') + paint('bold', name) + paint('dim', `${'─'.repeat(inner - stringWidth(name))}┐`),
    ...rowsOf(view, player, scale, style).map(row => wall + row + wall),
    paint('dim', `└${'─'.repeat(inner)}┘`),
  ];
  const side = sideOf(view, player, style);
  return well.map((line, index) => line + pad(` ${side[index] ?? ''}`, sideWidth));
}

function rowsOf(view: TetrisView, { grid, falling, ghost }: PlayerView, scale: number, style: Style): string[] {
  return grid.slice(-view.visibleRows).map((row, index) => {
    const y = view.visibleRows - 1 - index;
    return Array.from(row, (letter, x) => {
      if (falling && covers(falling.cells, x, y)) return block(view, falling.stone, scale, style).toLowerCase();
      if (letter !== '.') return block(view, letter, scale, style);
      if (falling && covers(ghost ?? [], x, y)) return block(view, falling.stone, scale, style, ['░', ':']);
      return style.paint('dim', '.'.padStart(scale));
    }).join('');
  });
}

function sideOf(view: TetrisView, player: PlayerView, style: Style): string[] {
  const label = (text: string): string => style.paint('dim', text);
  const figures = [
    style.paint('bold', String(player.score)),
    `${label('lines')} ${player.lines}`,
    ...(player.level === null ? [] : [`${label('level')} ${player.level}`]),
    player.waitingGarbage > 0 ? style.paint('red', `rising ${player.waitingGarbage}`) : '',
  ];
  const hold = view.hasHold ? [label('hold'), ...preview(view, player.hold, style)] : [];
  const lines = [...figures, ...hold, label('next')];
  for (const letter of player.next) {
    const stone = preview(view, letter, style);
    if (lines.length + stone.length <= view.visibleRows + 2) lines.push(...stone, '');
  }
  return lines;
}

function preview(view: TetrisView, letter: string | null, style: Style): string[] {
  const cells = view.stones[letter ?? '']?.cells ?? [];
  const width = Math.max(0, ...cells.map(([x]) => x + 1));
  const height = Math.max(2, ...cells.map(([, y]) => y + 1));
  return Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, x) =>
      letter && covers(cells, x, height - 1 - row) ? block(view, letter, 2, style) : '  ',
    ).join(''),
  );
}

function block(view: TetrisView, letter: string, scale: number, style: Style, [shade, plain] = ['█', letter]): string {
  return style.colour ? tinted(view.stones[letter]?.rgb ?? garbageGrey, shade.repeat(scale)) : plain.repeat(scale);
}

function covers(cells: readonly Cell[], x: number, y: number): boolean {
  return cells.some(cell => cell[0] === x && cell[1] === y);
}
