import { lastValueFrom } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { bowl, openBook } from '../books.js';
import { roll, serveInProcess, until } from '../server/serving.js';

/** Three kinds of follower, whose server comes back with the first ball and then these. */
async function followedThrough(...balls: number[] | ['all']) {
  const server = await serveInProcess();
  const { book, client } = server;
  const game = await bowl(book, 10);
  const older = await book.export(game);
  for (const pins of [7, 2]) await book.send(game, roll(pins));
  const seen = { revisions: [] as number[], scores: [] as number[] };
  const events = new Promise(resolve =>
    client.events(game).subscribe({ next: ({ revision }) => seen.revisions.push(revision), error: resolve }),
  );
  client.watch(game).subscribe(({ bowlers }) => seen.scores.push(bowlers[0].score));
  const seat = await client.play(game);
  const seatsEnd = lastValueFrom(seat.views).catch(error => error);
  await until(() => expect([seen.revisions.length, seen.scores]).toEqual([4, [28]]));

  const restored = await openBook();
  await restored.import(Buffer.from(balls[0] === 'all' ? await book.export(game) : older));
  for (const pins of balls[0] === 'all' ? [5] : balls) await restored.send(game, roll(pins));
  await server.close();
  const again = await serve(restored, { port: server.port, log: { write() {} } });
  onTestFinished(() => again.close());
  return { seen, events, seat, seatsEnd };
}

test.each([
  ['less', [], 10],
  ['as much, but other balls', [1, 1], 14],
  ['more, on another past', [1, 1, 1], 15],
])('followers of a server that comes back with %s are not left with the old game', async (_, balls, score) => {
  const { seen, events, seatsEnd } = await followedThrough(...balls);
  expect([await events, await seatsEnd]).toMatchObject([{ code: 'game.went-back' }, { code: 'game.went-back' }]);
  await until(() => expect(seen).toEqual({ revisions: [0, 1, 2, 3], scores: [28, score] }));
});

test('followers of a server that has only grown go on, and get nothing twice', async () => {
  const { seen, seat } = await followedThrough('all');
  await until(() => expect([seen, seat.view.revision]).toEqual([{ revisions: [0, 1, 2, 3, 4], scores: [28, 33] }, 4]));
});
