import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounds } from '../../effort.js';
import { Club } from './club.js';
import { expectProof } from './invariants.js';
import { read } from './reading.js';
import { steps } from './steps.js';

const rules = fc.record(
  { establishedAfter: fc.constantFrom(2, 9), positionPoints: fc.nat(1), positionSeriesPoints: fc.nat(1) },
  { noNullPrototype: true },
);

test('two leagues on two servers keep every figure right, whatever people and the store do', async () => {
  const seen = new Map<string, number>();
  const story = fc.commands([steps], { maxCommands: 24, size: 'max' });
  await fc.assert(
    fc.asyncProperty(rules, story, async (chosen, commands) => {
      const club = await Club.open(chosen);
      try {
        const model = { reading: await read(club.book), steps: 0, strays: [], seen };
        await fc.asyncModelRun(() => ({ model, real: club }), commands);
        await expectProof(club, model.reading);
      } finally {
        await club.close();
      }
    }),
    { numRuns: rounds(10), includeErrorInReport: true },
  );
  if (rounds(1) > 1) console.info(Object.fromEntries(seen));
  expect([...seen.keys()]).toEqual(expect.arrayContaining(['accepted', 'cut off', 'races', 'entries in the record']));
});
