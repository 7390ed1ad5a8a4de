import { describe, expect, test } from 'vitest';
import { guideline } from '../../src/domain/tetris/guideline.js';
import { placementOf } from '../../src/domain/tetris/stones.js';
import { fullRows, formatField, parseField, removeRows } from '../../src/domain/tetris/field.js';
import { dataOf, Table } from '../domain/tetris/table.js';
import { referenceJson } from './data.js';

const rotationOf = state => '0R2L'.indexOf(state);
const blocks = grid => grid.map(row => row.replace(/[^.]/g, '#'));

function position(stone, state, cells) {
  const { x, y, rotation } = placementOf(guideline.stones, { stone, rotation: rotationOf(state), cells });
  return { stone, at: [x, y, rotation] };
}

test('all 399 rotations end where they should, by the right kick', () => {
  const { cases } = referenceJson('tetris/srs-cases.json');
  expect(cases).toHaveLength(399);
  for (const { id, grid, piece, state, before, direction, stateAfter, after, kick } of cases) {
    const table = new Table({ rules: 'guideline' }).arrange({ stack: grid, ...position(piece, state, before) });
    expect(table.player().falling.cells).toEqual(before);
    const [turn] = dataOf(table.send({ type: 'Rotate', player: 'A', direction }), 'StoneRotated');
    const { rotation, cells } = table.player().falling;
    expect({ id, rotation, cells, kick: turn?.kick ?? null }).toEqual({
      id,
      rotation: rotationOf(stateAfter ?? state),
      cells: after ?? before,
      kick,
    });
  }
});

test('all 48 clears leave the right field', () => {
  const { cases } = referenceJson('tetris/line-clear-cases.json');
  expect(cases).toHaveLength(48);
  for (const { id, grid, lines, after } of cases) {
    const field = parseField(grid);
    const full = fullRows(field);
    expect({ id, lines: full.length, after: formatField(removeRows(field, full)) }).toEqual({ id, lines, after });
  }
});

describe('real games give the counts that TETR.IO recorded, and their final fields', () => {
  const { games } = referenceJson('tetris/real-games.json');

  test('there are twelve', () => expect(games).toHaveLength(12));

  test.each(games)('$source', ({ locks, recorded, finalGrid }) => {
    // These games were played with other kicks, so each stone is put where it locked, and garbage where it rose.
    const table = new Table({ rules: 'guideline' });
    for (const { piece, state, cells, lines, rotatedLast, spin = 'none', garbageHoles = [] } of locks) {
      table.arrange(position(piece, state, cells));
      table.arrange({
        falling: { ...table.match.players[0].falling, kick: rotatedLast?.kick ?? null },
        incoming: garbageHoles.map(hole => ({ rows: 1, hole, time: -500 })),
      });
      const events = table.press('HardDrop');
      const [award] = [...dataOf(events, 'LinesCleared'), ...dataOf(events, 'SpinScored')];
      expect(dataOf(events, 'StoneLocked')[0].cells).toEqual(cells);
      expect([award?.rows?.length ?? 0, award?.spin ?? 'none']).toEqual([lines, spin]);
    }

    const clears = dataOf(table.events, 'LinesCleared');
    const count = (spin, lines) => clears.filter(clear => clear.spin === spin && clear.rows.length === lines).length;
    expect({
      pieces: table.player().stones,
      lines: table.player().lines,
      singles: count('none', 1),
      doubles: count('none', 2),
      triples: count('none', 3),
      quads: count('none', 4),
      miniSingles: count('mini', 1),
      miniDoubles: count('mini', 2),
      tspinSingles: count('full', 1),
      tspinDoubles: count('full', 2),
      tspinTriples: count('full', 3),
      perfectClears: clears.filter(clear => clear.perfectBonus > 0).length,
    }).toEqual(recorded);
    expect(blocks(table.stack())).toEqual(finalGrid);
  });
});
