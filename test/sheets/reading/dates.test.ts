import { expect, test } from 'vitest';
import { orderShownBy, parseDate } from '../../../src/files/sheets/reading/dates.js';

test.each([
  '2026-02-06',
  '2026/2/6',
  '20260206',
  '2026-02-06T23:30:00-05:00',
  '06.02.2026',
  '6. 2. 26',
  '6 Feb 2026',
  '6-FEB-26',
  'February 6 2026 08:26:55',
  'Friday, February 6th, 2026',
  'Fri 6th of February 2026 at 7:30 pm',
  '46059',
  '46059.8125',
  '２０２６-０２-０６',
])('%s is the sixth of February in any file', text => {
  expect(parseDate(text)).toEqual({ dmy: '2026-02-06', mdy: '2026-02-06' });
});

test('a date of numbers alone has a reading for each order', () => {
  expect(parseDate('2/6/26')).toEqual({ dmy: '2026-06-02', mdy: '2026-02-06' });
});

test.each([
  ['24/1/2026', 'dmy'],
  ['1-24-2026', 'mdy'],
  ['1.24.2026', 'mdy'],
  ['2/6/2026', undefined],
  ['2026-01-24', undefined],
])('%s shows the order %s', (text, order) => {
  expect(orderShownBy(parseDate(text))).toBe(order);
});

test.each(['2026-02-30', '13/13/2026', 'Feb 6', 'soon', '6/2/202', '#REF!', ''])('%j is no date', text => {
  expect(parseDate(text)).toEqual({ dmy: undefined, mdy: undefined });
});
