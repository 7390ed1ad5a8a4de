import { statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rounds } from '../effort.js';
import { ask, bowling, clientOf, hostMatch, listen, rawSocket, roll, until } from '../server/serving.js';
import { launchServer, sharedServer } from './server-process.js';

const commonServer = sharedServer();

test.each(['SIGINT', 'SIGTERM'] as const)('%s ends streams and sockets, and the process exits with 0', async signal => {
  const { url, stop } = await launchServer();
  const { game, tokens } = await hostMatch(clientOf(url), ['A'], { tickMs: 50 });
  const [stream, player] = [await listen(`${url}/api/games/${game}/live`), await rawSocket(url, game)];
  player.send({ type: 'hello', token: tokens[0] });
  await until(() => expect(player.heard('welcome')).toHaveLength(1));

  expect(await stop(signal)).toBe(0);
  expect(await player.closed).toBe(1001);
  await until(() => expect(stream.response.complete).toBe(true));
});

test('a client that has stopped reading does not hold up the stop', async () => {
  const { url, stop } = await launchServer();
  (await rawSocket(url, (await clientOf(url).create(bowling)).game)).socket.pause();
  expect(await stop()).toBe(0);
});

test("the secret is its owner's alone, and tokens and command ids survive a restart", async () => {
  const server = await launchServer();
  const client = clientOf(server.url);
  const { game, token } = await client.create(bowling);
  const send = () => client.send(game, roll(3), { token, commandId: 'ball-1' });
  const first = await send();
  expect(statSync(join(server.data, 'secret')).mode & 0o777).toBe(0o600);

  await server.stop('SIGKILL');
  expect((await server.relaunch()).operatorToken).toBe(server.operatorToken);
  expect(await send()).toEqual(first);
});

test('another secret is refused, unless it is to replace the first, which voids the tokens', async () => {
  const { url, port, data, stop } = await launchServer();
  const { game, token } = await clientOf(url).create(bowling);
  await stop();
  const env = { SCOREBOOK_SECRET: 'another secret, of 32 characters' };
  await expect(launchServer({ data, env })).rejects.toThrow('is used with another secret');
  await launchServer({ data, port, env, flags: ['--replace-secret'] });
  expect((await ask(`${url}/api/games/${game}/commands`, { body: roll(1), token })).status).toBe(401);
});

test('a port that is taken gets a sentence and no stack trace', async () => {
  const { port } = await commonServer();
  const { message } = await launchServer({ port }).catch(error => error);
  expect(message).toContain(`Port ${port} is already in use`);
  expect(message).not.toContain('    at ');
});

test('with --lan the loopback address still comes first, and --json prints one object', async () => {
  const { output, url, operatorToken } = await launchServer({ flags: ['--lan', '--json'] });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(JSON.parse(output.stdout)).toMatchObject({ url, operatorToken });
});

test("the licences of the page's libraries are served with it", async () => {
  const { url } = await commonServer();
  expect(await ask(`${url}/assets/licenses.txt`)).toMatchObject({
    status: 200,
    body: expect.stringContaining('preact'),
  });
});

test('any text or bytes on a socket get an answer or a reason, and never a failure of the server', async () => {
  const { url, output } = await commonServer();
  const client = clientOf(url);
  const { game, tokens } = await hostMatch(client, ['A']);
  const value = fc.oneof(fc.jsonValue(), fc.integer());
  const command = fc.record({
    type: fc.constantFrom('Rotate', 'Tick', 'toString'),
    player: fc.constant('A'),
    time: value,
  });
  const nearMiss = fc.oneof(
    fc.record({ type: fc.constant('input'), input: fc.oneof(fc.nat(), value), command: fc.oneof(command, value) }),
    fc.record({ type: fc.constantFrom('hello', 'ping'), id: value, after: value }, { requiredKeys: ['type'] }),
  );
  const anything = fc.oneof(
    fc.uint8Array(),
    fc.string({ unit: 'binary' }),
    fc.json(),
    fc.constant('['.repeat(8000) + ']'.repeat(8000)),
    { arbitrary: nearMiss.map(message => JSON.stringify(message)), weight: 4 },
  );

  await fc.assert(
    fc.asyncProperty(anything, fc.boolean(), async (message, greeted) => {
      const { socket, send, heard } = await rawSocket(url, game);
      if (greeted) send({ type: 'hello', token: tokens[0] });
      socket.send(message);
      const answers = () => heard('ack', 'refused', 'pong', 'error', ...(greeted ? [] : ['welcome']));
      await until(() => expect(answers()).toHaveLength(1));
      expect(answers()[0].code).not.toBe('server.failed');
      socket.terminate();
    }),
    { numRuns: rounds(150) },
  );
  expect(output.stderr).not.toContain('"level":50');
  expect(await client.audit(game)).toMatchObject({ ok: true });
});
