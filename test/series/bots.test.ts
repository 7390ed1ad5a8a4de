import { expect, test } from 'vitest';
import { nextSeat } from '../../src/bot/next-seat.js';
import { playBot } from '../../src/bot/play.js';
import { serveInProcess, until } from '../server/serving.js';
import { battle, giveUp } from './playing.js';

async function againstBot(settings: object, options = {}) {
  const { client, book } = await serveInProcess();
  const { game, token: host } = await client.create({ ...battle, ...settings });
  const { token } = await client.join(game, 'Ann');
  const playing = playBot(client, game, { name: 'Robo', ...options });
  const begun = (each: string) => until(async () => expect((await book.view(each)).status).toBe('playing'));
  await begun(game);
  return { client, book, game, host, token, playing, begun };
}

test('a bot plays a set until it is decided', async () => {
  const { client, book, game, token, playing, begun } = await againstBot({ firstTo: 2 });
  await giveUp(book, game, 'Ann');
  const next = await client.next(game, { token });
  await begun(next.game);
  await giveUp(book, next.game, 'Ann');
  expect(await playing).toMatchObject({ game: next.game, winners: ['Robo'] });
});

test('a bot that is told to stay takes every rematch, until it is stopped', async () => {
  const stop = new AbortController();
  const { client, book, game, token, playing, begun } = await againstBot({}, { stay: true, signal: stop.signal });
  await giveUp(book, game, 'Ann');
  const next = await client.next(game, { token });
  await begun(next.game);
  await giveUp(book, next.game, 'Ann');
  stop.abort();
  expect((await playing).game).toBe(next.game);
});

test('a bot that missed a round comes back for the next', async () => {
  const { client, book } = await serveInProcess();
  const { game } = await book.create({ ...battle, firstTo: 2, invited: ['Ann', 'Robo'] });
  const [ann, robo] = await book.invitations(game);
  for (const { player, token } of [ann, robo]) await client.join(game, player, { token });
  await giveUp(book, game, 'Ann');
  const missed = await client.next(game, { token: ann.token });
  await book.send(missed.game, { type: 'StartMatch' });
  const seated = nextSeat(client, { game, token: robo.token });
  await giveUp(book, missed.game, 'Ann');
  const third = await book.next(missed.game);
  expect((await seated)?.game).toBe(third.game);
  expect((await book.view(third.game)).status).toBe('playing');
});

test('a bot that was removed from play loses that round, and comes back for the next', async () => {
  const { client, game, host, token, playing, begun } = await againstBot({ firstTo: 2 });
  await client.send(game, { type: 'LeaveMatch', player: 'Robo' }, { token: host });
  const next = await client.next(game, { token });
  await begun(next.game);
  await client.send(
    next.game,
    { type: 'AwardMatch', player: 'Ann', by: 'Kim', reason: 'Enough' },
    { token: (await client.next(game, { token: host })).token },
  );
  expect(await playing).toMatchObject({ game: next.game, winners: ['Ann'] });
});
