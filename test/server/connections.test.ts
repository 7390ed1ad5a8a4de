import pRetry from 'p-retry';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Opener } from '../../src/games/kinds.js';
import { lookMs } from '../../src/server/connection-watch.js';
import { serve } from '../../src/server/index.js';
import { hostMatch, rawSocket, serveInProcess } from './serving.js';

/** Unlike `vi.waitFor`, it does not move faked timers on. */
const until = (check: () => unknown) => pRetry(check, { retries: 4000, minTimeout: 5, factor: 1 });

/** A match on a real server, whose wall clock and looks at the connections move only when told to. */
async function playing(settings: Partial<Opener<'tetris'>> = {}) {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  let now = Date.now();
  const server = await serveInProcess({}, { clock: { now: () => now, setTimeout() {}, clearTimeout() {} } });
  const { book } = server;
  const { game, host, tokens } = await hostMatch(server.client, ['Ann', 'Ben'], settings);
  const sockets = new Set<Awaited<ReturnType<typeof rawSocket>>>();

  async function connect(seat: number, url = server.url) {
    const line = await rawSocket(url, game);
    line.send({ type: 'hello', token: tokens[seat] });
    await until(() => expect(line.heard('welcome')).toHaveLength(1));
    sockets.add(line);
    return line;
  }
  /** The second answer shows that the server has read the pong to its own ping. */
  async function settle() {
    for (const { socket } of [...sockets, ...sockets]) {
      if (socket.isPaused || socket.readyState !== socket.OPEN) continue;
      await new Promise(resolve => socket.once('pong', resolve).ping());
    }
  }
  async function pass(ms: number) {
    for (let passed = 0; passed < ms; passed += lookMs) {
      await settle();
      now += lookMs;
      vi.advanceTimersByTime(lookMs);
    }
    await settle();
  }
  async function drop({ socket, closed }: Awaited<ReturnType<typeof connect>>) {
    socket.close();
    await closed;
    await settle();
  }
  async function another() {
    now += 1;
    const other = await serve(book, { port: 0, log: { write() {} } });
    onTestFinished(() => other.close());
    return other;
  }
  const noted = async () =>
    (await book.export(game))
      .trim()
      .split('\n')
      .map(line => JSON.parse(line))
      .filter(({ type }) => /connected|Paused|Resumed|Countdown/.test(type))
      .map(({ type, data }) => [type, data.player, data.cause, data.waitsFor].filter(Boolean).join(' '));
  const expectNoted = (...all: string[]) => until(async () => expect(await noted()).toEqual(all));
  return { server, book, game, host, connect, pass, drop, another, noted, expectNoted };
}

