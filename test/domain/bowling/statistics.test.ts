import { expect, test } from 'vitest';
import { settingsFrom } from '../../../src/domain/bowling/settings.js';
import { handicapFor, recordOf, countMarks } from '../../../src/domain/bowling/statistics.js';
import { parseMarks } from '../../../src/files/marks.js';
import { misses } from './lane.js';

const counted = (marks: string) => countMarks(parseMarks(marks), settingsFrom({}));
const totalOnly = (score: number, sitting = 'Monday') => ({ score, sitting, ...countMarks([], settingsFrom({})) });

test('a perfect game is 100% strikes, with no chance at a spare', () => {
  const record = recordOf([{ ...totalOnly(300), ...counted('XXXXXXXXXXXX') }]);
  expect(record).toMatchObject({ strikes: 12, strikeRate: 1, spareRate: null, splitConversionRate: null });
});

test('a tenth frame of X9/ counts a strike and a spare', () => {
  expect(counted(`${misses(9)} X9/`)).toMatchObject({ strikes: [1, 11], spares: [1, 10] });
});

test('a split left by the last fill ball is no chance to convert', () => {
  expect(counted(`(8)/ (7)2 ${misses(7)} XX(8)`).splits).toEqual([1, 2]);
});

test('an average drops its fraction, and a game with only a total counts in it but not in rates', () => {
  const record = recordOf([{ ...totalOnly(300), ...counted('XXXXXXXXXXXX') }, totalOnly(101)]);
  expect(record).toMatchObject({ games: 2, pins: 401, average: 200, highGame: 300, strikeRate: 1 });
});

test('a series is three games in a row at one sitting', () => {
  const monday = [100, 200, 90, 190, 100].map(score => totalOnly(score));
  const friday = [totalOnly(300, 'Friday'), totalOnly(300, 'Friday')];
  expect(recordOf([...monday, ...friday]).highSeries).toBe(480);
  expect(recordOf([monday[0], ...friday]).highSeries).toBeNull();
});

test.each([
  [133, 230, 90, 87],
  [130, 220, 70, 63],
  [231, 230, 90, 0],
])('an average of %i against %i at %i percent is a handicap of %i', (average, basis, percentage, handicap) => {
  expect(handicapFor(average, basis, percentage)).toBe(handicap);
});

test('the first games of three sittings without dates are no series', () => {
  const numbered = (...numbers: number[]) => numbers.map(gameNumber => ({ ...totalOnly(200), gameNumber }));
  expect(recordOf(numbered(1, 1, 1)).highSeries).toBeNull();
  expect(recordOf(numbered(1, 2, 3)).highSeries).toBe(600);
});
