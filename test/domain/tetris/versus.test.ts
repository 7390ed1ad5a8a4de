import { expect, test } from 'vitest';
import { dataOf, rows, Table } from './table.js';

const versus = (names, settings = {}) => new Table({ rules: 'guideline', garbage: true, ...settings }, names);
const leave = player => ({ type: 'LeaveMatch', player });

/** Clears lines with an I, free of combos and back-to-back. Two lines send one row, three two, and four four. */
function clear(table, player, lines, hole = 0) {
  const stack = [...Array(lines).fill('.JJJJJJJJJ'), 'J.JJJJJJJJ'];
  table.arrange({ stack, stone: 'I', at: [-2, 10, 1], streak: 0, difficult: false }, player);
  table.draws = [hole];
  return table.press('HardDrop', player);
}

const lockAside = (table, player, stack = rows`J.........`) =>
  table.arrange({ stack, stone: 'O', at: [8, 5] }, player).press('HardDrop', player);

test('an attack waits 500 ms, then rises with one hole column after a lock that clears nothing', () => {
  const table = versus(['A', 'B']);
  clear(table, 'A', 3, 6);
  table.wait(499);
  lockAside(table, 'B');
  expect(table.player('B').waitingGarbage).toBe(2);
  table.wait(1);
  lockAside(table, 'B');
  expect(table.player('B').waitingGarbage).toBe(0);
  expect(table.stack('B')).toEqual(rows`
    ........OO
    J.......OO
    GGGGGG.GGG
    GGGGGG.GGG`);
});

test('garbage that is ready during a clear keeps waiting, and the rows drop properly', () => {
  const table = versus(['A', 'B']);
  clear(table, 'A', 4);
  table.wait(500);
  clear(table, 'B', 1);
  expect(table.stack('B')).toEqual(rows`I......... I......... I......... J.JJJJJJJJ`);
  expect(table.player('B').waitingGarbage).toBe(4);
});

test('at most eight rows rise for a lock, oldest first', () => {
  const table = versus(['A', 'B']);
  clear(table, 'A', 3, 1);
  clear(table, 'A', 4, 2);
  clear(table, 'A', 4, 3);
  table.wait(500);
  expect(dataOf(lockAside(table, 'B'), 'GarbageRose')).toMatchObject([{ holes: [1, 1, 2, 2, 2, 2, 3, 3] }]);
  expect(dataOf(lockAside(table, 'B'), 'GarbageRose')).toMatchObject([{ holes: [3, 3] }]);
});

test('an attack cancels waiting rows oldest first, and only the rest is sent', () => {
  const table = versus(['A', 'B']);
  clear(table, 'A', 2, 1);
  clear(table, 'A', 4, 2);
  expect(dataOf(clear(table, 'B', 3), 'GarbageSent')).toEqual([]);
  expect(table.match.players[1].incoming).toEqual([{ rows: 3, hole: 2, time: 0 }]);

  const events = clear(table, 'B', 4);
  expect(dataOf(events, 'GarbageCancelled')).toMatchObject([{ player: 'B', rows: 3 }]);
  expect(dataOf(events, 'GarbageSent')).toMatchObject([{ player: 'B', to: 'A', rows: 1 }]);
});

test('attacks wait from their own times, in whatever order they were recorded', () => {
  const table = versus(['A', 'B', 'C']).arrange({ target: 2 }, 'A');
  table.wait(200);
  clear(table, 'A', 4, 1);
  table.arrange({ stack: rows`.JJJJJJJJJ .JJJJJJJJJ J.JJJJJJJJ`, stone: 'I', at: [-2, 10, 1] }, 'B');
  table.arrange({ time: 0 }, 'B').draws = [2];
  table.send({ type: 'HardDrop', player: 'B', time: 0 });
  table.wait(300);
  expect(dataOf(lockAside(table, 'C'), 'GarbageRose')).toMatchObject([{ holes: [2] }]);
  table.wait(200);
  expect(dataOf(lockAside(table, 'C'), 'GarbageRose')).toMatchObject([{ holes: [1, 1, 1, 1] }]);
});

test('each attack goes to the next living opponent in turn', () => {
  const table = versus(['A', 'B', 'C', 'D']);
  const target = () => dataOf(clear(table, 'B', 2), 'GarbageSent')[0].to;
  expect([target(), target(), target(), target()]).toEqual(['C', 'D', 'A', 'C']);
  table.send(leave('D'));
  expect([target(), target()]).toEqual(['A', 'C']);
});

test('with garbage off, an attack counts for the rate but goes nowhere', () => {
  const table = versus(['A', 'B'], { garbage: false });
  table.wait(500);
  clear(table, 'A', 4);
  expect(table.player('A')).toMatchObject({ attack: 4, attackPerMinute: 480, stones: 1, stonesPerSecond: 2 });
  expect(table.player('B').waitingGarbage).toBe(0);
});

test.each([
  [36, null],
  [37, 'top-out'],
])('four rows under a stack of %i give the player %s', (height, out) => {
  const table = versus(['A', 'B']);
  clear(table, 'A', 4);
  table.wait(500);
  lockAside(table, 'B', Array(height).fill('J.........'));
  expect(table.player('B')).toMatchObject({ out, grid: { length: 40 } });
});

test('the last one standing wins, and the others rank by how long they lasted', () => {
  const table = versus(['A', 'B', 'C']).arrange({ score: 9000 }, 'B');
  table.send(leave('B'));
  while (!table.player('A').toppedOut) table.press('HardDrop');
  expect(table.view).toMatchObject({ ending: 'last-standing', winners: ['C'], ranking: ['C', 'A', 'B'] });
});

test('at the time limit, those still standing rank by score above the others', () => {
  const table = versus(['A', 'B', 'C'], { timeLimitMs: 100 });
  table.arrange({ score: 9000 }, 'A').arrange({ score: 100 }, 'C').send(leave('A'));
  table.wait(100);
  expect(table.view).toMatchObject({ ending: 'time-limit', winners: ['C'], ranking: ['C', 'B', 'A'] });
});

test('a lone player with garbage on plays until they are out', () => {
  const table = versus(['A']);
  clear(table, 'A', 4);
  expect(table.view.status).toBe('playing');
});
