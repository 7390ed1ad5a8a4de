import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { formatMarks, parseFrame, parseMarks } from '../../src/files/marks.js';
import { Lane, misses, refusalOf } from '../domain/bowling/lane.js';
import { randomBowling } from '../domain/bowling/random-play.js';
import { rounds } from '../effort.js';

const tidy = (text: string) => formatMarks(parseMarks(text));

test.each([
  'X 7/ 9- X -8 8/ -6 X X X81',
  'X7/9-X-88/-6XXX81',
  'X|7/|9-|X|-8|8/|-6|X|X|X||81',
  'X7/9-X-88/-6XXX||81',
  '| X | 7 / | 9 - | X | - 8 | 8 / | - 6 | X | X | X 8 1 |',
  'X, 7/, 9-, X, -8, 8/, -6, X, X, X81',
  'x 73 90 x G8 82 g6 x x x 8 1',
  'X_ 7/ 9– X_ –8 8/ –6 X_ X_ X81',
  ' X\t7/ 9-,X|-8 8/ -6 X X X81\r\n',
  '10,7,3,9,0,10,0,8,8,2,0,6,10,10,10,8,1',
  '10 7 3 9 0 10 0 8 8 2 0 6 10 10 10 8 1',
  '10|7,3|9,0|10|0,8|8,2|0,6|10|10|10,8,1',
  '10 7,3 9,0 10 0,8 8,2 0,6 10 10 10,8,1',
])('%j is the same game', text => {
  expect(tidy(text)).toBe('X 7/ 9- X -8 8/ -6 X X X81');
});

test.each([
  ['S8/ s81 (8)/ ⑧/ 7*2 7*', '(8)/ (8)1 (8)/ (8)/ (7)2 (7)'],
  ['F/ f9 5F', 'F/ F9 5F'],
  ['7,0|10|0,10', '7- X -/'],
  ['X X X X X X X X X X X X', 'X X X X X X X X X XXX'],
  [`${misses(9)}X5`, `${misses(9)}X5`],
])('%s reads as %s', (text, marks) => {
  expect(tidy(text)).toBe(marks);
});

test('frames come in the shape that RecordFrame takes', () => {
  expect(parseMarks('X (8)/ F')).toStrictEqual([
    [{ pins: 10 }],
    [{ pins: 8, split: true }, { pins: 2 }],
    [{ pins: 0, foul: true }],
  ]);
});

test('the settings say where frames end', () => {
  expect(parseMarks('9972', { noTap: 9 })).toHaveLength(3);
  expect(refusalOf(() => parseMarks('X'.repeat(12), { scoring: 'current-frame' })).code).toBe('bowling.game-over');
});

test.each([
  [`${misses(9)}X56`, 'bowling.too-many-pins', 10],
  [`${misses(9)}123`, 'bowling.game-over', 10],
  [`${misses(9)}5XX`, 'bowling.too-many-pins', 10],
  [`${misses(9)}X/X`, 'bowling.not-a-spare', 10],
  [misses(11), 'bowling.game-over', 10],
  ['X'.repeat(13), 'bowling.game-over', 10],
  ['X X 56', 'bowling.too-many-pins', 3],
  ['X 5 36', 'bowling.unfinished-frame', 2],
  ['X 1234 X', 'bowling.too-many-balls', 2],
  ['7,0|5|3,4', 'bowling.unfinished-frame', 2],
  ['7,0|10,1|3,4', 'bowling.too-many-balls', 2],
  ['10,7,3,5,6', 'bowling.too-many-pins', 3],
  ['/5', 'bowling.not-a-spare', 1],
])('%s is refused with %s, naming frame %i', (text, code, frame) => {
  expect(refusalOf(() => parseMarks(text))).toEqual({
    code,
    message: expect.stringMatching(new RegExp(`frame ${frame}\\b`, 'i')),
  });
});

