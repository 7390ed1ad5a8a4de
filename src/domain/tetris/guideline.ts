import type { Kicks, RuleSet } from './rule-set.js';
import { colours, stone } from './stones.js';

const stones = {
  I: stone(colours.cyan)`
    ....  ..#.  ....  .#..
    ####  ..#.  ....  .#..
    ....  ..#.  ####  .#..
    ....  ..#.  ....  .#..`,
  J: stone(colours.blue)`
    #..  .##  ...  .#.
    ###  .#.  ###  .#.
    ...  .#.  ..#  ##.`,
  L: stone(colours.orange)`
    ..#  .#.  ...  ##.
    ###  .#.  ###  .#.
    ...  .##  #..  .#.`,
  O: stone(colours.yellow)`
    ##  ##  ##  ##
    ##  ##  ##  ##`,
  S: stone(colours.green)`
    .##  .#.  ...  #..
    ##.  .##  .##  ##.
    ...  ..#  ##.  .#.`,
  T: stone(colours.magenta)`
    .#.  .#.  ...  .#.
    ###  .##  ###  ##.
    ...  .#.  .#.  .#.`,
  Z: stone(colours.red)`
    ##.  ..#  ...  .#.
    .##  .##  ##.  ##.
    ...  .#.  .##  #..`,
};

// prettier-ignore
const kicks: Kicks = {
  '0>1': [[0, 0], [-1, 0], [-1,  1], [0, -2], [-1, -2]],
  '2>1': [[0, 0], [-1, 0], [-1,  1], [0, -2], [-1, -2]],
  '1>0': [[0, 0], [ 1, 0], [ 1, -1], [0,  2], [ 1,  2]],
  '1>2': [[0, 0], [ 1, 0], [ 1, -1], [0,  2], [ 1,  2]],
  '0>3': [[0, 0], [ 1, 0], [ 1,  1], [0, -2], [ 1, -2]],
  '2>3': [[0, 0], [ 1, 0], [ 1,  1], [0, -2], [ 1, -2]],
  '3>0': [[0, 0], [-1, 0], [-1, -1], [0,  2], [-1,  2]],
  '3>2': [[0, 0], [-1, 0], [-1, -1], [0,  2], [-1,  2]],
};

// prettier-ignore
const longKicks: Kicks = {
  '0>1': [[0, 0], [-2, 0], [ 1, 0], [-2, -1], [ 1,  2]],
  '3>2': [[0, 0], [-2, 0], [ 1, 0], [-2, -1], [ 1,  2]],
  '1>0': [[0, 0], [ 2, 0], [-1, 0], [ 2,  1], [-1, -2]],
  '2>3': [[0, 0], [ 2, 0], [-1, 0], [ 2,  1], [-1, -2]],
  '1>2': [[0, 0], [-1, 0], [ 2, 0], [-1,  2], [ 2, -1]],
  '0>3': [[0, 0], [-1, 0], [ 2, 0], [-1,  2], [ 2, -1]],
  '2>1': [[0, 0], [ 1, 0], [-2, 0], [ 1, -2], [-2,  1]],
  '3>0': [[0, 0], [ 1, 0], [-2, 0], [ 1, -2], [-2,  1]],
};

export const guideline: RuleSet = {
  width: 10,
  height: 40,
  hiddenHalf: true,

  stones,
  kicks: { I: longKicks, J: kicks, L: kicks, S: kicks, T: kicks, Z: kicks },

  deal: 'bag',
  reserve: 6,
  previews: 5,
  hold: true,
  ghost: true,

  gravity: [1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7],
  lockDelay: { ms: 500, resets: 15, lifts: 15 },
  trailMs: 200,

  spinner: 'T',
  rewards: {
    none: [
      { points: 0, attack: 0 },
      { points: 100, attack: 0 },
      { points: 300, attack: 1 },
      { points: 500, attack: 2 },
      { points: 800, attack: 4, difficult: true },
    ],
    mini: [
      { points: 100, attack: 0 },
      { points: 200, attack: 0, difficult: true },
      { points: 400, attack: 1, difficult: true },
    ],
    full: [
      { points: 400, attack: 0 },
      { points: 800, attack: 2, difficult: true },
      { points: 1200, attack: 4, difficult: true },
      { points: 1600, attack: 6, difficult: true },
    ],
  },
  drops: { soft: 1, hard: 2 },
  combo: { points: 50, attack: [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5] },
  perfectClear: { points: [0, 800, 1200, 1800, 2000], backToBack: 3200, attack: 10 },

  versus: { waitMs: 500, rowsPerLock: 8 },
};
