import { expect, test } from 'vitest';
import { plan } from '../../../src/bot/planner.js';
import { predict } from '../../../src/domain/tetris/predict.js';
import { Table, viewOf } from './table.js';

const shown = (...args) => viewOf(predict(...args)).players[0];

test('the own stone falls at the true time while the server trails, and the others stay as confirmed', () => {
  const table = new Table({ rules: 'guideline' }, ['A', 'B']);
  expect(table.wait(1100)).toEqual([]);
  const [own, other] = predict(table.match, 'A', [], 1100).players;
  expect(own.falling.y).toBe(table.match.players[0].falling.y - 1);
  expect(other).toBe(table.match.players[1]);
});

test.each([0, 90, 140])('at a round trip of 100 ms and %i lines, the server never contradicts the screen', lines => {
  const settings = { rules: 'guideline', seed: 5 };
  const [server, local] = [1, 2].map(() => new Table(settings).arrange({ lines }));
  const pending = [];
  let keys = [];

  for (let now = 0; now < 6000; now += 20) {
    while (pending[0]?.time <= now - 100) server.send(pending.shift());
    if (now % 60 === 0) {
      if (keys.length === 0) keys = plan(viewOf(predict(server.match, 'A', pending, now)), 'A');
      pending.push({ ...keys.shift(), time: now });
      local.send(pending.at(-1));
    }
    const [{ grid, falling, score, hold }, truth] = [
      shown(server.match, 'A', pending, now),
      shown(local.match, 'A', [], now),
    ];
    expect(truth).toMatchObject({ grid, falling, score, hold });
    for (const table of [server, local]) table.wait(20);
  }
  expect(server.player().lines).toBeGreaterThan(lines + 3);
});

test('it never guesses a stone that has not been dealt', () => {
  const table = new Table();
  const drops = Array(7).fill({ type: 'HardDrop', player: 'A', time: 0 });
  expect(shown(table.match, 'A', drops, 0)).toMatchObject({ stones: 5, falling: null, next: [] });
});

test('nothing moves in a pause or past the time limit', () => {
  const table = new Table({ timeLimitMs: 400 });
  expect(shown(table.match, 'A', [{ type: 'HardDrop', player: 'A', time: 400 }], 5000)).toEqual(table.player());
  table.send({ type: 'PauseMatch' });
  expect(predict(table.match, 'A', [{ type: 'HardDrop', player: 'A', time: 0 }], 300)).toBe(table.match);
});
