import { expect, test } from 'vitest';
import { playBot } from '../../src/bot/play.js';
import { ask, serveInProcess } from './serving.js';

async function lobby(settings = {}) {
  const served = await serveInProcess();
  const hosted = { type: 'HostMatch', players: 3, invited: ['Zoë', 'Ben'], tickMs: 60_000, ...settings } as const;
  const { game, token: host } = await served.client.create(hosted);
  const [zoe, ben] = await served.client.invitations(game, { token: host });
  return { ...served, game, host, zoe: { token: zoe!.token }, ben: { token: ben?.token ?? '' } };
}

const refused = (code: string) => expect.objectContaining({ code });

test('an invited seat needs its own token, however often it is used and however the name is composed', async () => {
  const { client, game, zoe, ben } = await lobby();
  await expect(client.join(game, 'Zoë')).rejects.toEqual(refused('tetris.reserved'));
  await expect(client.join(game, 'Zoë', { token: ben.token })).rejects.toEqual(refused('tetris.reserved'));
  await expect(client.join(game, 'Zoë', { token: zoe.token.slice(0, -3) })).rejects.toEqual(
    refused('access.invalid-token'),
  );
  const joins = await Promise.all([
    client.join(game, 'Zoe\u0308', { token: zoe.token }),
    client.join(game, 'Zoë', { token: zoe.token }),
  ]);
  expect(joins).toMatchObject([zoe, zoe]);
  expect(await client.view(game)).toMatchObject({ players: [{ name: 'Zoë', seat: 1 }], awaited: ['Ben'] });
});

test('a stranger takes the open seat and no other, and the match passes its audit', async () => {
  const { client, book, game, zoe, ben } = await lobby();
  await client.join(game, 'Cy');
  await expect(client.join(game, 'Di')).rejects.toEqual(refused('tetris.reserved'));
  await client.join(game, 'Ben', { token: ben.token });
  await client.join(game, 'Zoë', { token: zoe.token });
  await client.send(game, { type: 'HardDrop', player: 'Ben' }, { token: ben.token });
  expect((await book.view(game)).players.map(({ name, stones }) => `${name} ${stones}`)).toEqual([
    'Zoë 0',
    'Ben 1',
    'Cy 0',
  ]);
  expect((await book.audit(game)).ok).toBe(true);
});

test('only the host reads the invitations, and one whose player is removed is void', async () => {
  const { url, client, game, host, zoe, ben } = await lobby();
  const path = `${url}/api/games/${game}/invitations`;
  expect([(await ask(path)).status, (await ask(path, zoe)).status]).toEqual([401, 403]);
  await client.send(game, { type: 'LeaveMatch', player: 'Zoë' }, { token: host });
  expect((await ask(path, { token: host })).json).toEqual({ invitations: [{ player: 'Ben', ...ben }] });
  await expect(client.play(game, zoe.token)).rejects.toEqual(refused('access.forbidden'));
});

test('an invitation lapses when play begins without its player', async () => {
  const { client, game, host, zoe, ben } = await lobby();
  await client.join(game, 'Zoë', { token: zoe.token });
  await client.send(game, { type: 'StartMatch' }, { token: host });
  await expect(client.join(game, 'Ben', { token: ben.token })).rejects.toEqual(refused('tetris.started'));
  await expect(client.play(game, ben.token)).rejects.toEqual(refused('access.forbidden'));
});

test('an invited bot runs a race to its end', async () => {
  const { client, game, zoe } = await lobby({ players: 1, invited: ['Zoë'], lineGoal: 2, rules: 'guideline', seed: 1 });
  const { players } = await playBot(client, game, { name: 'Zoë', speed: 200, ...zoe });
  expect(players).toMatchObject([{ out: 'finished', finishedMs: expect.any(Number) }]);
});
