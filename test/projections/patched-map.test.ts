import { expect, test } from 'vitest';
import { differingKeys, patched, type Lookup } from '../../src/projections/league/patched-map.js';

const numbers = new Map(Array.from({ length: 700 }, (_, index) => [`key ${index}`, index]));

test('a map that is patched again and again equals one that is changed, and leaves the earlier ones alone', () => {
  const changed = new Map(numbers);
  let map: Lookup<number> = numbers;
  for (let step = 0; step < 1200; step++) {
    const [key, earlier] = [`key ${(step * 13) % 700}`, map];
    const was = changed.get(key);
    map = patched(map, new Map([[key, -1 - step]]));
    changed.set(key, -1 - step);
    expect([earlier.get(key), map.get(key)]).toEqual([was, -1 - step]);
  }
  expect([[...map], [...map.keys()], [...map.values()], map.size]).toEqual([
    [...changed],
    [...changed.keys()],
    [...changed.values()],
    700,
  ]);
  expect([map.has('key 1'), map.has('none'), map.get('none')]).toEqual([true, false, undefined]);
});

test('two patches of one map tell where they differ, and a copy does not', () => {
  const shared = patched(numbers, new Map([['key 1', -1]]));
  const [one, other] = [patched(shared, new Map([['key 2', -2]])), patched(shared, new Map([['key 3', -3]]))];
  expect(differingKeys(one, other)).toEqual(['key 2', 'key 3']);
  expect(differingKeys(numbers, one)).toEqual(['key 1', 'key 2']);
  expect(differingKeys(one, new Map(one))).toBeUndefined();
});
