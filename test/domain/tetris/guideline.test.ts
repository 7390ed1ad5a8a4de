import { describe, expect, test } from 'vitest';
import { dataOf, rows, Table, typesOf } from './table.js';

const guideline = (settings = {}, names = ['A']) => new Table({ rules: 'guideline', ...settings }, names);
const cells = table => table.player().falling.cells.join(' ');
const lockTimes = events => dataOf(events, 'StoneLocked').map(({ time }) => time);

describe('the queue and hold', () => {
  test('every bag holds each stone once, and five previews always show', () => {
    const table = guideline({ height: 100 });
    for (let count = 0; count < 15; count++) {
      expect(table.player().next).toHaveLength(5);
      table.press('HardDrop');
    }
    const bags = dataOf(table.events, 'StonesDealt').map(({ stones }) => stones);
    expect(bags.map(bag => bag.toSorted().join(''))).toEqual(Array(4).fill('IJLOSTZ'));
    expect(dataOf(table.events, 'StoneSpawned').map(({ stone }) => stone)).toEqual(bags.flat().slice(0, 16));
  });

  test.each([
    ['I', '3,19 4,19 5,19 6,19'],
    ['O', '4,19 5,19 4,20 5,20'],
    ['T', '3,19 4,19 5,19 4,20'],
  ])('%s appears above the visible rows and falls one at once', (stone, expected) => {
    const table = guideline().arrange({ hold: stone });
    table.press('Hold');
    expect(cells(table)).toBe(expected);
  });

  test('a stone stays where it appears if the row below is taken, and I can turn there', () => {
    const table = guideline().arrange({ hold: 'I', stack: Array(20).fill('.JJJJJJJJJ') });
    table.press('Hold');
    expect(cells(table)).toBe('3,20 4,20 5,20 6,20');
    expect(typesOf(table.press('Rotate'))).toEqual(['StoneRotated']);
    expect(table.player().toppedOut).toBe(false);
  });

  test('hold takes the next stone first, swaps later, and works once for each lock', () => {
    const table = guideline();
    const { falling, next } = table.player();
    table.press('Rotate MoveLeft Hold');
    expect(table.player()).toMatchObject({
      hold: falling.stone,
      canHold: false,
      falling: { stone: next[0], number: 2 },
    });
    expect(table.press('Hold')).toEqual([]);
    table.press('HardDrop Hold');
    expect(table.player()).toMatchObject({ hold: next[1], falling: { ...falling, number: 4 } });
    expect(table.player().next[0]).toBe(next[2]);
  });

  test('the ghost is where a hard drop locks', () => {
    const table = guideline().arrange({ stack: rows`....J..... ....JJJ...` });
    const { ghost } = table.player();
    expect(dataOf(table.press('HardDrop'), 'StoneLocked')[0].cells).toEqual(ghost);
  });
});

describe('turning', () => {
  test('a stone kicks off the wall', () => {
    const table = guideline().arrange({ stone: 'T', at: [-1, 5, 1] });
    expect(dataOf(table.press('Rotate'), 'StoneRotated')).toMatchObject([{ rotation: 2, x: 0, y: 5, kick: 1 }]);
  });

  test('nothing changes when no kick fits', () => {
    const table = guideline().arrange({ stack: Array(8).fill('.JJJJJJJJJ'), stone: 'I', at: [-2, 0, 1] });
    expect(table.press('Rotate ccw')).toEqual([]);
  });
});

describe('gravity', () => {
  test('the level rises every ten lines up to 15, and sets the pace', () => {
    const at = lines => guideline().arrange({ lines }).player();
    expect([0, 9, 10, 139, 140, 900].map(lines => at(lines).level)).toEqual([1, 1, 2, 14, 15, 15]);
    for (let level = 1; level <= 15; level++) {
      expect(at(10 * (level - 1)).msPerRow).toBe(Math.round(1000 * (0.8 - 0.007 * (level - 1)) ** (level - 1)));
    }
  });

  test('tickMs fixes the pace at every level', () => {
    expect(guideline({ tickMs: 300 }).arrange({ lines: 140 }).wait(500)).toMatchObject([{ data: { time: 300 } }]);
  });

  test('the fastest fall takes three events, and the lock counts from the exact landing', () => {
    const events = guideline().arrange({ lines: 140 }).wait(833);
    expect(dataOf(events, 'StoneFell').map(fall => fall.rows)).toEqual([8, 8, 3]);
    expect(lockTimes(events)).toEqual([19 * 7 + 500]);
  });

  test('moving in the air does not hold the stone up, and a soft drop starts the wait anew', () => {
    const table = guideline();
    table.wait(900);
    table.press('MoveLeft MoveRight');
    expect(table.due).toBe(1200);
    table.press('MoveDown');
    expect(table.due).toBe(2100);
  });

  test('drops earn 1 a row soft and 2 a row hard, at any level', () => {
    const table = guideline().arrange({ lines: 50 });
    table.press('MoveDown MoveDown HardDrop');
    expect(table.player().score).toBe(2 + 17 * 2);
  });
});

