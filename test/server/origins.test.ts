import { hostname } from 'node:os';
import { expect, test } from 'vitest';
import { lanAddress } from '../../src/server/addresses.js';
import { ask, bowling, rawSocket, serveInProcess } from './serving.js';

const elsewhere = { origin: 'https://other.example' };

test("another site's page can neither write, read nor open a socket", async () => {
  const { url, client } = await serveInProcess();
  const { game } = await client.create(bowling);
  for (const origin of [elsewhere.origin, 'null', 'http://127.0.0.1:1']) {
    const refused = { status: 403, json: { code: 'access.foreign-origin' } };
    expect(await ask(`${url}/api/games`, { body: bowling, headers: { origin } })).toMatchObject(refused);
    expect(await ask(`${url}/api/games`, { headers: { origin } })).toMatchObject(refused);
    await expect(rawSocket(url, game, { origin })).rejects.toThrow('403');
  }
  expect((await ask(`${url}/api/games`, { body: bowling, headers: { origin: url } })).status).toBe(201);
});

test('a site that is named in cors may read, and only read', async () => {
  const { url, client } = await serveInProcess({ cors: ['https://other.example/'] });
  const { game, token } = await client.create(bowling);
  const allowed = { 'access-control-allow-origin': elsewhere.origin };
  expect(await ask(`${url}/api/games/${game}`, { headers: elsewhere })).toMatchObject({
    status: 200,
    headers: allowed,
  });
  expect((await ask(`${url}/api/games/${game}/live`, { method: 'HEAD', headers: elsewhere })).headers).toMatchObject(
    allowed,
  );
  expect((await ask(`${url}/api/games`, { body: bowling, headers: elsewhere })).status).toBe(403);
  expect((await ask(`${url}/api/games`, { headers: { origin: 'https://third.example' } })).status).toBe(403);

  const writer = await rawSocket(url, game, elsewhere);
  writer.send({ type: 'hello', token });
  await writer.closed;
  expect(writer.messages).toMatchObject([{ type: 'error', code: 'access.foreign-origin' }]);
});

test.each([
  [{}, 'localhost:7300', 200],
  [{}, '[::1]:7300', 200],
  [{}, 'rebound.example:7300', 403],
  [{}, '127.0.0.1.rebound.example', 403],
  [{ lan: true }, `${hostname()}:7300`, 200],
  [{ lan: true }, '192.168.1.20:7300', 200],
  [{ lan: true }, 'rebound.example', 403],
  [{ publicUrl: 'https://scores.example' }, 'scores.example', 200],
])('with %j, a request for the host %s gets %i', async (options, host, status) => {
  const { url } = await serveInProcess(options);
  expect((await ask(`${url}/healthz`, { headers: { host } })).status).toBe(status);
});

test('the public address may write from behind a proxy, and is the base of shared links', async () => {
  const { url, client } = await serveInProcess({ access: 'open', publicUrl: 'https://scores.example' });
  expect((await ask(`${url}/api/games`, { body: bowling, headers: { origin: 'https://scores.example' } })).status).toBe(
    201,
  );
  expect(await client.shareUrl()).toBe('https://scores.example/');
  await expect(serveInProcess({ publicUrl: 'scores.example' })).rejects.toMatchObject({ code: 'serve.invalid-option' });
});

test('shared links use the LAN address, or else the one that the caller used', async () => {
  const [lan, local] = [await serveInProcess({ lan: true }), await serveInProcess()];
  expect(await lan.client.shareUrl()).toBe(`http://${lanAddress() ?? '127.0.0.1'}:${lan.port}/`);
  expect(await local.client.shareUrl()).toBe(`${local.url}/`);
});

test("the LAN address is not loopback or a container bridge's", () => {
  const card = (address: string, internal = false) => [
    { address, internal, family: 'IPv4' as const, netmask: '', mac: '', cidr: null },
  ];
  const lo = card('127.0.0.1', true);
  expect(lanAddress({ lo, docker0: card('172.17.0.1'), wlan0: card('192.168.1.20') })).toBe('192.168.1.20');
  expect(lanAddress({ lo })).toBeUndefined();
});
