import fc from 'fast-check';
import { test } from 'vitest';
import { rounds } from '../../effort.js';
import { nights } from './night.js';
import { sets } from './set.js';

test('whatever happens on a night of bowling, every table has the right figures', async () => {
  await fc.assert(nights, { numRuns: rounds(20) });
});

test('whatever happens in a set of Tetris, it has one right winner and loses nobody', async () => {
  await fc.assert(sets, { numRuns: rounds(20) });
});
