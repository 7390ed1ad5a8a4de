import fc from 'fast-check';
import { Club } from './club.js';
import { expectProof } from './invariants.js';
import { read } from './reading.js';
import { steps } from './steps.js';

const rules = fc.constantFrom(
  { establishedAfter: 2 },
  { establishedAfter: 2, positionPoints: 1, positionSeriesPoints: 1 },
  { establishedAfter: 9, positionPoints: 1 },
  { establishedAfter: 2, handicapsStand: true },
);

/** Any story keeps every invariant. `seen` counts what came about in them. */
export const everyStory = (seen: Map<string, number>) =>
  fc.asyncProperty(rules, fc.commands([steps], { maxCommands: 16, size: 'max' }), async (chosen, commands) => {
    const club = await Club.open(chosen);
    try {
      const model = { reading: await read(club.book), steps: 0, seen };
      await fc.asyncModelRun(() => ({ model, real: club }), commands);
      await expectProof(club, model.reading);
    } finally {
      await club.close();
    }
  });
