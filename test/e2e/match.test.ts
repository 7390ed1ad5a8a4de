import { lastValueFrom } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { clientOf, hostMatch, listen, until } from '../server/serving.js';
import { faultyNetwork } from '../store/faulty-network.js';
import { inputsOf, latest, playOut } from './playing.js';
import { launchServer, sharedServer } from './server-process.js';

const commonServer = sharedServer();

test('four players and a spectator finish a match with the same stones, on the view that a replay gives', async () => {
  const { url } = await commonServer();
  const client = clientOf(url);
  const names = ['A', 'B', 'C', 'D'];
  const { game, tokens } = await hostMatch(client, names, { tickMs: 500 });
  const spectator = await listen(`${url}/api/games/${game}/live`);
  const seats = await Promise.all(tokens.map(token => client.play(game, token)));
  await Promise.all(seats.map(playOut));

  const replayed = await lastValueFrom(client.replay(game));
  expect(replayed.status).toBe('over');
  await until(() =>
    expect([...seats.map(seat => seat.view), spectator.data().at(-1)]).toEqual(Array(5).fill(replayed)),
  );
  const spawns = (await client.history(game)).filter(event => event.type === 'StoneSpawned').map(({ data }) => data);
  const stones = names.map(name => spawns.flatMap(({ player, stone }) => (player === name ? stone : [])).join(''));
  const longest = stones.toSorted((a, b) => b.length - a.length)[0] ?? '';
  expect(stones.filter(own => own.length > 3 && longest.startsWith(own))).toHaveLength(4);
  expect(await client.audit(game)).toMatchObject({ ok: true });
});

test('moves in the same instant all apply, over sockets and plain HTTP alike', async () => {
  const client = clientOf((await commonServer()).url);
  const { game, tokens } = await hostMatch(client, ['A', 'B', 'C']);
  const seats = await Promise.all(tokens.slice(0, 2).map(token => client.play(game, token)));
  await Promise.all([
    ...seats.map(seat => seat.send({ type: 'HardDrop' })),
    client.send(game, { type: 'HardDrop', player: 'C' }, { token: tokens[2] }),
  ]);
  expect((await client.view(game)).players.map(({ stones }) => stones)).toEqual([1, 1, 1]);
});

test('a player who is cut off shows as offline, then resumes, and each input applies once', async () => {
  const { url, port } = await commonServer();
  const network = await faultyNetwork(port);
  onTestFinished(() => network.close());
  const client = clientOf(url);
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const cutOff = await clientOf(`http://127.0.0.1:${network.port}`).play(game, tokens[0]);
  const other = await client.play(game, tokens[1]);
  const online = latest(other.online);
  expect(online()).toEqual(['A', 'B']);

  // The next bytes reach the server, but its answer does not come back.
  network.loseReplyTo('');
  await cutOff.send({ type: 'MoveDown' });
  expect(network.repliesLost()).toBe(1);

  network.goDown();
  const sent = Promise.all([cutOff.send({ type: 'MoveDown' }), cutOff.send({ type: 'MoveDown' })]);
  await until(() => expect(online()).toEqual(['B']));
  await other.send({ type: 'HardDrop' });
  network.recover();
  await sent;

  await until(() => expect(online()).toEqual(['A', 'B']));
  expect(inputsOf(await client.history(game), 1)).toEqual([1, 2, 3]);
  // Their return is an event too, and may be on its way.
  await until(async () => expect(cutOff.view).toEqual(await client.view(game)));
});

test('a player who stays away tops out by the clock', async () => {
  const client = clientOf((await commonServer()).url);
  const { game, tokens } = await hostMatch(client, ['A'], { tickMs: 50, height: 6 });
  (await client.play(game, tokens[0])).close();
  await until(async () => expect(await client.view(game)).toMatchObject({ players: [{ toppedOut: true }] }));
});

test('after kill -9 every acknowledged input is there, and the match goes on and passes its audit', async () => {
  const server = await launchServer();
  const client = clientOf(server.url);
  const { game, tokens } = await hostMatch(client, ['A', 'B'], { tickMs: 100, height: 60 });
  const seats = await Promise.all(tokens.map(token => client.play(game, token)));
  const followed: unknown[] = [];
  client.events(game).subscribe(event => followed.push(event));
  await until(() => expect(followed).not.toEqual([]));
  const sway = (count: number) =>
    seats.flatMap(seat =>
      Array.from({ length: count }, (_, at) => seat.send({ type: at % 2 ? 'MoveLeft' : 'MoveRight' })),
    );
  await Promise.all(sway(10));

  const underWay = Promise.all(sway(30));
  await server.stop('SIGKILL');
  await server.relaunch();
  const { revision } = await client.view(game);
  await underWay;
  await until(() =>
    expect(followed.slice(revision + 1)).toContainEqual(expect.objectContaining({ type: 'StoneFell' })),
  );
  await Promise.all(seats.map(playOut));

  const history = await client.history(game);
  const forty = Array.from({ length: 40 }, (_, index) => index + 1);
  for (const seat of [1, 2]) expect(inputsOf(history, seat).slice(0, 40)).toEqual(forty);
  await until(() => expect(followed).toEqual(history));
  expect(await client.audit(game)).toMatchObject({ ok: true });
});

test('fifty matches of four and 500 spectators, all from one address, fit within the limits', async () => {
  const { url } = await launchServer();
  const client = clientOf(url);
  const matches = await Promise.all(Array.from({ length: 50 }, () => hostMatch(client, ['A', 'B', 'C', 'D'])));
  await Promise.all(
    matches.map(async ({ game, tokens }) => {
      const spectators = await Promise.all(Array.from({ length: 10 }, () => listen(`${url}/api/games/${game}/live`)));
      const seats = await Promise.all(tokens.map(token => client.play(game, token)));
      await Promise.all(seats.flatMap(seat => Array.from({ length: 8 }, () => seat.send({ type: 'MoveDown' }))));
      const { revision } = await client.view(game);
      await until(() => expect(spectators.map(({ ids }) => ids().at(-1))).toEqual(Array(10).fill(revision)));
    }),
  );
});
