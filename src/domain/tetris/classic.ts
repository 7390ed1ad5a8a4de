import type { RuleSet } from './rule-set.js';
import { colours, stone } from './stones.js';

const stones = {
  I: stone(colours.blue)`
    ....  ..#.
    ####  ..#.
    ....  ..#.
    ....  ..#.`,
  J: stone(colours.red)`
    #..  .##  ...  .#.
    ###  .#.  ###  .#.
    ...  .#.  ..#  ##.`,
  L: stone(colours.green)`
    ..#  .#.  ...  ##.
    ###  .#.  ###  .#.
    ...  .##  #..  .#.`,
  O: stone(colours.yellow)`
    ##
    ##`,
  S: stone(colours.magenta)`
    .##  .#.
    ##.  .##
    ...  ..#`,
  T: stone(colours.cyan)`
    .#.  .#.  ...  .#.
    ###  .##  ###  ##.
    ...  .#.  .#.  .#.`,
  Z: stone(colours.orange)`
    ##.  ..#
    .##  .##
    ...  .#.`,
};

export const classic: RuleSet = {
  width: 15,
  height: 26,
  hiddenHalf: false,

  stones,
  kicks: {},

  deal: 5,
  reserve: 3,
  previews: 1,
  hold: false,
  ghost: false,

  gravity: [500],
  lockDelay: null,
  trailMs: 0,

  spinner: null,
  rewards: {
    none: [0, 40, 100, 300, 1200].map((points, lines) => ({ points, attack: lines })),
    mini: [],
    full: [],
  },
  drops: { soft: 0, hard: 0 },
  combo: { points: 0, attack: [] },
  perfectClear: { points: [], backToBack: 0, attack: 0 },

  versus: null,
};