describe('the time of an input', () => {
  const shiftAt = (table, time, now) => table.decide({ type: 'MoveLeft', player: 'A', time }, now);
  const timesOf = events => events.map(({ type, data }) => `${type} ${data.time}`);

  test('gravity is applied up to it, and then the input', () => {
    expect(timesOf(shiftAt(guideline(), 950, 1100))).toEqual(['StoneShifted 950']);
    expect(timesOf(shiftAt(guideline(), 1050, 1100))).toEqual(['StoneFell 1000', 'StoneShifted 1050']);
  });

  test('it is at most 200 ms back, never ahead, and never before the player’s last event', () => {
    const table = guideline();
    expect(timesOf(shiftAt(table, 0, 700))).toEqual(['StoneShifted 500']);
    expect(timesOf(shiftAt(table, 5000, 700))).toEqual(['StoneShifted 700']);
    table.wait(650);
    table.press('MoveRight');
    expect(timesOf(shiftAt(table, 600, 700))).toEqual(['StoneShifted 650']);
  });

  test('a move made just before the lock saves the stone, though it arrives after', () => {
    const table = guideline().arrange({ stone: 'O', at: [4, 0] });
    table.wait(600);
    table.send({ type: 'MoveLeft', player: 'A', stone: 1, time: 499 });
    expect(lockTimes(table.wait(1000))).toEqual([999]);
  });
});

describe('lock delay', () => {
  const resting = (settings = {}) => guideline(settings).arrange({ stone: 'O', at: [4, 0] });
  const wiggle = (table, count) =>
    Array.from({ length: count }).flatMap((_, nth) => [
      ...table.wait(100),
      ...table.press(nth % 2 ? 'MoveRight' : 'MoveLeft'),
    ]);

  test('a resting stone locks after the delay, and MoveDown does not hurry it', () => {
    const table = resting();
    expect(table.press('MoveDown')).toEqual([]);
    expect(lockTimes(table.wait(700))).toEqual([500]);
    expect(lockTimes(resting({ lockDelayMs: 50 }).wait(700))).toEqual([50]);
  });

  test('a move restarts it, but a blocked one does not', () => {
    const table = guideline().arrange({ stone: 'O', at: [1, 0] });
    table.wait(100);
    table.press('MoveLeft');
    table.wait(100);
    table.press('MoveLeft');
    expect(lockTimes(table.wait(1000))).toEqual([600]);
  });

  test('the fifteenth move uses the last reset, and the stone locks at once', () => {
    expect(lockTimes(wiggle(resting(), 14))).toEqual([]);
    expect(lockTimes(wiggle(resting(), 15))).toEqual([1500]);
  });

  test('moves before touching down use no resets', () => {
    const table = guideline({ tickMs: 60_000 }).arrange({ stone: 'O', at: [4, 1] });
    wiggle(table, 20);
    table.press('MoveDown');
    expect(lockTimes(wiggle(table, 14))).toEqual([]);
  });

  test('a new lowest row restores them all', () => {
    const table = guideline().arrange({ stack: rows`JJJJJ.....`, stone: 'O', at: [4, 1] });
    wiggle(table, 12);
    table.press('MoveRight MoveDown MoveRight');
    expect(lockTimes(wiggle(table, 13))).toEqual([]);
    expect(lockTimes(table.press('MoveRight'))).toHaveLength(1);
  });

  test('kicks lift a stone 15 times at most, so it cannot hover for ever without touching down', () => {
    const table = guideline().arrange({ stone: 'I', at: [3, -1] });
    const hop = () => {
      const events = table.press('Rotate');
      if (events.length > 0) table.press('ccw MoveDown MoveDown');
      return dataOf(events, 'StoneRotated').map(({ kick }) => kick);
    };
    expect(Array.from({ length: 20 }).flatMap(hop)).toEqual(Array(15).fill(4));
    table.press('MoveDown');
    expect(dataOf(table.press('Rotate'), 'StoneRotated')).toMatchObject([{ kick: 4 }]);
  });

  test('turning cannot keep a stone alive for ever', () => {
    const table = guideline().arrange({ stone: 'T', at: [3, -1] });
    for (let turns = 0; turns < 25; turns++) {
      table.wait(100);
      table.send({ type: 'Rotate', player: 'A', stone: 1 });
    }
    table.wait(1200);
    expect(table.player().stones).toBe(1);
  });
});

describe('losing', () => {
  const reasonAfter = (position, keys) =>
    dataOf(guideline().arrange(position).press(keys), 'PlayerToppedOut')[0]?.reason;
  const tower = height => Array(height).fill('....J.....');

  test('block out: a stone from the queue or from hold overlaps the stack', () => {
    const position = { stack: tower(21), stone: 'O', at: [0, 5] };
    expect(reasonAfter(position, 'HardDrop')).toBe('block-out');
    expect(reasonAfter({ ...position, hold: 'T' }, 'Hold')).toBe('block-out');
  });

  test('lock out: a stone locks wholly above the visible rows', () => {
    const onTower = height => ({ stack: Array(height).fill('J.........'), stone: 'O', at: [0, 25] });
    expect(reasonAfter(onTower(20), 'HardDrop')).toBe('lock-out');
    expect(reasonAfter(onTower(19), 'HardDrop')).toBeUndefined();
  });
});
