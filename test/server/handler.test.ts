import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { ask, bowling, listen, mountInProcess, otherSite, rawSocket, roll, serveInProcess, until } from './serving.js';

test('the API, its streams and its sockets are under the base path, and nothing is outside it', async () => {
  const { url, origin, client, operatorToken: token } = await mountInProcess();
  const created = await ask(`${url}/api/games`, { body: bowling, token });
  const { game } = created.json;
  expect(created.headers.location).toBe(`/scores/api/games/${game}`);
  expect((await ask(`${url}/api/openapi.json`)).json.servers).toEqual([{ url: '/scores' }]);
  expect(await client.shareUrl()).toBe(`${url}/`);

  const [stream, socket] = [await listen(`${url}/api/games/${game}/events`), await rawSocket(url, game)];
  socket.send({ type: 'hello' });
  await client.send(game, roll(7), { token });
  await until(() => expect(stream.ids()).toEqual([0, 1]));
  await until(() => expect(socket.heard('events').flatMap(({ events }) => events)).toHaveLength(2));

  for (const path of ['/api/games', '/', '/scoresheet']) {
    expect((await ask(origin + path)).json).toMatchObject({ status: 404, code: 'route.unknown' });
  }
  await expect(rawSocket(origin, game)).rejects.toThrow('404');
});

test("closing ends the streams and sockets, and leaves the program's server and book open", async () => {
  const { url, book, close } = await mountInProcess();
  const { game } = await book.create(bowling);
  const [stream, socket] = [await listen(`${url}/api/games/${game}/events`), await rawSocket(url, game)];
  await Promise.all([close(), once(stream.response, 'close')]);
  expect(await socket.closed).toBe(1001);
  expect((await ask(`${url}/api/games`)).json).toMatchObject({ status: 503, code: 'server.stopping' });
  expect(await book.list()).toHaveLength(1);
});

test('a handler answers to any name of its server, and to a request that offers HTTP/2', async () => {
  const { url } = await mountInProcess();
  expect((await ask(`${url}/healthz`, { headers: { host: 'club.example' } })).status).toBe(200);
  expect((await ask(`${url}/healthz`, { headers: { connection: 'upgrade', upgrade: 'h2c' } })).status).toBe(200);
});

test('a framework may take the base path off the URL, but is told if it has read the body', async () => {
  const scores = await mountInProcess();
  const { origin } = await otherSite((request, response) => {
    Object.assign(request, { originalUrl: request.url, url: request.url?.replace('/scores', '') });
    void text(request).then(() => scores.request(request, response));
  });
  expect((await ask(`${origin}/scores/api/games`)).json.games).toEqual([]);
  expect((await ask(`${origin}/scores/api/games`, { body: bowling })).json.detail).toContain('before any body parser');
});

test('the path of a public address is served whether or not a proxy takes it off', async () => {
  const { url, client } = await serveInProcess({ publicUrl: 'https://club.example/scores/' });
  expect(await client.shareUrl()).toBe('https://club.example/scores/');
  for (const path of ['/scores', '/scores/standings', '/standings']) {
    expect((await ask(url + path)).body).toContain('src="/scores/assets/');
  }
  expect((await ask(`${url}/scores/healthz`)).status).toBe(200);
});

test.each([
  [{ basePath: 'scores' }, 'takes a path such as /scores'],
  [{ basePath: '/a"b' }, 'takes a path such as /scores'],
  [{ basePath: '//other.example' }, 'takes a path such as /scores'],
  [{ basePath: '/a/..' }, 'takes a path such as /scores'],
  [{ publicUrl: 'https://club.example/bowling' }, 'They must be the same'],
  [{ publicUrl: 'https://club.example/scores?a' }, 'takes an address such as'],
  [{ trustProxy: 'true' }, "takes the proxy's IP address"],
  [{ trustProxy: '0.0.0.0/0' }, "takes the proxy's IP address"],
])('%j is refused', async (options, message) => {
  await expect(mountInProcess(options)).rejects.toThrow(message);
});

test.each([
  ['/display?place=Lane%204', true],
  ['/games/abc/display', true],
  ['/leagues/A%2FB/display?week=2', true],
  ['/games/abc', false],
  ['/games/abc/%64isplay', false],
  ['/games/abc?/display', false],
  ['/leagues//display', false],
])('a site of cors may frame %s: %s', async (path, may) => {
  const { headers } = await ask((await mountInProcess({ cors: ['https://club.example'] })).url + path);
  const ancestors = /frame-ancestors ([^;]*)/.exec(String(headers['content-security-policy']))?.[1];
  expect([ancestors, headers['x-frame-options']]).toEqual(
    may ? ["https://club.example 'self'", undefined] : ["'self'", 'SAMEORIGIN'],
  );
});
