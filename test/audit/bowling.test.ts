import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bowlingExaminer } from '../../src/audit/bowling.js';
import { bowled, Lane, misses } from '../domain/bowling/lane.js';
import { randomBowling } from '../domain/bowling/random-play.js';
import { rounds } from '../effort.js';

const examine = (lane: Lane, claims: Record<string, number> = {}) =>
  bowlingExaminer.examine(lane.events, new Map(Object.entries(claims)));
const explain = (lane: Lane, claim: number) => examine(lane, { A: claim }).findings[0].explanations;

test("the ledger shows each frame's arithmetic, with the revision that last changed it", () => {
  expect(examine(bowled('X 72')).ledger).toEqual([
    { name: 'A', text: 'frame 1: strike 10 + 7 + 2 = 19', points: 19, total: 19, revision: 1, frame: 1 },
    { name: 'A', text: 'frame 2: 7 + 2 = 9', points: 9, total: 28, revision: 3, frame: 2 },
  ]);
});

test('a correction is shown with its balls, its author, its time, its reason and both totals', () => {
  const lane = bowled('X (7)2').correct(2, [7, 3]);
  expect(examine(lane).corrections).toEqual([
    {
      name: 'A',
      frame: 2,
      was: '(7)2',
      now: '7/',
      by: 'Ref',
      reason: 'miscounted',
      at: lane.events[4].at,
      revision: 4,
      totalBefore: 28,
      totalAfter: 30,
    },
  ]);
});

describe('a recorded total', () => {
  test.each([
    ['equals the score', bowled('X 72').total(28, { totals: [19, 28] })],
    [
      'was right before a correction',
      bowled('X 72')
        .total(28, { totals: [19, 28] })
        .correct(2, [7, 1]),
    ],
    ['is right after a correction', bowled('X 71').total(28).correct(2, [7, 2])],
    ['was replaced by the right one', bowled('X 72').total(82).total(28, { reason: 'swapped' })],
    ['has gaps in its running totals', bowled('X 72').total(28, { totals: [null, 28] })],
    ['is all that a line has', new Lane().total(140)],
    ['belongs to a void game', bowled('X 72').total(82).send({ type: 'AbandonGame', reason: 'entered twice' })],
  ])('passes when it %s', (_, lane) => {
    expect(examine(lane).findings).toEqual([]);
  });

  test('that is wrong names its revision and the first frame that differs', () => {
    const [finding] = examine(bowled('36 X 72').total(47, { totals: [9, 38, 47] })).findings;
    expect(finding).toMatchObject({ check: 'score', name: 'A', revision: 6, frame: 2, recorded: 47, computed: 37 });
    expect(finding.message).toContain('is 47, but the balls give 37');
    expect(finding.message).toContain('frame 2, where 38 is written and the balls give 28');
  });

  test('that is right does not excuse a wrong running total', () => {
    const { findings } = examine(bowled('X 72').total(28, { totals: [17, 28] }));
    expect(findings).toMatchObject([{ frame: 1, recorded: 17, computed: 19 }]);
  });

  test('is checked once its line is given balls', () => {
    expect(examine(new Lane().total(140).marks('X 72')).findings).toMatchObject([{ recorded: 140, computed: 28 }]);
  });
});

describe('a wrong claim is explained by', () => {
  test('the score before a correction', () => {
    expect(explain(bowled('X 72').correct(2, [3, 3]), 28)).toContain(
      '28 was the score before Ref corrected frame 2 from 72 to 33 at revision 4.',
    );
  });

  test('a correction made in mid-game', () => {
    expect(explain(bowled('X').correct(1, [3, 3]).marks('72'), 28).join()).toContain('as they stood before Ref');
  });

  test.each([
    ['X 72', 19, 'The bonus of 9 for the strike in frame 1 was left out.'],
    ['X 72', 26, 'The second bonus ball, worth 2, for the strike in frame 1 was left out.'],
    ['X 7/ 43', 27, 'Every bonus was left out: 27 is the pins alone.'],
    [`${misses(9)}7/6`, 10, 'The bonus of 6 for the spare in frame 10 was left out.'],
    ['X 72', 82, 'Two digits were swapped: 82 for 28.'],
  ])('a slip: %s claimed as %i', (marks, claim, explanation) => {
    expect(explain(bowled(marks), claim)).toContain(explanation);
  });

  test('the handicap', () => {
    expect(explain(bowled('X 72', { bowlers: [{ name: 'A', handicap: 50 }] }), 78)).toEqual([
      'The handicap was counted in: 28 + 50 = 78.',
    ]);
  });

  test('one miswritten ball, grouped by frame', () => {
    expect(explain(bowled('34 9- 52'), 25)).toEqual([
      'One ball in frame 1 may be miswritten: 54 or 36 in place of 34 gives 25.',
      'One ball in frame 3 may be miswritten: 72 or 54 in place of 52 gives 25.',
    ]);
  });

  test('nothing, and the finding says so', () => {
    const [finding] = examine(bowled('34'), { A: 200 }).findings;
    expect(finding.explanations).toEqual([]);
    expect(finding.message).toContain('No single miswritten ball, nor any other usual slip, would explain it.');
  });
});

test('running totals narrow the miswritten balls to those that fit them', () => {
  const [finding] = examine(bowled('34 9- 52').total(25, { totals: [7, 16, 25] })).findings;
  expect(finding.explanations).toEqual(['One ball in frame 3 may be miswritten: 72 or 54 in place of 52 gives 25.']);
});

test('in any game the ledger adds up to the score, which is the only claim that passes', () => {
  fc.assert(
    fc.property(randomBowling, ({ start, commands }) => {
      const lane = new Lane(start).send(...commands);
      const { name, score } = lane.first;
      const { ledger, findings } = examine(lane, { [name]: score });
      expect(findings).toEqual([]);
      expect(ledger.findLast(entry => entry.name === name)?.total ?? 0).toBe(score);
      expect(examine(lane, { [name]: score + 1 }).findings).toMatchObject([{ recorded: score + 1, computed: score }]);
    }),
    { numRuns: rounds(40) },
  );
});
