import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { launchServer, sharedServer } from '../e2e/server-process.js';
import { scratchFolder } from '../scratch.js';
import { ask, bowling, clientOf, listen, roll, until } from '../server/serving.js';

const commonServer = sharedServer();

async function launch(env = {}) {
  const spins = join(scratchFolder(), 'spins');
  writeFileSync(spins, '');
  const server = await launchServer({ flags: ['--plugin', 'test/workers/tricks.js'], env: { SPINS: spins, ...env } });
  const auditOf = async (trick: string) => {
    const { json } = await ask(`${server.url}/api/games`, { body: { type: 'StartTrick', trick } });
    return `${server.url}/api/games/${json.game}/audit`;
  };
  return { ...server, auditOf, client: clientOf(server.url), spins: () => readFileSync(spins, 'utf8').length };
}

test('a worker that dies, or runs out of memory, fails its own request and no other', async () => {
  const { auditOf } = await launch({ NODE_OPTIONS: '--max-old-space-size=128' });
  const answers = await Promise.all(['exit', 'hoard', 'none', 'exit', 'none'].map(async t => ask(await auditOf(t))));
  expect(answers.map(({ status, json }) => [status, json.code ?? json.ok])).toEqual([
    [500, 'server.worker-died'],
    [413, 'request.too-large'],
    [200, true],
    [500, 'server.worker-died'],
    [200, true],
  ]);
});

test('play, imports and the tables go on beside audits that never end, and those stop when their callers leave', async () => {
  const { auditOf, client, spins, stop, operatorToken } = await launch();
  const callers = new AbortController();
  const endless = await auditOf('spin');
  const audits = Array.from({ length: 20 }, () => fetch(endless, callers).catch(() => 'left'));
  await until(() => expect(spins()).toBeGreaterThanOrEqual(2));

  const { game, token } = await client.create(bowling);
  await client.send(game, roll(7), { token });
  expect(await client.list({ kind: 'bowling' })).toMatchObject([{ game, players: [{ score: 7 }] }]);
  const sheet = Buffer.from('bowler,score\nAnn,200\n');
  expect((await client.import(sheet, { token: operatorToken })).games).toMatchObject([{ outcome: 'added' }]);

  callers.abort();
  expect(new Set(await Promise.all(audits))).toEqual(new Set(['left']));
  expect(await client.audit(game)).toMatchObject({ ok: true });
  expect(spins()).toBeLessThan(20);
  expect(await stop()).toBe(0);
});

test('a sheet that a worker imports reaches the followers of the tables, and can be played on', async () => {
  const { url, operatorToken: token } = await commonServer();
  const client = clientOf(url);
  const standings = await listen(`${url}/api/live/standings`);
  const body = 'bowler,date,marks\nAnn,2026-01-05,X X X X X X X X X XXX\nBen,2026-01-05,X 7/\n';
  const { json } = await ask(`${url}/api/import`, { body, token });
  expect(json).toMatchObject({ games: [{ outcome: 'added' }, { outcome: 'added' }] });
  await until(() => expect(standings.data().at(-1).bowlers).toMatchObject([{ name: 'Ann', average: 300 }]));
  const [unfinished] = await client.list({ name: 'Ben' });
  await client.send(unfinished.game, roll(5), { token });
  expect((await ask(`${url}/api/standings?format=csv`)).body).toContain('Ann');
  expect((await ask(`${url}/api/games?limit=0`)).json.code).toBe('query.invalid');
  expect((await ask(`${url}/api/games?after=nothing`)).json.code).toBe('query.invalid');
});

test('a history comes compressed, or packed, and a packed one is audited, unpacked and imported', async () => {
  const [{ url, operatorToken: token }, other] = await Promise.all([commonServer(), launchServer()]);
  const history = readFileSync('examples/versus-match.jsonl', 'utf8');
  const { game } = JSON.parse(history.slice(0, history.indexOf('\n')));
  await ask(`${url}/api/import`, { body: history, token });

  const zipped = await new Promise<Buffer>(resolve =>
    get(`${url}/api/games/${game}/history`, { headers: { 'accept-encoding': 'gzip' } }, each => resolve(buffer(each))),
  );
  expect(gunzipSync(zipped).toString()).toBe(history);

  const body = new Uint8Array(await (await fetch(`${url}/api/games/${game}/history?format=packed`)).arrayBuffer());
  expect(body.length).toBeLessThan(zipped.length / 10);
  expect((await ask(`${other.url}/api/unpack`, { body })).body).toBe(history);
  expect((await ask(`${other.url}/api/audit`, { body })).json).toMatchObject({ ok: true, games: [{ game }] });
  expect((await ask(`${other.url}/api/audit`, { body: body.slice(0, -9) })).json.code).toBe('history.unreadable');
  await ask(`${other.url}/api/import`, { body, token: other.operatorToken });
  expect((await ask(`${other.url}/api/games/${game}/history`)).body).toBe(history);
});

test("a plug-in's projection is kept off the thread of play, and its building is logged", async () => {
  const server = await launchServer({ flags: ['--plugin', 'test/workers/threads-projection.js'] });
  const client = clientOf(server.url);
  await client.create({ type: 'StartBowling', bowlers: ['A'] });
  expect(await client.projection('threads')).toEqual([{ key: 'another', value: 1 }]);
  await until(() =>
    expect(server.output.stderr).toContain('"projection":"threads","games":1,"msg":"projection built"'),
  );
});
