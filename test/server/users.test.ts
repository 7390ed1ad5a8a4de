import type { IncomingMessage } from 'node:http';
import { expect, test } from 'vitest';
import type { HandlerOptions } from '../../src/server/index.js';
import { ask, bowling, mountInProcess, rawSocket, roll, until } from './serving.js';

const users = {
  mia: { actor: 'user-17', role: 'member' },
  max: { actor: 'user-18', role: 'member' },
  kim: { actor: 'Kim', role: 'secretary', league: 'Duos' },
  olga: { actor: 'Olga', role: 'operator' },
} as const;
const authenticate = async ({ headers }: IncomingMessage) => users[headers.cookie as keyof typeof users];
const as = (cookie: keyof typeof users, more = {}) => ({ headers: { cookie, ...more } });

test("the program's users have their roles, and the history names them", async () => {
  const { url, book, operatorToken } = await mountInProcess({ authenticate });
  const status = async (path: string, asking: object) => (await ask(`${url}/api/${path}`, asking)).status;
  expect(await status('games', { body: bowling })).toBe(401);
  expect(await status('games', { body: bowling, token: operatorToken })).toBe(201);

  const { game, token } = (await ask(`${url}/api/games`, { body: bowling, ...as('mia') })).json;
  const commands = `games/${game}/commands`;
  expect(await status(commands, { body: roll(1), ...as('max') })).toBe(401);
  // Two users of one token who choose the same key have each sent a ball.
  for (const user of ['mia', 'max'] as const) {
    expect(await status(commands, { body: roll(1), token, ...as(user, { 'idempotency-key': '1' }) })).toBe(200);
  }
  const socket = await rawSocket(url, game, { cookie: 'olga' });
  socket.send({ type: 'hello' }, { type: 'input', input: 1, command: roll(2) });
  await until(() => expect(socket.heard('ack')).toHaveLength(1));
  const actors = (await book.history(game)).map(({ command }) => command?.actor);
  expect(actors).toEqual(['user-17', 'user-17', 'user-18', 'Olga']);

  for (const name of ['Duos', 'Trios']) expect(await status('leagues', { body: { name }, ...as('olga') })).toBe(201);
  const enter = (league: string, user: keyof typeof users) =>
    status(`leagues/${league}/commands`, { body: { type: 'EnterTeam', team: 'Ash' }, ...as(user) });
  expect([await enter('Duos', 'mia'), await enter('Trios', 'kim'), await enter('Duos', 'kim')]).toEqual([
    403, 403, 200,
  ]);
});

test("a private book opens to a signed-in user, but not to another site's page that sends their cookie", async () => {
  const origin = 'https://other.example';
  const { url, book } = await mountInProcess({ authenticate, access: 'private', cors: [origin] });
  const { game } = await book.create(bowling);
  const read = async (asking = {}) => (await ask(`${url}/api/games/${game}`, asking)).status;
  expect([await read(), await read(as('mia')), await read(as('mia', { origin }))]).toEqual([401, 200, 401]);

  const socket = await rawSocket(url, game, { cookie: 'olga', origin });
  socket.send({ type: 'hello' });
  await socket.closed;
  expect(socket.messages).toMatchObject([{ code: 'access.token-needed' }]);
});

test.each([
  [{ actor: 'Kim', role: 'admin' }, '"role"'],
  [{ actor: 'Kim', role: 'secretary' }, '"league"'],
  [{ actor: 'Kim', role: 'operator', league: 'Duos' }, '"league"'],
  [{ actor: 17, role: 'member' }, '"actor"'],
  [{ actor: '', role: 'member' }, '"actor"'],
  [true, '"shape"'],
])('a user of %j lets nobody in, and the log says what is wrong', async (user, field) => {
  const logged: string[] = [];
  const options = { authenticate: () => user, log: { write: (line: string) => void logged.push(line) } };
  const { url } = await mountInProcess(options as HandlerOptions);
  expect((await ask(`${url}/api/games`)).json).toMatchObject({ status: 500, code: 'server.invalid-user' });
  expect(JSON.parse(logged[0]!).msg).toContain(field);
});

test('a failure of authenticate goes to the log, and not to the caller', async () => {
  const logged: string[] = [];
  const { url } = await mountInProcess({
    authenticate: () => Promise.reject(Object.assign(new Error('No sessions table'), { statusCode: 401 })),
    log: { write: line => void logged.push(line) },
  });
  const { json, body } = await ask(`${url}/api/games`);
  expect(json.code).toBe('server.failed');
  expect([body, logged.join('')].map(text => text.includes('No sessions table'))).toEqual([false, true]);
});
