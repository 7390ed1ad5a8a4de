import { expect, test } from 'vitest';
import { bowl, openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { ask, bowling, roll, serveInProcess } from '../server/serving.js';

test('of two who send at the same revision, one is stored and the other is told', async () => {
  const book = await openBook();
  const game = await bowl(book);
  const both = await Promise.allSettled([3, 4].map(pins => book.send(game, roll(pins), { expectedRevision: 0 })));
  expect(both).toMatchObject([{ value: { revision: 1 } }, { reason: { code: 'game.stale' } }]);
});

test('the revision is that of the store, not the one that this process last saw', async () => {
  const data = scratchFolder();
  const [one, other] = [await openBook({ data }), await openBook({ data })];
  const game = await bowl(one);
  await other.send(game, roll(1));
  expect(await one.send(game, roll(2), { expectedRevision: 1 })).toMatchObject({ revision: 2 });
  await expect(other.send(game, roll(3), { expectedRevision: 1 })).rejects.toMatchObject({ code: 'game.stale' });
});

test('a retry with the same id gives the first result, though the game has moved on', async () => {
  const book = await openBook();
  const game = await bowl(book);
  const send = () => book.send(game, roll(3), { expectedRevision: 0, commandId: 'ball-1' });
  expect(await send()).toEqual(await send());
});

test.each([-1, 0.5, '0', null])('%j is no revision', async expectedRevision => {
  const book = await openBook();
  const sent = book.send(await bowl(book), roll(3), { expectedRevision } as object);
  await expect(sent).rejects.toMatchObject({ code: 'query.invalid' });
});

test.each([
  ['"0"', 200],
  ['*', 200],
  ['"1"', 412],
  ['W/"0"', 400],
])('If-Match: %s is answered with %i', async (tag, status) => {
  const { client, url } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  const asking = { body: roll(3), token, headers: { 'if-match': tag } };
  expect(await ask(`${url}/api/games/${game}/commands`, asking)).toMatchObject({ status });
});

test('the client sends it', async () => {
  const { client } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(3), { token, expectedRevision: 0 });
  await expect(client.send(game, roll(3), { token, expectedRevision: 0 })).rejects.toMatchObject({
    code: 'game.stale',
  });
});
