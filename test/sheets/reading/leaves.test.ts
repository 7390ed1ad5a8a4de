import { expect, test } from 'vitest';
import { parseLeave } from '../../../src/files/sheets/reading/balls.js';

test.each([
  ['10', [10]],
  ['7.0', [7]],
  ['6-10', [6, 10]],
  ['7 4 2', [2, 4, 7]],
  ['1,2,4,10', [1, 2, 4, 10]],
])('%s is read as written', (text, standing) => {
  expect(parseLeave(text)).toEqual({ standing, mended: false });
});

test.each([
  ['6-Oct', [6, 10]],
  ['10-Jun', [6, 10]],
  ['2026-06-10', [6, 10]],
  ['46183', [6, 10]],
  ['2/4/2007', [2, 4, 7]],
  ['04/02/07', [2, 4, 7]],
  ['2010-03-06', [3, 6, 10]],
])('%s is recovered from the date that a spreadsheet made of it', (text, standing) => {
  expect(parseLeave(text)).toEqual({ standing, mended: true });
});

test.each(['11', '6-12', 'bucket', '###'])('%s is no leave', text => {
  expect(parseLeave(text)).toBeUndefined();
});
