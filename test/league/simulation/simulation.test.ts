import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounds } from '../../effort.js';
import { everyStory } from './story.js';

test('two leagues on two servers keep every figure right, whatever people and the store do', async () => {
  const seen = new Map<string, number>();
  await fc.assert(everyStory(seen), { numRuns: rounds(10), unbiased: true, includeErrorInReport: true });
  expect([...seen.keys()]).toEqual(expect.arrayContaining(['accepted', 'races', 'entries in the record']));
});
