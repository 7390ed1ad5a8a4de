import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyDelta, deltaBetween } from '../../src/io/delta.js';
import { rounds } from '../effort.js';

const overTheWire = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

test.each([
  [{ a: 1, b: 2 }, { a: 1, b: 3 }, [1, 3]],
  [{ a: [1, 2, 3] }, { a: [1, 5, 3] }, [0, [1, 5]]],
  [{ a: [1, 2] }, { a: [3, 4] }, [0, [[3, 4]]]],
  [{ a: [1] }, { a: [] }, [0, [[]]]],
  [{ a: { b: 1 } }, { a: null }, [0, null]],
  [
    { a: 1, b: 2 },
    { b: 2, a: 1 },
    { b: 2, a: 1 },
  ],
  [{ no: undefined, a: 1 }, { no: undefined, a: 2 }, [0, 2]],
  [{ a: [{ b: 1 }] }, { a: [{ b: 1 }] }, undefined],
])('from %j to %j is %j', (before, after, delta) => {
  expect(deltaBetween(before, after)).toEqual(delta);
});

test('a delta gives the new value with its fields in order, and leaves the old one alone', () => {
  const { value } = fc.letrec(tie => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, null, '', false),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', '1', '__proto__'), tie('value'), { maxKeys: 2 }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (before, after) => {
      const [delta, held] = [deltaBetween(before, after), overTheWire(before)];
      const result = delta === undefined ? held : applyDelta(held, overTheWire(delta));
      expect([result, held].map(each => JSON.stringify(each))).toEqual([JSON.stringify(after), JSON.stringify(before)]);
    }),
    { seed: 1, numRuns: rounds(2000) },
  );
});
