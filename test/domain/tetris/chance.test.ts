import { expect, test } from 'vitest';
import { seededDraw } from '../../../src/domain/tetris/chance.js';
import { dataOf, Table } from './table.js';

function sequence(settings) {
  const table = new Table({ height: 100, ...settings });
  table.press(Array(8).fill('HardDrop').join(' '));
  expect(table.drawn).toBe(0);
  return dataOf(table.events, 'StonesDealt')
    .map(({ stones }) => stones.join(''))
    .join(' ');
}

test('a seed gives the same stones in every release, and makes no draw', () => {
  expect(sequence({ seed: 42 })).toMatchInlineSnapshot(`"SOZIZ ZSZIT TIIST"`);
  expect(sequence({ seed: 'Finale ü', rules: 'guideline' })).toMatchInlineSnapshot(`"ZOJTSIL JSITOZL SOLTZIJ"`);
  expect(sequence({ seed: '42' })).toBe(sequence({ seed: 42 }));
  expect(sequence({ seed: 43 })).not.toBe(sequence({ seed: 42 }));
});

test('the generator is the one that the manual describes', () => {
  const low = number => BigInt.asUintN(32, number);
  const described = (text, index, bound) => {
    const h = Buffer.from(text).reduce((hash, byte) => low((hash ^ BigInt(byte)) * 0x01000193n), 0x811c9dc5n);
    let t = low(h + BigInt(index + 1) * 0x6d2b79f5n);
    t = low((t ^ (t >> 15n)) * (t | 1n));
    t ^= low(t + (t ^ (t >> 7n)) * (t | 61n));
    return Number(t ^ (t >> 14n)) % bound;
  };
  for (const index of [0, 1, 2, 99, 1_000_000]) {
    expect(seededDraw(-7, 'stones', index, 2 ** 32)).toBe(described('stones:-7', index, 2 ** 32));
    expect(seededDraw('ü', 'holes', index, 10)).toBe(described('holes:ü', index, 10));
  }
});

test('every pair of stones comes about equally often', () => {
  const counts = Array(49).fill(0);
  for (let index = 0; index < 49_000; index++) {
    counts[7 * seededDraw(1, 'stones', 2 * index, 7) + seededDraw(1, 'stones', 2 * index + 1, 7)]++;
  }
  expect(Math.min(...counts)).toBeGreaterThan(870);
  expect(Math.max(...counts)).toBeLessThan(1130);
});
