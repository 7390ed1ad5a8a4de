import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { damagedStore, unreachable } from '../../src/store/failures.js';
import { scratchFolder } from '../scratch.js';
import { ask, bowling, hostMatch, roll, serveInProcess, until } from './serving.js';

describe('commands', () => {
  test('a game is created, played and read back at any revision', async () => {
    const { url } = await serveInProcess();
    const created = await ask(`${url}/api/games`, { body: bowling });
    const { game, token } = created.json;
    expect(created).toMatchObject({ status: 201, json: { revision: 0 }, headers: { location: `/api/games/${game}` } });

    const rolled = await ask(`${url}/api/games/${game}/commands`, { body: roll(7), token });
    expect(rolled).toMatchObject({ status: 200, json: { revision: 1, events: [{ data: { pins: 7 } }] } });
    expect(rolled.json.token).toBeUndefined();
    expect((await ask(`${url}/api/games/${game}`)).json.bowlers[0].score).toBe(7);
    expect((await ask(`${url}/api/games/${game}?at=0`)).json.bowlers[0].score).toBe(0);
  });

  test.each(['application/json', 'application/x-www-form-urlencoded', 'text/plain', 'nonsense'])(
    'a JSON body is taken though it is called %s',
    async type => {
      const { url } = await serveInProcess();
      expect((await ask(`${url}/api/games`, { body: bowling, headers: { 'content-type': type } })).status).toBe(201);
    },
  );

  test('a request that offers HTTP/2 is served as it is', async () => {
    const { url } = await serveInProcess();
    const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
    expect((await ask(`${url}/api/games`, { body: bowling, headers })).status).toBe(201);
  });

  test('a repeated create or join gives the same token, whatever token comes with it', async () => {
    const { url } = await serveInProcess();
    const headers = { 'idempotency-key': randomUUID() };
    const create = () => ask(`${url}/api/games`, { body: { type: 'HostMatch', players: 2 }, headers });
    const { json: created } = await create();
    expect((await create()).json).toEqual(created);

    const joining = { body: { type: 'JoinMatch', player: 'A' }, headers: { 'idempotency-key': randomUUID() } };
    const enter = (token?: string) => ask(`${url}/api/games/${created.game}/commands`, { ...joining, token });
    const { json: joined } = await enter(created.token);
    expect(joined).toMatchObject({
      token: expect.stringMatching(/^seat-1\./),
      events: [{ command: { sender: 'guest' } }],
    });
    expect((await enter()).json).toEqual(joined);
    expect((await enter('wrong')).json).toEqual(joined);
  });

  test('a match that the last join starts runs without further ado', async () => {
    const { client } = await serveInProcess();
    const { game } = await hostMatch(client, ['A'], { tickMs: 50 });
    await until(async () => expect((await client.history(game)).map(({ type }) => type)).toContain('StoneFell'));
  });
});

