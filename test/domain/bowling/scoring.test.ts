import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounds } from '../../effort.js';
import { bowled, Lane, misses } from './lane.js';
import { randomBowling } from './random-play.js';

test.each([
  ['X 36', 28],
  ['X X 36', 51],
  ['4/ 3/', 23],
  [`${misses(7)} X X XXX`, 90],
  ['X X X X X X X X X XXX', 300],
  ['9/ 5F 5- F/ X -/ 81 X F/ X-/', 152],
])('%s scores %i', (marks, score) => {
  expect(bowled(marks).first.score).toBe(score);
});

test('three strikes score 60, of which 50 is confirmed and one frame is settled', () => {
  const { first } = bowled('X X X');
  expect(first).toMatchObject({ score: 60, confirmedScore: 50, finishedFrames: 3, scoredFrames: 1, maximum: 300 });
  expect(first.frames.map(frame => frame.total)).toEqual([30, null, null]);
});

test('running totals carry bonuses through splits, fouls and the tenth frame', () => {
  const { frames } = bowled('X X X 72 (8)/ F9 X 7/ 9- XX8').first;
  expect(frames.map(frame => frame.total)).toEqual([30, 57, 76, 85, 95, 104, 124, 143, 152, 180]);
});

test("a strike's bonus waits for the second ball of a half-entered frame", () => {
  const lane = new Lane();
  const progress = [10, 5, 3, 2, 1].map(pins => {
    const { finishedFrames, scoredFrames } = lane.roll(pins).first;
    return `${finishedFrames},${scoredFrames}`;
  });
  expect(progress).toEqual(['1,0', '1,0', '2,2', '2,2', '3,3']);
  expect(lane.roll(...Array(14).fill(0)).first).toMatchObject({ finishedFrames: 10, scoredFrames: 10, score: 29 });
});

test.each(['9-', 'X9-', '9/-', 'XXF'])('a game whose last ball is a zero ends and totals: %s', tenth => {
  const { status, bowlers } = bowled(misses(9) + tenth).view;
  expect(status).toBe('over');
  expect(bowlers[0].frames[9].total).toBe(bowlers[0].score);
});

test('a foul scores nothing, and clearing the new rack is a spare', () => {
  const lane = new Lane().roll({ pins: 10, foul: true }, 10, 4);
  expect(lane.first.frames[0]).toMatchObject({ balls: [0, 10], marks: 'F/', strike: false, spare: true, total: 14 });
});

test('current-frame scoring gives 30 for a strike, 10 and the first ball for a spare, and no fill balls', () => {
  const scoring = 'current-frame';
  expect(bowled('X 7/ 9- F/', { scoring }).first.frames.map(frame => frame.total)).toEqual([30, 47, 56, 66]);
  expect(bowled('XXXXXXXXXX', { scoring }).first).toMatchObject({ score: 300, gameOver: true });
  expect(bowled(`${misses(9)} 7/`, { scoring }).first).toMatchObject({ score: 17, gameOver: true });
});

test('no-tap makes a strike of a first ball at a full rack, and the history keeps what fell', () => {
  const lane = new Lane({ noTap: 8 }).roll(8, 0, 9, { pins: 9, foul: true }, 9);
  expect(lane.first.frames.map(frame => frame.marks)).toEqual(['X', '-9', 'F9']);
  expect(lane.first.frames[0]).toMatchObject({ balls: [10], total: 19 });
  expect(lane.events[1].data).toEqual({ bowler: 'A', frame: 1, pins: 8 });
  expect(new Lane({ noTap: 9 }).roll(...Array(12).fill(9)).first.score).toBe(300);
});

test.each([
  ['7', 290],
  ['X 7', 280],
  ['72', 279],
  [`${misses(9)} X5`, 20],
])('the most that %s can still come to is %i', (marks, maximum) => {
  expect(bowled(marks).first.maximum).toBe(maximum);
});

test('in any traditional game, a finished line scores as a plain walk along its balls does', () => {
  const walk = (balls: number[], frame = 1): number => {
    if (frame > 10) return 0;
    const [a, b, c] = balls;
    return (a === 10 || a + b === 10 ? a + b + c : a + b) + walk(balls.slice(a === 10 ? 1 : 2), frame + 1);
  };
  let finished = 0;
  fc.assert(
    fc.property(randomBowling, ({ start, commands }) => {
      const { bowlers } = new Lane(start).send(...commands).view;
      for (const { gameOver, frames, score } of start.scoring === 'current-frame' ? [] : bowlers) {
        if (!gameOver) continue;
        finished++;
        expect(score).toBe(walk(frames.flatMap(frame => frame.balls)));
      }
    }),
    { numRuns: rounds(100) },
  );
  expect(finished).toBeGreaterThan(20);
});
