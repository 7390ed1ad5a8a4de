import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { bowling, hostMatch, rawSocket, roll, serveInProcess, until } from './serving.js';

const move = (input: number, type: string, player = 'A') => ({ type: 'input', input, command: { type, player } });

test('the welcome is a whole state, and events resume after the revision asked for', async () => {
  const { url, client } = await serveInProcess();
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const { send, messages } = await rawSocket(url, game);
  send({ type: 'hello', token: tokens[1], after: 1 });
  const view = await client.view(game);
  await until(() => expect(messages).toHaveLength(2));
  const time = expect.any(Number);
  expect(messages).toEqual([
    { type: 'welcome', view, sender: 'seat:2', player: 'B', input: 0, online: ['B'], time, now: time },
    { type: 'events', events: (await client.history(game)).slice(2) },
  ]);
});

test('inputs sent without waiting are answered in order, and a repeated number applies once', async () => {
  const { url, client } = await serveInProcess();
  const { game, tokens } = await hostMatch(client, ['A', 'B']);
  const { send, heard } = await rawSocket(url, game);
  send({ type: 'hello', token: tokens[0] }, move(1, 'MoveLeft'), move(2, 'Jump'), move(3, 'MoveLeft', 'B'));
  send(move(4, 'JoinMatch', 'C'), move(5, 'MoveRight'), move(1, 'MoveLeft'));

  await until(() => expect(heard('ack', 'refused')).toHaveLength(6));
  expect(heard('ack', 'refused').map(({ input, code, repeated }) => [input, code ?? repeated])).toEqual([
    [1, false],
    [2, 'command.invalid'],
    [3, 'access.forbidden'],
    [4, 'command.invalid'],
    [5, false],
    [1, true],
  ]);
  const shifts = (await client.history(game)).filter(event => event.type === 'StoneShifted');
  expect(shifts.map(({ data }) => data.columns)).toEqual([-1, 1]);
});

test('a socket without a token only reads', async () => {
  const { url, client } = await serveInProcess();
  const { send, heard } = await rawSocket(url, (await client.create(bowling)).game);
  send({ type: 'hello' }, { type: 'input', input: 1, command: roll(1) }, { type: 'ping', id: 7 });
  await until(() => expect(heard('refused')).toMatchObject([{ code: 'access.token-needed' }]));
  await until(() => expect(heard('pong')).toMatchObject([{ id: 7 }]));
});

test.each([
  ['an input before the hello', [move(1, 'MoveLeft')], 'socket.invalid'],
  ['a second hello', [{ type: 'hello' }, { type: 'hello' }], 'socket.invalid'],
  ["one of the server's own messages", [{ type: 'ack', input: 1 }], 'socket.invalid'],
  ['a wrong token', [{ type: 'hello', token: 'host.x' }], 'access.invalid-token'],
])('%s closes the socket with the reason', async (_, sent, code) => {
  const { url, client } = await serveInProcess();
  const { send, closed, messages } = await rawSocket(url, (await client.create(bowling)).game);
  send(...sent);
  expect(await closed).toBe(1008);
  expect(messages.at(-1)).toMatchObject({ type: 'error', code });
});

test.each([
  ['/api/games/%zz/socket', 400],
  ['/nowhere', 404],
])('a socket that is refused at %s leaves no connection open', async (path, status) => {
  const connection = connect((await serveInProcess()).port, '127.0.0.1');
  connection.write(`GET ${path} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n`);
  expect(await text(connection)).toContain(`"status":${status}`);
});

test('an oversized message closes the socket', async () => {
  const { url, client } = await serveInProcess();
  const { send, closed } = await rawSocket(url, (await client.create(bowling)).game);
  send({ type: 'hello', token: 'x'.repeat(17_000) });
  expect(await closed).toBe(1009);
});

test('a socket that never says hello is closed, and a player who falls silent goes offline', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { url, client } = await serveInProcess();
  const { game, tokens } = await hostMatch(client, ['A']);
  const [mute, player] = [await rawSocket(url, game), await rawSocket(url, game)];
  player.send({ type: 'hello', token: tokens[0] });
  await until(() => expect(player.heard('welcome')).toHaveLength(1));
  player.socket.pause();

  vi.advanceTimersByTime(10_000);
  expect(await mute.closed).toBe(1008);
  const spectator = await rawSocket(url, game);
  spectator.send({ type: 'hello' });
  await until(() => expect(spectator.heard('welcome')).toMatchObject([{ online: ['A'] }]));
  vi.advanceTimersByTime(10_000);
  await until(() => expect(spectator.heard('presence')).toMatchObject([{ online: [] }]));
});