test('a stall of a second and a half is recorded, and a player who only thinks is not', async () => {
  const { connect, pass, expectNoted, book, game } = await playing();
  await connect(0);
  const ben = await connect(1);
  await pass(2000);
  ben.socket.pause();
  await pass(1500);
  ben.socket.resume();
  await pass(500);
  await expectNoted('PlayerDisconnected Ben stalled', 'PlayerReconnected Ben');
  const { ok, games } = await book.audit(game);
  expect(ok).toBe(true);
  expect(games[0]!.warnings).toEqual([expect.stringMatching(/^Ben's connection stalled .* for (1\.[58]|2) seconds/)]);
});

test('a player with two tabs is gone when both are, and the match waits and counts down', async () => {
  const { connect, pass, drop, expectNoted, book, game } = await playing({ pauseOnDisconnect: true });
  await connect(0);
  const [one, two] = [await connect(1), await connect(1)];
  await drop(one);
  await pass(1500);
  await expectNoted();
  await drop(two);
  await expectNoted('PlayerDisconnected Ben dropped', 'MatchPaused Ben');
  expect(await book.view(game)).toMatchObject({ wait: { players: ['Ben'], leftMs: 30_000 } });
  await connect(1);
  await pass(500);
  expect(await book.view(game)).toMatchObject({ status: 'paused', wait: { players: [] } });
  await pass(3000);
  await until(async () => expect(await book.view(game)).toMatchObject({ status: 'playing', wait: null }));
});

test('a player who went away from the lobby is waited for when play begins', async () => {
  const { connect, pass, drop, expectNoted, book, game } = await playing({ players: 3, pauseOnDisconnect: true });
  await drop(await connect(1));
  await pass(1000);
  await expectNoted();
  await book.send(game, { type: 'StartMatch' });
  await pass(lookMs);
  await expectNoted('PlayerDisconnected Ben dropped', 'MatchPaused Ben');
});

test("a host's next does not seat a player who is still gone", async () => {
  const { connect, drop, expectNoted, book, game } = await playing({ garbage: true, pauseOnDisconnect: true });
  await drop(await connect(1));
  await expectNoted('PlayerDisconnected Ben dropped', 'MatchPaused Ben');
  await book.send(game, { type: 'LeaveMatch', player: 'Ben' });
  expect(await book.view((await book.next(game)).game)).toMatchObject({ status: 'waiting', awaited: ['Ben'] });
});

test("a match that waits counts against its address's limit, until the host keeps it waiting", async () => {
  const settings = { players: 16, tickMs: 50, pauseOnDisconnect: true };
  const { server, connect, drop, expectNoted, game, host } = await playing(settings);
  const start = async () => {
    const other = await hostMatch(server.client, ['Cy'], settings);
    await server.client.send(other.game, { type: 'StartMatch' }, { token: other.host });
  };
  await server.client.send(game, { type: 'StartMatch' }, { token: host });
  await drop(await connect(1));
  await expectNoted('PlayerDisconnected Ben dropped', 'MatchPaused Ben');
  for (let more = 0; more < 8; more++) await start();
  await expect(start()).rejects.toMatchObject({ code: 'limit.matches' });
  await server.client.send(game, { type: 'PauseMatch' }, { token: host });
  await start();
});

test('a line that flaps forty times is six absences', async () => {
  const { connect, pass, drop, noted } = await playing();
  await connect(0);
  for (let flap = 0; flap < 40; flap++) {
    const ben = await connect(1);
    await pass(lookMs);
    await drop(ben);
  }
  await connect(1);
  await pass(10_500);
  const absence = ['PlayerDisconnected Ben dropped', 'PlayerReconnected Ben'];
  expect(await noted()).toEqual(Array.from({ length: 6 }, () => absence).flat());
});

test('a player on another server is not missed, and may return there', async () => {
  const { connect, pass, drop, another, expectNoted } = await playing();
  const { url } = await another();
  const ann = await connect(0);
  const [idle, ben] = [await connect(1), await connect(1, url)];
  ben.send({ type: 'input', input: 1, command: { type: 'MoveLeft', player: 'Ben' } });
  await until(() => expect(ben.heard('ack')).toHaveLength(1));
  await drop(idle);
  await pass(1500);
  await expectNoted();

  await drop(ann);
  await expectNoted('PlayerDisconnected Ann dropped');
  await connect(0, url);
  await pass(1500);
  await expectNoted('PlayerDisconnected Ann dropped', 'PlayerReconnected Ann');
});

test.each(['is stopped', 'never saw them'])('after a server that %s, play waits for all its players', async how => {
  const { server, connect, pass, another, book, game } = await playing({ pauseOnDisconnect: true });
  if (how === 'is stopped') await Promise.all([connect(0), connect(1)]);
  await server.close();
  await pass(60_000);
  const { url } = await another();
  await connect(0, url);
  await pass(5000);
  expect(await book.view(game)).toMatchObject({ status: 'paused', wait: { players: ['Ben'] } });
  await connect(1, url);
  await pass(3500);
  await until(async () => expect(await book.view(game)).toMatchObject({ status: 'playing' }));
  expect((await book.audit(game)).ok).toBe(true);
});

test('the display of a place follows an evening of sets, also those that were hosted ahead', async () => {
  let now = Date.now();
  const { book } = await serveInProcess({}, { clock: { now: () => ++now, setTimeout() {}, clearTimeout() {} } });
  const host = async () => (await book.create({ type: 'HostMatch', players: 2, place: 'Main stage' })).game;
  const both = async (game: string, type: 'JoinMatch' | 'LeaveMatch') => {
    for (const player of ['Ann', 'Ben']) await book.send(game, { type, player });
  };
  const shown = async () => (await book.display('main stage')).game;

  const first = await host();
  await both(first, 'JoinMatch');
  const final = await host();
  expect(await shown()).toBe(first);
  await both(first, 'LeaveMatch');
  const { game: rematch } = await book.next(first);
  await both(rematch, 'LeaveMatch');
  expect(await shown()).toBe(rematch);
  await both(final, 'JoinMatch');
  expect(await shown()).toBe(final);
  await both(final, 'LeaveMatch');
  expect(await shown()).toBe(final);
});
