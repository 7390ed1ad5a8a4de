import { expect, test } from 'vitest';
import { Signer } from '../../src/audit/signer.js';
import { bowl } from '../books.js';
import { startDuos } from '../server/duos.js';
import { bowling, serveInProcess } from '../server/serving.js';

const signer = new Signer(new Uint8Array(32));
const pinOf = (game: string) => ({ game, revision: 0, hash: '0'.repeat(64) });
const homeMade = (game: string, other: string) => signer.sign({ ...pinOf(game), scores: {}, members: [pinOf(other)] });
const forbidden = { code: 'access.forbidden' };

test("on a private server a receipt takes a game's link no further than its series", async () => {
  const { book, client } = await serveInProcess({ access: 'private' });
  const { game, token } = await book.create(bowling);
  const receipt = homeMade(game, await bowl(book, 7));
  await expect(client.audit(game, { receipt, token })).rejects.toMatchObject(forbidden);
  const member = await book.grants.create({ role: 'member', label: 'Desk' });
  expect((await client.audit(game, { receipt, token: member.token })).games).toHaveLength(2);

  await book.send(game, { type: 'AbandonGame', reason: 'The lane broke down' });
  await book.next(game);
  const report = await client.audit(game, { receipt: await book.seriesReceipt(game), token });
  expect([report.verdict, report.games.length]).toEqual(['passed', 2]);
});

test("nor a lane's link further than its league", async () => {
  const world = await serveInProcess({ access: 'private' });
  const { book, client } = world;
  await startDuos(world);
  const token = await book.leagues.token('Duos', { week: 1, team: 'Pin Pals' });
  const own = await book.leagues.receipt('Duos');
  const receipt = homeMade(own.games[0].game, await bowl(book, 7));
  await expect(client.leagues.audit('Duos', { receipt, token })).rejects.toMatchObject(forbidden);
  expect((await client.leagues.audit('Duos', { receipt: own, token })).verdict).toBe('passed');
});
