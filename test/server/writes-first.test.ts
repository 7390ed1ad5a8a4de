// Whatever callers without a token do, a write finds its place, its thread and its memory.
import { EventEmitter, once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { firstValueFrom } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { amendments, changes, record } from '../../src/operations/leagues/queries.js';
import { standings } from '../../src/operations/tables.js';
import { Turns } from '../../src/runtime/threads/turns.js';
import { Limits, sizes } from '../../src/server/limits.js';
import { Backlog, patience } from '../../src/server/stalls.js';
import { scratchFolder } from '../scratch.js';
import { firstNight, startDuos } from './duos.js';
import { ask, bowling, hostMatch, mountInProcess, rawSocket, serveInProcess, until } from './serving.js';

const secondNight = `Week,Team,Opponent,Bowler,Score
2,Pin Pals,Gutter Kings,Ann,170
2,Gutter Kings,Pin Pals,Cy,160
`;

/** A second way to a handler, with small buffers. Those of TCP on loopback would take a whole download at once. */
async function narrowWay(handler: Awaited<ReturnType<typeof mountInProcess>>) {
  const path = join(scratchFolder(), 'socket');
  const held = new Set<Socket>();
  const server = createServer(handler.request).listen(path);
  server.on('connection', connection => held.add(connection.once('close', () => held.delete(connection))));
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return {
    held,
    /** Sends this much of a request, and then neither sends nor reads. */
    stall(line: string, rest = '\r\n') {
      const caller = connect(path).on('error', () => {});
      caller.pause().write(`${line} HTTP/1.1\r\nhost: localhost\r\n${rest}`);
      onTestFinished(() => void caller.destroy());
    },
    hurry() {
      expect(new Set([...held].map(({ timeout }) => timeout))).toEqual(new Set([15_000]));
      for (const connection of held) connection.setTimeout(20);
    },
  };
}

test("64 readers of a league's evidence who stop reading hold up no recap, and are cut off", async () => {
  const scores = await mountInProcess({ rateLimit: 'off' });
  const { url, client } = scores;
  const token = await startDuos(scores);
  const rows = Array.from({ length: 45 }, (_, at) => `${3 + Math.floor(at / 3)},Pin Pals,Ann,${'54'.repeat(10)}\n`);
  await client.leagues.import('Duos', Buffer.from(`Week,Team,Bowler,Marks\n${rows.join('')}`), { token });

  const way = await narrowWay(scores);
  for (let count = 0; count < 64; count++) way.stall('GET /scores/api/leagues/Duos/evidence');
  await until(() => expect([...way.held].filter(({ writableLength }) => writableLength > 0)).toHaveLength(64));
  expect((await ask(`${url}/api/leagues/Duos/receipt`)).json.code).toBe('limit.audits');
  expect((await ask(`${url}/api/leagues/Duos/recaps`, { body: firstNight, token })).status).toBe(200);

  way.hurry();
  await until(() => expect(way.held.size).toBe(0));
  expect((await ask(`${url}/api/leagues/Duos/receipt`)).status).toBe(200);
});

test("uploads that stop halfway hold up no secretary's import, and are cut off", async () => {
  const scores = await mountInProcess({ rateLimit: 'off' });
  const token = await startDuos(scores);
  const audit = () => ask(`${scores.url}/api/audit`, { body: 'X X' });
  const way = await narrowWay(scores);
  for (let count = 0; count < 6; count++) way.stall('POST /scores/api/audit', 'content-length: 100\r\n\r\nX');
  await until(() => expect([...way.held].filter(({ timeout }) => timeout)).toHaveLength(6));
  expect((await audit()).json.code).toBe('limit.uploads');
  expect((await ask(`${scores.url}/api/sheet`, { body: secondNight })).status).toBe(429);
  expect((await ask(`${scores.url}/api/sheet`, { body: secondNight, token })).status).toBe(200);
  expect((await ask(`${scores.url}/api/leagues/Duos/import`, { body: secondNight, token })).status).toBe(200);

  way.hurry();
  await until(() => expect(way.held.size).toBe(0));
  expect((await audit()).status).toBe(200);
});

test('a request that the server itself is slow to answer is not cut off', async () => {
  let timedOut: Promise<unknown> | undefined;
  const { url } = await mountInProcess({
    async authenticate({ socket }) {
      await (timedOut = once(socket.setTimeout(1), 'timeout'));
      return undefined;
    },
  });
  expect((await ask(`${url}/healthz`)).status).toBe(200);
  await expect(timedOut).resolves.toEqual([]);
});

test("strangers who use up an address's requests, games and connections leave them to its officials and players", async () => {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const made = vi.spyOn(Limits.prototype, 'lift').mockReturnValue();
  const server = await serveInProcess({ rateLimit: 'off' });
  const { url, client, operatorToken } = server;
  const token = await startDuos(server);
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const { reading } = made.mock.contexts[0] as Limits;
  const useUp = (take: () => void) =>
    expect(() => {
      for (;;) take();
    }).toThrow('Too many');
  const greet = async (hello: object) => {
    const { send, messages } = await rawSocket(url, game);
    send({ type: 'hello', ...hello });
    await until(() => expect(messages).not.toEqual([]));
    return messages[0].code ?? messages[0].type;
  };

  useUp(() => reading.games.spend('127.0.0.1'));
  expect((await ask(`${url}/api/games`, { body: bowling })).json.code).toBe('limit.games');
  useUp(() => reading.connections.enter('127.0.0.1', new EventEmitter()));
  expect(await greet({})).toBe('limit.connections');
  useUp(() => reading.requests.spend('127.0.0.1'));
  expect([await greet({}), await greet({ token: 'wrong' })]).toEqual(['limit.requests', 'limit.requests']);
  expect((await ask(`${url}/api/leagues/Duos/recaps`, { body: firstNight })).json.code).toBe('limit.requests');

  expect(await greet({ token: tokens[0] })).toBe('welcome');
  expect((await ask(`${url}/api/games`, { body: bowling, token: operatorToken })).status).toBe(201);
  expect((await ask(`${url}/api/leagues/Duos/recaps`, { body: firstNight, token })).status).toBe(200);
  const lanes = { week: 2, team: 'Pin Pals', number: 1, lines: [{ bowler: 'Ann', team: 'Pin Pals' }] };
  expect((await ask(`${url}/api/leagues/Duos/lanes`, { body: lanes, token })).json).toHaveProperty('token');
});

test('sockets that say no hello make way for a player', async () => {
  const real = sizes.socketsBeforeHello;
  sizes.socketsBeforeHello = 2;
  onTestFinished(() => void (sizes.socketsBeforeHello = real));
  const { url, client } = await serveInProcess();
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const [oldest, , player] = [await rawSocket(url, game), await rawSocket(url, game), await rawSocket(url, game)];
  player.send({ type: 'hello', token: tokens[0] });
  await until(() => expect(player.heard('welcome')).toHaveLength(1));
  expect(await oldest.closed).toBe(1006);

  for (let count = 0; count < 3; count++) await rawSocket(url, game);
  player.send({ type: 'ping', id: 1 });
  await until(() => expect(player.heard('pong')).toHaveLength(1));
});

test('one address may watch as many costly queries as it may ask for at once', async () => {
  const server = await serveInProcess();
  await startDuos(server);
  async function watch(table: string) {
    const socket = new WebSocket(`${server.url.replace('http', 'ws')}/api/live/socket`);
    onTestFinished(() => socket.terminate());
    await once(socket, 'open');
    socket.send(JSON.stringify({ type: 'hello', table, filter: { name: 'Duos' } }));
    const { code, type } = JSON.parse(String((await once(socket, 'message'))[0]));
    return { socket, answer: code ?? type };
  }
  const watches = await Promise.all(Array.from({ length: 32 }, () => watch('leagues.record')));
  expect(new Set(watches.map(({ answer }) => answer))).toEqual(new Set(['welcome']));
  expect((await watch('leagues.amendments')).answer).toBe('limit.audits');
  expect(await firstValueFrom(server.client.watchLeague('Duos'))).toMatchObject({ name: 'Duos' });
  watches[0]!.socket.close();
  await until(async () => expect((await watch('leagues.amendments')).answer).toBe('welcome'));
});

test('in the tables, a write goes ahead of waiting readers, and costly queries take turns with one another', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [turns, done, begun] = [new Turns(), new EventEmitter(), [] as string[]];
  const work = (name: string) => () => (begun.push(name), once(done, name));
  for (const query of [record, amendments, changes]) void turns.read(query, {}, work('costly'));
  await nextTurn();
  void turns.write(work('write'));
  done.emit('costly');
  await nextTurn();
  expect(begun).toEqual(['costly', 'costly', 'write']);
  done.emit('write');
  await nextTurn();
  expect(begun.slice(3)).toEqual(['costly']);

  void turns.write(work('stuck'));
  void turns.read(standings, {}, work('standings'));
  await nextTurn();
  expect(begun.at(-1)).toBe('stuck');
  await vi.advanceTimersByTimeAsync(1000);
  expect(begun.at(-1)).toBe('standings');
});

test('when unread answers fill their memory, the one that has waited longest is cut off', () => {
  const backlog = new Backlog();
  const add = () => {
    const response = Object.assign(new EventEmitter(), { destroy: vi.fn<() => void>() });
    backlog.add(response as unknown as ServerResponse, patience.unsentBytes / 2);
    return response;
  };
  const [stalled, read] = [add(), add()];
  read.emit('close');
  const later = add();
  expect(stalled.destroy).not.toHaveBeenCalled();
  add();
  expect([stalled, later].map(({ destroy }) => destroy.mock.calls.length)).toEqual([1, 0]);
});
