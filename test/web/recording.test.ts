import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projections } from '../../src/client/projections.js';
import { advance, sentenceOf, type Snapshot } from '../../src/projections/project.js';
import { thinMarks } from '../../src/web/past/marks.js';
import { Recording } from '../../src/web/replay/recording.js';
import { bowl, openBook } from '../books.js';
import { rounds } from '../effort.js';
import { parseHistory } from '../forge.js';

function record(history: string) {
  const events = parseHistory(history);
  const recording = new Recording();
  for (const event of events) recording.append(event);
  return { events, recording };
}

const match = record(readFileSync('examples/classic-match.jsonl', 'utf8'));

test('seeking in any order gives what folding from the start gives', () => {
  const { events, recording } = match;
  const folded: Snapshot[] = [];
  for (const event of events) folded.push(advance(projections, folded.at(-1), event));

  fc.assert(
    fc.property(fc.nat(recording.last), at => {
      expect(recording.snapshotAt(at)).toEqual(folded[at]);
      expect(recording.sentenceAt(at)).toBe(sentenceOf(projections, folded[at - 1], events[at]));
    }),
    { numRuns: rounds(100), examples: [[0], [127], [128], [129], [recording.last]] },
  );
});

test('a match plays back in played time, and stops only between commands', () => {
  const { events, recording } = match;
  for (let time = 0; time < recording.timeAt(recording.last); time += 250) {
    const next = events[recording.revisionAt(time) + 1];
    expect(next.command.time).toBeGreaterThan(time);
    expect(recording.timeAt(next.revision - 1)).toBeLessThanOrEqual(time);
  }
  expect(recording.revisionAt(Infinity)).toBe(recording.last);
});

test('strikes, corrections and disputes are marked, and ten pins after a miss are no strike', async () => {
  const book = await openBook();
  const game = await bowl(book, 10, 0, 10, 10);
  await book.send(game, { type: 'OpenDispute', by: 'A', against: 'A', reason: 'No' });
  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 1, balls: [9, 1], reason: 'So', by: 'B' });
  const { recording } = record(await book.export(game));
  expect(recording.marks.map(({ position, kind }) => `${position} ${kind}`)).toEqual([
    '1 strike',
    '4 strike',
    '5 dispute',
    '6 correction',
  ]);
});

test('a crowded timeline keeps a mark a slot, and never loses a dispute to a clear', () => {
  const clears = Array.from({ length: 1000 }, (_, position) => ({ position, kind: 'clear' }) as const);
  const kept = thinMarks(clears.with(555, { position: 555, kind: 'dispute' } as never), 999, 10);
  expect(kept.map(({ position }) => position)).toEqual([0, 100, 200, 300, 400, 555, 600, 700, 800, 900]);
});
