import { expect, test } from 'vitest';
import { openScorebook } from '../../src/index.js';
import { pins } from './pins.js';

test('a projection follows play', async () => {
  const book = await openScorebook({ store: ':memory:', projections: [pins] });
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'] });
  await book.send(game, { type: 'RollBall', pins: 7 });
  expect(await book.projection('pins')).toEqual([{ key: 'Ann', value: 7 }]);
  await book.send(game, { type: 'RollBall', pins: 2 });
  const [first] = await book.projection('pins');
  expect(first?.value.toFixed()).toBe('9');
  expect(await book.projection('pins', { asOf: '2001-01-01T00:00:00Z' })).toEqual([]);
  await book.close();
});
