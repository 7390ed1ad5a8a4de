import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Limits, sizes } from '../../src/server/limits.js';
import { ask, bowling, hostMatch, rawSocket, roll, serveInProcess, until } from './serving.js';

function stopTime() {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  return now;
}

test.each([
  ['on', 429],
  ['off', 201],
] as const)('with the rate limit %s, the 301st game at once gets %i', async (rateLimit, status) => {
  const now = stopTime();
  const { url, client } = await serveInProcess({ rateLimit });
  for (let count = 0; count < 300; count++) await client.create(bowling);
  expect((await ask(`${url}/api/games`, { body: bowling })).status).toBe(status);
  now.mockReturnValue(500);
  expect((await ask(`${url}/api/games`, { body: bowling })).status).toBe(201);
});

test("a flood of inputs is refused past the burst, and costs another token's holder nothing", async () => {
  stopTime();
  const { url, client } = await serveInProcess();
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const { send, heard } = await rawSocket(url, game);
  send({ type: 'hello', token: tokens[0] });
  for (let input = 1; input <= 700; input++) send({ type: 'input', input, command: { type: 'MoveLeft', player: 'A' } });

  await until(() => expect(heard('ack', 'refused')).toHaveLength(700));
  expect(heard('refused').map(({ code }) => code)).toEqual(Array(100).fill('limit.commands'));
  const move = (player: string, token?: string) =>
    ask(`${url}/api/games/${game}/commands`, { body: { type: 'MoveRight', player }, token });
  expect(await move('A', tokens[0])).toMatchObject({ status: 429, headers: { 'retry-after': '1' } });
  expect((await move('B', tokens[1])).status).toBe(200);
});

test('one address has its share of connections, and a closed one makes room', () => {
  const { connections } = new Limits();
  const visits = Array.from({ length: 2000 }, () => new EventEmitter());
  for (const visit of visits) connections.enter('a', visit);
  expect(() => connections.enter('a', new EventEmitter())).toThrow('2000 from one address');
  expect(() => connections.enter('b', new EventEmitter())).not.toThrow();
  visits[0]?.emit('close');
  expect(() => connections.enter('a', new EventEmitter())).not.toThrow();
});

test('files are refused by their stated size, and by how many are on their way', async () => {
  const { url } = await serveInProcess();
  const announce = (size: number) => ask(`${url}/api/audit`, { body: 'x', headers: { 'content-length': `${size}` } });
  expect((await announce(sizes.auditedFile + 1)).status).toBe(413);
  const unfinished = Array.from({ length: 5 }, () => announce(100));
  expect(await Promise.any(unfinished)).toMatchObject({ status: 429, json: { code: 'limit.uploads' } });
});

test('a game at the limit of events takes commands from the operator alone', async () => {
  const { client, operatorToken } = await serveInProcess();
  const { eventsInGame } = sizes;
  onTestFinished(() => void Object.assign(sizes, { eventsInGame }));
  sizes.eventsInGame = 2;
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(1), { token });
  await expect(client.send(game, roll(1), { token })).rejects.toMatchObject({ code: 'limit.events' });
  expect(await client.send(game, roll(1), { token: operatorToken })).toMatchObject({ revision: 2 });
});
