import { describe, expect, test } from 'vitest';
import { guideline } from '../../../src/domain/tetris/guideline.js';
import { awardFor, spinOf } from '../../../src/domain/tetris/scoring.js';
import { dataOf, rows, Table } from './table.js';

const fresh = { lines: 0, streak: 0, difficult: false };
const award = (lock, form = {}) =>
  awardFor(guideline, { ...fresh, ...form }, { spin: 'none', perfect: false, ...lock });
const worth = ({ points, attack }) => [points, attack];

describe('awards', () => {
  test.each([
    ['none', 1, [100, 0], [100, 0]],
    ['none', 2, [300, 1], [300, 1]],
    ['none', 3, [500, 2], [500, 2]],
    ['none', 4, [800, 4], [1200, 5]],
    ['mini', 0, [100, 0], [100, 0]],
    ['mini', 1, [200, 0], [300, 1]],
    ['mini', 2, [400, 1], [600, 2]],
    ['full', 0, [400, 0], [400, 0]],
    ['full', 1, [800, 2], [1200, 3]],
    ['full', 2, [1200, 4], [1800, 5]],
    ['full', 3, [1600, 6], [2400, 7]],
  ])('spin %s with %i lines is worth %j, and %j after a difficult clear', (spin, lines, plain, afterDifficult) => {
    expect(worth(award({ spin, lines }))).toEqual(plain);
    expect(worth(award({ spin, lines }, { difficult: true }))).toEqual(afterDifficult);
  });

  test('a combo adds 50 for each count, and rows by the table', () => {
    const singles = Array.from({ length: 15 }, (_, streak) => award({ lines: 1 }, { streak }));
    expect(singles.map(each => each.attack)).toEqual([0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5]);
    expect(singles[3].points).toBe(250);
  });

  test('a perfect clear adds its bonus and ten rows', () => {
    expect([1, 2, 3, 4].map(lines => worth(award({ lines, perfect: true })))).toEqual([
      [900, 10],
      [1500, 11],
      [2300, 12],
      [2800, 14],
    ]);
    expect(worth(award({ lines: 4, perfect: true }, { difficult: true }))).toEqual([4400, 15]);
  });

  test('all of it is multiplied by the level before the clear', () => {
    const form = { lines: 29, streak: 2, difficult: true };
    expect(award({ spin: 'full', lines: 2, perfect: true }, form).points).toBe((1800 + 100 + 1200) * 3);
  });
});

describe('in play', () => {
  const slot = rows`
    JJ........
    J...JJJJJJ
    JJ.JJJJJJJ`;
  const well = count => ({ stack: [...Array(count).fill('.JJJJJJJJJ'), 'J.JJJJJJJJ'], stone: 'I', at: [-2, 10, 1] });
  const noClear = { stack: rows`J.........`, stone: 'O', at: [4, 10] };
  const awards = events => [...dataOf(events, 'LinesCleared'), ...dataOf(events, 'SpinScored')];
  const play = (position, keys) => awards(new Table({ rules: 'guideline' }).arrange(position).press(keys));

  test('a T turned into its slot is a T-spin, also after a hard drop of no rows', () => {
    expect(play({ stack: slot, stone: 'T', at: [1, 0, 1] }, 'Rotate HardDrop')).toMatchObject([
      { spin: 'full', rows: [0, 1], points: 1200 },
    ]);
  });

  test('it is none if the T moved after its turn', () => {
    expect(play({ stack: slot, stone: 'T', at: [1, 4] }, 'Rotate HardDrop')).toMatchObject([
      { spin: 'none', points: 100 },
    ]);
  });

  test('it is a mini if a corner beside the point is open, and the wall counts as filled', () => {
    const position = { stack: rows`.JJJJJJJJJ`, stone: 'T', at: [0, 0] };
    expect(play(position, 'Rotate HardDrop')).toMatchObject([{ spin: 'mini', rows: [0], points: 200 }]);
  });

  test('the farthest kick makes a mini a full T-spin', () => {
    const stack = rows`
      JJ........
      J.........
      J.JJJJJJJJ
      J..JJJJJJJ
      J..JJJJJJJ`;
    const table = new Table({ rules: 'guideline' }).arrange({ stack, stone: 'T', at: [1, 2] });
    const events = table.press('Rotate HardDrop');
    expect(dataOf(events, 'StoneRotated')).toMatchObject([{ kick: 4 }]);
    expect(awards(events)).toMatchObject([{ spin: 'full', rows: [1, 2] }]);
  });

  test('only a T spins', () => {
    const stack = rows`
      JJ.J......
      J...JJJJJ.
      JJ.JJJJJJ.`;
    const turned = stone => new Table({ rules: 'guideline' }).arrange({ stack, stone, at: [1, 0, 1] }).match;
    const spins = ['T', 'L']
      .map(turned)
      .map(({ players: [{ field, falling }] }) => spinOf(guideline, field, { ...falling, kick: 0 }));
    expect(spins).toEqual(['full', 'none']);
  });

  test('only an ordinary clear breaks back-to-back, and any lock without a clear ends a combo', () => {
    const table = new Table({ rules: 'guideline' });
    const drop = position => awards(table.arrange({ ...position, lines: 0 }).press('HardDrop'))[0];
    const spinWithoutLines = { stack: slot.map(row => `${row.slice(0, 9)}.`), stone: 'T', at: [1, 0, 1] };

    expect(drop(well(4))).toMatchObject({ points: 800, backToBack: false, combo: 0 });
    expect(drop(well(4))).toMatchObject({ points: 1250, backToBack: true, combo: 1 });
    expect(table.player()).toMatchObject({ combo: 1, backToBack: true });
    expect(drop(noClear)).toBeUndefined();
    expect(awards(table.arrange(spinWithoutLines).press('Rotate HardDrop'))).toMatchObject([{ points: 400 }]);
    expect(drop(well(4))).toMatchObject({ points: 1200, backToBack: true, combo: 0 });
    expect(drop(well(1))).toMatchObject({ points: 150, backToBack: false, combo: 1 });
    expect(drop(well(4))).toMatchObject({ points: 900, backToBack: false, combo: 2 });
  });

  test('a clear that empties the field is perfect', () => {
    const position = { stack: rows`JJJJ..JJJJ JJJJ..JJJJ`, stone: 'O', at: [4, 0] };
    expect(play(position, 'HardDrop')).toMatchObject([{ points: 1500, perfectBonus: 1200, attack: 11 }]);
  });
});
