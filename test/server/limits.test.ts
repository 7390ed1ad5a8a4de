import { EventEmitter } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { uploadLimits } from '../../src/services/files/uploads.js';
import { Limits, sizes } from '../../src/server/limits.js';
import { ask, bowling, hostMatch, rawSocket, roll, serveInProcess, until } from './serving.js';

function stopTime() {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => now.mockRestore());
  return now;
}

function lower<Limited extends object>(limits: Limited, lowered: Partial<Limited>) {
  const real = { ...limits };
  onTestFinished(() => void Object.assign(limits, real));
  Object.assign(limits, lowered);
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
  const { connections } = new Limits().reading;
  const visits = Array.from({ length: 2000 }, () => new EventEmitter());
  for (const visit of visits) connections.enter('a', visit);
  expect(() => connections.enter('a', new EventEmitter())).toThrow('2000 from one address');
  expect(() => connections.enter('b', new EventEmitter())).not.toThrow();
  visits[0]?.emit('close');
  expect(() => connections.enter('a', new EventEmitter())).not.toThrow();
});

test.each([
  ['connections', 8000],
  ['audits', 64],
  ['uploads', 6],
] as const)("lifting the limits lifts an address's share of %s, but not the total of %i", (name, total) => {
  const limits = new Limits();
  limits.lift();
  for (let count = 0; count < total; count++) limits.reading[name].enter('a', new EventEmitter());
  expect(() => limits.reading[name].enter('b', new EventEmitter())).toThrow(`${total} on this server`);
});

test('files are refused by their stated size, and by how many are on their way', async () => {
  const { url } = await serveInProcess();
  const announce = (size: number) => ask(`${url}/api/audit`, { body: 'x', headers: { 'content-length': `${size}` } });
  expect((await announce(uploadLimits.bytes + 1)).json).toMatchObject({
    status: 413,
    detail: expect.stringContaining('limit of 16 MiB. "scorebook audit"'),
  });
  const unfinished = Array.from({ length: 5 }, () => announce(100));
  expect(await Promise.any(unfinished)).toMatchObject({ status: 429, json: { code: 'limit.uploads' } });
});

test('a file with too many games to report on is refused', async () => {
  const { url } = await serveInProcess();
  const audit = (rows: number) =>
    ask(`${url}/api/audit`, { body: `bowler,marks,score\n${'A,9/ X,20\n'.repeat(rows)}` });
  lower(uploadLimits, { auditedGames: 3 });
  expect((await audit(3)).json.games).toHaveLength(3);
  expect((await audit(4)).json).toMatchObject({ status: 413, detail: expect.stringContaining('more than 3 games') });
});

test('an audit with too many receipts is refused, wherever they are given', async () => {
  const { url, book, client } = await serveInProcess();
  const { game } = await book.create(bowling);
  const receipts = (count: number) => book.receipt(game).then(each => `${JSON.stringify(each)}\n`.repeat(count));
  lower(uploadLimits, { receipts: 2 });
  expect((await ask(`${url}/api/audit`, { body: await receipts(2) })).json.verdict).toBe('passed');
  expect((await ask(`${url}/api/audit`, { body: (await book.export(game)) + (await receipts(3)) })).status).toBe(413);
  await expect(client.audit(game, { receipt: await receipts(3) })).rejects.toThrow('more than 2 receipts');
  expect((await book.audit(game, { receipt: await receipts(3) })).verdict).toBe('passed');
});

test('even the operator cannot import a file past the limit', async () => {
  const { url, operatorToken: token } = await serveInProcess();
  const headers = { 'content-length': `${uploadLimits.bytesFromOperator + 1}` };
  expect((await ask(`${url}/api/import`, { body: 'x', token, headers })).status).toBe(413);
});

test('audits are refused by how many are under way', async () => {
  const { url, book } = await serveInProcess();
  const audit = `${url}/api/games/${(await book.create(bowling)).game}/audit`;
  const unfinished = Array.from({ length: 33 }, () => ask(audit, { body: '{', headers: { 'content-length': '2' } }));
  expect(await Promise.any(unfinished)).toMatchObject({ status: 429, json: { code: 'limit.audits' } });
});

test("reads and wrong tokens use up an address's requests, which stops no holder of a token", async () => {
  stopTime();
  const { url, client } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  const send = (token: string) => ask(`${url}/api/games/${game}/commands`, { body: roll(1), token });
  for (let spent = 1; spent < 2999; spent++) await client.shareUrl();
  expect([(await send('wrong')).status, (await send('wrong')).status]).toEqual([401, 429]);
  expect((await ask(`${url}/api/games/${game}`)).json.code).toBe('limit.requests');
  expect((await send(token)).status).toBe(200);
});

test('a game at the limit of events takes commands from the operator alone', async () => {
  const { client, operatorToken } = await serveInProcess();
  lower(sizes, { eventsInGame: 2 });
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(1), { token });
  await expect(client.send(game, roll(1), { token })).rejects.toMatchObject({ code: 'limit.events' });
  expect(await client.send(game, roll(1), { token: operatorToken })).toMatchObject({ revision: 2 });
});

test('one address may keep only so many stones falling, however it starts them, and can always end a match', async () => {
  const { url, client } = await serveInProcess({}, { clock: false });
  const host = async () => {
    const { game, token } = await client.create({ type: 'HostMatch', players: 16, tickMs: 50 });
    await client.join(game, 'A');
    return {
      game,
      send: (type: string, more = {}) => ask(`${url}/api/games/${game}/commands`, { body: { type, ...more }, token }),
    };
  };
  const matches = [];
  while (matches.length < 12) matches.push(await host());
  const answers = await Promise.all(matches.map(({ send }) => send('StartMatch')));
  expect(answers.filter(({ status }) => status === 200)).toHaveLength(9);
  const [running, refused] = [200, 429].map(status => matches.filter((_, index) => answers[index].status === status));
  expect((await refused[0].send('StartMatch')).json).toMatchObject({ code: 'limit.matches' });

  expect((await refused[1].send('AbandonGame', { reason: 'No room' })).status).toBe(200);
  await running[0].send('PauseMatch');
  expect((await refused[0].send('StartMatch')).status).toBe(200);
  expect((await running[0].send('ResumeMatch')).status).toBe(429);
});
