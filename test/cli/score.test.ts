import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openTerminal } from './terminal.js';

test('a scoreboard has marks in boxes above running totals, and nothing is stored', async () => {
  const { scorebook, data } = openTerminal();
  const { code, out } = await scorebook('score', 'X X X 72 (8)/ F9 X 7/ 9- XX8');
  expect(`\n${out}`).toBe(`
┌────────┬─────┬─────┬─────┬─────┬─────┬─────┬─────┬─────┬─────┬───────┬─────┐
│        │  1  │  2  │  3  │  4  │  5  │  6  │  7  │  8  │  9  │  10   │Total│
├────────┼─────┼─────┼─────┼─────┼─────┼─────┼─────┼─────┼─────┼───────┼─────┤
│ Bowler │   X │   X │   X │ 7 2 │(8)/ │ F 9 │   X │ 7 / │ 9 - │ X X 8 │ 180 │
│        │  30 │  57 │  76 │  85 │  95 │ 104 │ 124 │ 143 │ 152 │   180 │     │
└────────┴─────┴─────┴─────┴─────┴─────┴─────┴─────┴─────┴─────┴───────┴─────┘
( ) split · F foul
Bowler: 180.
`);
  expect(code).toBe(0);
  expect(existsSync(data)).toBe(false);
});

const sevenMisses = Array<string>(7).fill('--');

test.each([
  [['X', '36'], 'X 36'],
  [['X 36'], 'X 36'],
  [['10,7,3,9,0'], 'X 7/ 9-'],
  [['-9', '5-'], '-9 5-'],
  [['-9 5-'], '-9 5-'],
  [['-/', '-F', '-'], '-/ -F -'],
  [['--'], '--'],
  [['--', '--', 'X'], '-- -- X'],
  [['-- -- X'], '-- -- X'],
  [['--', 'X 36'], 'X 36'],
  [['--X7/'], '-- X 7/'],
  [['--', '-- -- X'], '-- -- X'],
  [[...sevenMisses, 'X', 'X', 'XXX'], '-- -- -- -- -- -- -- X X XXX'],
  [['--', ...sevenMisses, 'X', 'X', 'XXX'], '-- -- -- -- -- -- -- X X XXX'],
])('the arguments %j are the frames %s', async (args, frames) => {
  const { bowlers } = await openTerminal().json('score', ...args);
  expect(bowlers[0].frames.map(({ marks }: { marks: string }) => marks).join(' ')).toBe(frames);
});

test.each([
  [['X X X'], { score: 60, confirmedScore: 50, scoredFrames: 1 }],
  [['--no-tap', '9', '9', '9', '9'], { score: 60 }],
  [['X', '7/', '--current-frame'], { score: 47 }],
  [['--scoring', 'current-frame', 'X'], { score: 30 }],
  [['--handicap', '20', '--name', 'Ann', '-9'], { name: 'Ann', score: 9, scoreWithHandicap: 29 }],
])('score %j gives %j', async (args, bowler) => {
  expect(await openTerminal().json('score', ...args)).toMatchObject({ kind: 'bowling', bowlers: [bowler] });
});

test.each([
  [['--handicap', '301'], /handicap must be at most 300/],
  [['--name', ' '], /name must not be empty/],
  [['--no-tap', '6'], /noTap must be at least 7/],
])('score %j is refused', async (flags, cause) => {
  expect(await openTerminal().scorebook('score', ...flags, 'X')).toMatchObject({
    code: 2,
    err: expect.stringMatching(cause),
  });
});
