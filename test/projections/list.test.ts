import { expect, test } from 'vitest';
import { bowled, Lane, misses } from '../domain/bowling/lane.js';
import { ids, openShelf } from './shelf.js';

async function threeGames() {
  const shelf = await openShelf();
  await shelf.put({
    feb: new Lane({ bowlers: ['Zoë', 'A'], playedOn: '2026-02-01', league: 'Friday', title: '100% Cup' }),
    jan: bowled(misses(10), { playedOn: '2026-01-31', league: 'Monday', place: 'Elm Lanes' }),
    mar: bowled('X 36').send({ type: 'OpenDispute', by: 'B', against: 'A', reason: 'a foul' }),
  });
  return shelf.models();
}

test('a summary says who scored what, and how many disputes are open', async () => {
  expect(await (await threeGames()).list({ limit: 1 })).toEqual([
    {
      game: 'mar',
      kind: 'bowling',
      status: 'playing',
      revision: 4,
      title: null,
      league: null,
      date: '2026-03-01',
      players: [{ name: 'A', score: 28 }],
      openDisputes: 1,
    },
  ]);
});

test.each([
  [{}, 'mar feb jan'],
  [{ kind: 'bowling', status: 'playing' }, 'mar feb'],
  [{ kind: 'tetris' }, ''],
  [{ league: 'Monday' }, 'jan'],
  [{ name: 'Zoe\u0308' }, 'feb'],
  [{ name: "' OR 1=1 --" }, ''],
  [{ search: 'cup ZOE' }, 'feb'],
  [{ search: 'elm' }, 'jan'],
  [{ search: 'Feb 1, 2026' }, 'feb'],
  [{ search: '31 January' }, 'jan'],
  [{ search: 'Jan 1' }, ''],
  [{ search: '2026-03' }, 'mar'],
  [{ league: 'MONDAY', place: 'elm lanes' }, 'jan'],
  [{ ended: false }, 'mar feb'],
  [{ search: '%' }, 'feb'],
  [{ search: ' ' }, 'mar feb jan'],
  [{ from: '2026-02-01' }, 'mar feb'],
  [{ to: '2026-02-01' }, 'feb jan'],
  [{ disputed: true }, 'mar'],
  [{ disputed: false, after: 'mar', limit: 1 }, 'feb'],
])('%j lists "%s"', async (filter, games) => {
  expect(ids(await (await threeGames()).list(filter)).join(' ')).toBe(games);
});

test('pages miss and repeat nothing, even among games of one instant and while more arrive', async () => {
  const shelf = await openShelf();
  const models = shelf.models();
  await shelf.put({ a: new Lane(), b: new Lane(), c: new Lane() });
  const first = await models.list({ limit: 2 });
  await shelf.put({ d: new Lane() });
  expect(ids([...first, ...(await models.list({ limit: 2, after: first[1].game }))])).toEqual(['c', 'b', 'a']);
});

test('play in one game leaves the others as they were', async () => {
  const shelf = await openShelf();
  const models = shelf.models();
  const lane = bowled('X');
  await shelf.put({ a: lane, b: bowled('7') });
  const [b] = await models.list();
  await shelf.put({ a: lane.roll(10) });
  expect(await models.list()).toMatchObject([b, { game: 'a', players: [{ score: 30 }] }]);
});

test.each([
  [{ from: '1/2/2026' }, '"from" must be a date'],
  [{ limit: 0 }, '"limit" must be a whole number from 1'],
  [{ status: 'done' }, '"status" must be one of'],
  [{ search: 'a\0b' }, 'control characters'],
  [{ colour: 'red' }, 'no filter "colour"'],
  [{ after: 'apr' }, 'no game "apr"'],
  [null, 'Give an object'],
])('%j is refused', async (filter, words) => {
  const refusal = { code: 'query.invalid', message: expect.stringContaining(words) };
  await expect((await threeGames()).list(filter)).rejects.toMatchObject(refusal);
});