test('each kind of refusal has its status, its code and a sentence', async () => {
  const { url, client } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(7), { token, commandId: 'first' });
  const commands = `/api/games/${game}/commands`;
  const cases: [string, Parameters<typeof ask>[1], number, string][] = [
    ['/api/games', { body: '{"type":' }, 400, 'request.invalid'],
    ['/api/games', { method: 'POST' }, 400, 'request.invalid'],
    ['/api/games', { body: Buffer.from([0x22, 0xff, 0x22]) }, 400, 'request.invalid'],
    ['/api/games', { body: { ...bowling, bowlers: ['A\u001b[2J'] } }, 400, 'command.invalid'],
    ['/api/games', { body: bowling, headers: { 'idempotency-key': 'guessable' } }, 400, 'command.invalid'],
    ['/api/games?limit=0', {}, 400, 'query.invalid'],
    ['/api/games?colour=red', {}, 400, 'query.invalid'],
    ['/api/games/%ff', {}, 400, 'request.invalid'],
    [`/api/games/${game}?at=last`, {}, 400, 'query.invalid'],
    [`/api/games/${game}/audit?claim=A`, {}, 400, 'audit.invalid-claim'],
    [`/api/games/${game}/audit`, { body: { claims: [] } }, 400, 'query.invalid'],
    [`/api/games/${game}/audit`, { body: [] }, 400, 'request.invalid'],
    [`/api/games/${game}/history?format=fumen`, {}, 400, 'export.wrong-format'],
    [`/api/games/${game}/events`, { headers: { 'last-event-id': 'x' } }, 400, 'request.invalid'],
    [`/api/games/${game}/socket`, {}, 400, 'request.invalid'],
    [commands, { body: roll(1) }, 401, 'access.token-needed'],
    [commands, { body: roll(1), token: `${token}x` }, 401, 'access.invalid-token'],
    ['/api/import', { body: 'x', token }, 403, 'access.forbidden'],
    ['/api/nothing', {}, 404, 'route.unknown'],
    [`/api/games/${game}?at=9`, {}, 404, 'game.unknown-revision'],
    ['/api/games/none/commands', { body: roll(1), token }, 404, 'game.unknown'],
    [commands, { body: roll(1), token, headers: { 'idempotency-key': 'first' } }, 409, 'command.id-reused'],
    [commands, { body: ' '.repeat(66_000), token }, 413, 'request.too-large'],
    [commands, { body: roll(4), token }, 422, 'bowling.too-many-pins'],
    ['/healthz', { headers: { cookie: 'x'.repeat(17_000) } }, 431, 'request.headers-too-large'],
    ['/healthz', { method: 'BOWL' }, 400, 'request.invalid'],
  ];
  for (const rest of ['', '/history', '/audit', '/receipt', '/live', '/events']) {
    cases.push([`/api/games/none${rest}`, {}, 404, 'game.unknown']);
  }
  for (const [path, asking, status, code] of cases) {
    const answer = await ask(url + path, asking);
    expect({ path, ...answer.json }).toMatchObject({ path, status, code, detail: expect.stringMatching(/\.$/) });
    expect([answer.status, answer.headers['content-type']]).toEqual([
      status,
      'application/problem+json; charset=utf-8',
    ]);
  }
});

test('health reflects the store, and a fault of the server shows no detail', async () => {
  const { url, store, logged } = await serveInProcess();
  vi.spyOn(store, 'getMetadata')
    .mockRejectedValueOnce(unreachable('here', 'gone'))
    .mockRejectedValueOnce(new TypeError('an inner detail'));
  expect(await ask(`${url}/healthz`)).toMatchObject({ status: 503, json: { code: 'store.unreachable' } });
  expect(await ask(`${url}/healthz`)).toMatchObject({ status: 500, body: expect.not.stringContaining('inner') });
  expect(logged.join('')).toContain('an inner detail');
  expect(await ask(`${url}/healthz`)).toMatchObject({ status: 200, json: { status: 'ok' } });
});

test('a damaged store is not said to be worth another try, and a download that it cuts off is logged', async () => {
  const { url, store, book, logged } = await serveInProcess();
  const { game } = await book.create(bowling);
  const lines = (await book.export(game)).trimEnd().split('\n');
  vi.spyOn(store, 'read').mockImplementation(async function* () {
    yield lines;
    await setImmediate();
    throw damagedStore('here', 'torn');
  });
  await expect(ask(`${url}/api/games/${game}/history`)).rejects.toMatchObject({ code: 'ECONNRESET' });
  expect(logged.join('')).toContain('"code":"store.damaged"');
  expect((await ask(`${url}/api/games/${game}`)).json).toMatchObject({ status: 500, code: 'store.damaged' });
});