test('text that is not marks is refused at its place, without echoing a control character', () => {
  expect(refusalOf(() => parseMarks('X 7?'))).toMatchObject({
    code: 'marks.unreadable',
    message: expect.stringContaining(`"?" at character 4`),
  });
  expect(refusalOf(() => parseMarks('X \u001b[2J')).message).toMatch(/^U\+001B at character 3/);
  expect(refusalOf(() => parseMarks(' | ')).code).toBe('marks.empty');
});

describe('10', () => {
  test.each([
    ['X 10 72', 'X 1- 72'],
    ['9- 10 72', '9- X 72'],
    ['10,10,10', 'X X X'],
    ['10 7 3', 'X 7/'],
    ['8109', '81 -9'],
    ['10 '.repeat(12), 'X X X X X X X X X XXX'],
    [`X ${'72 '.repeat(8)}10`, `X ${'72 '.repeat(8)}1-`],
  ])('in %s is settled: %s', (text, marks) => {
    expect(tidy(text)).toBe(marks);
  });

  test.each(['10', '10 10 10', 'X 10 9-', '90 10'])('in %s is ambiguous', text => {
    expect(refusalOf(() => parseMarks(text)).code).toBe('marks.ambiguous');
  });

  test('is shown both ways when nothing settles it', () => {
    expect(refusalOf(() => parseMarks('72 10 81')).message).toBe(
      'The 10 in frame 2 could be ten pins (72 X 81) or a 1 and a miss (72 1- 81). Write the one that you mean.',
    );
  });
});

describe('one cell', () => {
  test.each([
    ['7 /', 3, [7, 3]],
    ['7,2', 3, [7, 2]],
    ['X X 8', 10, [10, 10, 8]],
    ['7', 3, [7]],
    [' ', 3, []],
  ])('%j in frame %i is %j', (cell, frame, pins) => {
    expect(parseFrame(cell, frame).map(ball => ball.pins)).toEqual(pins);
  });

  test('holds one frame, and a refusal names it', () => {
    expect(refusalOf(() => parseFrame('X X', 4))).toMatchObject({
      code: 'bowling.too-many-balls',
      message: expect.stringContaining('Frame 4'),
    });
  });

  test('takes the meaning of 10 from a hint', () => {
    expect(parseFrame('10', 2, {}, 'one and a miss')).toEqual([{ pins: 1 }, { pins: 0 }]);
    expect(refusalOf(() => parseFrame('10', 2)).code).toBe('marks.ambiguous');
  });
});

test('any line, written as marks and read back, has the same marks, splits and totals', () => {
  const shown = (lane: Lane) => lane.first.frames.map(({ marks, split, total }) => ({ marks, split, total }));
  fc.assert(
    fc.property(randomBowling, ({ start, commands }) => {
      const lane = new Lane(start).send(...commands);
      const text = formatMarks(lane.state.lines[0].frames, start);
      fc.pre(text !== '');
      expect(shown(new Lane({ ...start, bowlers: ['A'] }).marks(text))).toEqual(shown(lane));
    }),
    { numRuns: rounds(100) },
  );
});

test('any text gives frames that the rules accept, or a clear refusal', () => {
  const nearMarks = fc.string({ unit: fc.constantFrom('10', '||', '(8)', ...'0123456789X/-FS*(,|  '.split('')) });
  fc.assert(
    fc.property(fc.oneof(nearMarks, fc.string({ unit: 'binary' })), text => {
      try {
        parseMarks(text);
      } catch (error) {
        expect(error).toBeInstanceOf(ScorebookError);
        expect(error).toHaveProperty('code', expect.stringMatching(/^(marks|bowling)\./));
        return;
      }
      expect(new Lane().marks(text).first.frames).not.toEqual([]);
    }),
    { numRuns: rounds(2000) },
  );
});

test.each(['1', ' ', '(', '10,'])('a megabyte of %j is refused', unit => {
  expect(() => parseMarks(unit.repeat(1_000_000))).toThrow(ScorebookError);
});
