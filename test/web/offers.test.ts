import { expect, test } from 'vitest';
import { frameOf } from '../../src/domain/bowling/frame.js';
import { callFor, padKeys } from '../../src/web/bowling/offers.js';

const rules = { scoring: 'traditional', noTap: null } as const;

test.for([
  ['a fresh rack', 1, [], '123456789-XF'],
  ['three standing', 1, [{ pins: 7 }], '123-/F'],
  ['ten standing after a miss', 1, [{ pins: 0 }], '123456789-/F'],
  ['ten set again after a foul', 1, [{ pins: 6, foul: true }], '123456789-/F'],
  ['a finished frame', 1, [{ pins: 10 }], ''],
  ['the tenth after a strike', 10, [{ pins: 10 }], '123456789-XF'],
  ['the tenth after a strike and a nine', 10, [{ pins: 10 }, { pins: 9 }], '1-/F'],
] as const)('only legal balls are offered at %s', ([, number, balls, offered]) => {
  const frame = frameOf(balls, number, rules);
  expect(padKeys.filter(key => callFor(key, frame, rules)).join('')).toBe(offered);
});