describe('reading', () => {
  test('pages of games join up, and the last says that it is', async () => {
    const { url, book } = await serveInProcess();
    for (const league of ['1', '1', '2', '1', '1']) await book.create({ ...bowling, league });
    const { json: first } = await ask(`${url}/api/games?league=1&limit=2&disputed=false`);
    const { json: second } = await ask(`${url}/api/games?league=1&limit=2&after=${first.next}`);
    expect([...first.games, ...second.games]).toEqual(await book.list({ league: '1' }));
    expect(second.next).toBeNull();
  });

  test('claims are checked for any name', async () => {
    const { url, book } = await serveInProcess();
    const { game } = await book.create({ ...bowling, bowlers: ['a=b', '__proto__'] });
    const audit = `${url}/api/games/${game}/audit`;
    const { json: asked } = await ask(`${audit}?claim=a%3Db=5&claim=__proto__=6`);
    expect(asked.games[0].findings).toMatchObject([{ recorded: 5 }, { recorded: 6 }]);
    expect((await ask(audit, { body: '{"claims":{"a=b":5,"__proto__":6}}' })).json).toEqual(asked);
  });

  test('pages of standings join up', async () => {
    const { url, client } = await serveInProcess();
    await client.importExamples();
    const { bowlers, players } = await client.standings();
    const { json: first } = await ask(`${url}/api/standings?limit=1`);
    const { json: rest } = await ask(`${url}/api/standings?offset=1&limit=1000`);
    expect([first.bowlers.length, first.players.length]).toEqual([1, 1]);
    expect([...first.bowlers, ...rest.bowlers]).toEqual(bowlers);
    expect([...first.players, ...rest.players]).toEqual(players);
  });

  test('standings come as CSV too', async () => {
    const { url, client } = await serveInProcess();
    await client.importExamples();
    const { headers, body } = await ask(`${url}/api/standings?format=csv&basis=220&percentage=90`);
    expect(headers['content-type']).toContain('text/csv');
    expect(body).toContain((await client.standings()).bowlers[0]?.name);
  });

  test('the description lists the routes that the manual names, and every command but the tick', async () => {
    const { url } = await serveInProcess();
    const { json, body } = await ask(`${url}/api/openapi.json`);
    const pages = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter(name => name.endsWith('.md'));
    const manual = pages.map(name => readFileSync(`docs/${name}`, 'utf8')).join();
    const named = new Set(manual.match(/(?<=[` ])\/(api\/[\w/:.-]+|healthz)(?=[`?])/g));
    const described = Object.keys(json.paths).map(path => path.replaceAll(/\{(\w+)\}/g, ':$1'));
    expect(described.sort()).toEqual([...named].sort());
    expect(body).toContain('"const":"CorrectFrame"');
    expect(body).not.toContain('"const":"Tick"');
  });
});

describe('files', () => {
  test('anyone may audit a file, which stores nothing, and only the operator may import it', async () => {
    const [from, to] = [await serveInProcess(), await serveInProcess()];
    const { game } = await from.book.create(bowling);
    const file = Buffer.from(await from.book.export(game));

    const evidence = { receipt: await from.book.receipt(game), key: await from.book.publicKey() };
    const { games } = await to.client.auditFile(file, { claims: { A: 1 }, ...evidence });
    expect(games).toMatchObject([{ game, checks: { integrity: 'passed', receipt: 'passed', score: 'failed' } }]);
    await expect(to.client.import(file, {})).rejects.toMatchObject({ code: 'access.token-needed' });
    expect(await to.client.list()).toEqual([]);

    expect((await to.client.import(file, { token: to.operatorToken })).games).toMatchObject([{ outcome: 'added' }]);
    expect(await to.client.send(game, roll(3), { token: to.operatorToken })).toMatchObject({ revision: 1 });
  });

  test('the examples need no token only while the store is empty', async () => {
    const { client, operatorToken } = await serveInProcess();
    expect((await client.importExamples()).games[0]).toMatchObject({ outcome: 'added' });
    await expect(client.importExamples()).rejects.toMatchObject({ code: 'access.token-needed' });
    expect((await client.importExamples({ token: operatorToken })).games[0]).toMatchObject({ outcome: 'unchanged' });
  });
});

describe('the page', () => {
  test('is served for its routes, under a policy that suits plain HTTP', async () => {
    const page = scratchFolder();
    mkdirSync(join(page, 'assets'));
    writeFileSync(join(page, 'index.html'), '<p>page');
    writeFileSync(join(page, 'assets', 'a.js'), 'export {}');
    const { url } = await serveInProcess({ page });

    for (const path of ['/', '/games/abc', '/games/abc/replay?at=3']) {
      const { body, headers } = await ask(url + path);
      expect(body).toBe('<p>page');
      expect(headers['content-security-policy']).toContain("default-src 'self'");
      expect(headers['content-security-policy']).not.toMatch(/unsafe|upgrade/);
    }
    expect((await ask(`${url}/assets/a.js`)).headers['content-type']).toContain('javascript');
    const visit = path => ask(url + path, { headers: { accept: 'text/html' } });
    expect(await visit('/nowhere')).toMatchObject({ status: 404, body: '<p>page' });
    expect(await visit('/api/nowhere')).toMatchObject({ status: 404, json: { code: 'route.unknown' } });
    expect((await ask(`${url}/assets/b.js`)).status).toBe(404);
    expect((await ask(`${url}/assets/..%2findex.html`)).json.code).toMatch(/^(request|route)\./);
  });

  test('may be missing, and the API still works', async () => {
    const { url } = await serveInProcess({ page: join(scratchFolder(), 'none') });
    expect((await ask(url)).json.code).toBe('route.no-page');
    expect((await ask(`${url}/api/games`)).status).toBe(200);
  });
});
