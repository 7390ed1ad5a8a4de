import { firstValueFrom } from 'rxjs';
import { expect, test } from 'vitest';
import { ask, bowling, hostMatch, listen, roll, serveInProcess, until } from '../server/serving.js';
import { battle, finish, giveUp } from './playing.js';

async function bowled() {
  const served = await serveInProcess();
  const { game, token } = await served.client.create(bowling);
  await finish(served.book, game, { A: 100 });
  return { ...served, game, token };
}

async function fought(names = ['Ann', 'Ben']) {
  const served = await serveInProcess();
  const match = await hostMatch(served.client, names, { ...battle, players: names.length });
  return { ...served, ...match };
}

test("a scorer's token earns the next game's, however often it asks", async () => {
  const { client, url, game, token } = await bowled();
  const [one, other] = await Promise.all([
    client.next(game, { token }),
    ask(`${url}/api/games/${game}/next`, { method: 'POST', token }),
  ]);
  expect(other).toMatchObject({ status: 200, json: one });
  expect((await client.send(one.game, roll(7), { token: one.token })).revision).toBe(1);
  expect((await client.series(one.game)).players).toEqual([{ name: 'A', total: 107, totalWithHandicap: 107, wins: 1 }]);
});

test("without the game's own token there is no next game", async () => {
  const { client, game } = await bowled();
  const { token } = await client.create(bowling);
  await expect(client.next(game, {})).rejects.toMatchObject({ code: 'access.token-needed' });
  await expect(client.next(game, { token })).rejects.toMatchObject({ code: 'access.invalid-token' });
  expect((await client.series(game)).games).toEqual([game]);
});

test('players who ask together get their own seats in one match, which waits for the last of them', async () => {
  const { client, book, game, tokens } = await fought(['Ann', 'Ben', 'Cy']);
  await giveUp(book, game, 'Ann', 'Cy');
  const [ann, ben, again] = await Promise.all([0, 1, 1].map(at => client.next(game, { token: tokens[at] })));
  expect([ben.game, again]).toEqual([ann.game, ben]);
  expect(await client.view(ann.game)).toMatchObject({ status: 'waiting', awaited: ['Cy'] });
  for (const name of ['Cy', 'Spectator']) {
    await expect(client.join(ann.game, name)).rejects.toMatchObject({ code: 'tetris.reserved' });
  }

  await client.next(game, { token: tokens[2] });
  await client.send(ann.game, { type: 'MoveLeft', player: 'Ann' }, { token: ann.token });
  for (const command of [{ type: 'MoveLeft', player: 'Ben' }, { type: 'PauseMatch' }] as const) {
    await expect(client.send(ann.game, command, { token: ann.token })).rejects.toMatchObject({
      code: 'access.forbidden',
    });
  }
  expect(await client.audit(ann.game)).toMatchObject({ ok: true });
});

test('the host seats everyone, and stays the host of a match that a player opened', async () => {
  const { client, book, game, host, tokens } = await fought();
  await giveUp(book, game, 'Ann');
  await client.next(game, { token: tokens[1] });
  const next = await client.next(game, { token: host });
  await client.send(next.game, { type: 'PauseMatch' }, { token: next.token });
  const ann = await client.next(game, { token: tokens[0] });
  expect((await client.play(next.game, ann.token)).player).toBe('Ann');
});

test('whoever is removed from the lobby is out of the set, and a seat follows its player and not its number', async () => {
  const { client, book } = await serveInProcess();
  const { game, token: host } = await client.create({ ...battle, players: 3, invited: ['Ann', 'Ben', 'Cy'] });
  const tokens = (await client.invitations(game, { token: host })).map(({ token }) => token);
  await client.send(game, { type: 'LeaveMatch', player: 'Ann' }, { token: host });
  for (const player of ['Ben', 'Cy']) await book.send(game, { type: 'JoinMatch', player });
  await book.send(game, { type: 'StartMatch' });
  await giveUp(book, game, 'Ben');
  await expect(client.next(game, { token: tokens[0] })).rejects.toMatchObject({ code: 'access.forbidden' });
  const ben = await client.next(game, { token: tokens[1] });
  expect(await client.access({ token: ben.token, game: ben.game })).toEqual({
    role: 'player',
    player: 'Ben',
    token: ben.token,
  });
  await expect(client.next(game, { token: tokens[0] })).rejects.toMatchObject({ code: 'access.forbidden' });

  const { token } = await client.access({ token: host, game: ben.game });
  await client.send(ben.game, { type: 'LeaveMatch', player: 'Cy' }, { token });
  await client.next(game, { token: host });
  await expect(client.next(game, { token: tokens[2] })).rejects.toMatchObject({ code: 'access.forbidden' });
  expect((await client.view(ben.game)).players).toMatchObject([{ name: 'Ben' }]);
});

test('a rematch counts among the matches that one address may keep running', async () => {
  // No timer fires, so the matches that do start cost nothing.
  const { client, url } = await serveInProcess(
    {},
    { clock: { now: Date.now, setTimeout: () => 0, clearTimeout() {} } },
  );
  const invited = Array.from({ length: 16 }, (_, seat) => `Player ${seat}`);
  const rematch = async () => {
    const { game, token } = await client.create({ type: 'HostMatch', players: 16, tickMs: 50, invited });
    await client.send(game, { type: 'AbandonGame', reason: 'Again' }, { token });
    return ask(`${url}/api/games/${game}/next`, { method: 'POST', token });
  };
  for (let started = 0; started < 9; started++) expect((await rematch()).status).toBe(200);
  expect(await rematch()).toMatchObject({ status: 429, json: { code: 'limit.matches' } });
});

test('a token is carried forwards through a series, and never back', async () => {
  const { client, book, game, token } = await bowled();
  const second = await client.next(game, { token });
  await finish(book, second.game, { A: 1 });
  const third = await client.next(second.game, { token: second.token });
  expect(await client.access({ token, game: third.game })).toEqual({ role: 'host', player: null, token: third.token });
  await expect(client.access({ token: third.token, game })).rejects.toMatchObject({ code: 'access.invalid-token' });
  await expect(client.access({ token: token.slice(0, -3), game })).rejects.toMatchObject({
    code: 'access.invalid-token',
  });
});

test("the operator's token is checked on an empty store", async () => {
  const { client, operatorToken } = await serveInProcess();
  expect(await client.access({ token: operatorToken })).toMatchObject({ role: 'operator' });
  await expect(client.access({ token: `${operatorToken}x` })).rejects.toMatchObject({ code: 'access.invalid-token' });
});

test('the stream and the client follow a series into its next game', async () => {
  const { client, url, game, token } = await bowled();
  const stream = await listen(`${url}/api/games/${game}/series/live`);
  const seen = [];
  client.watchSeries(game).subscribe(series => seen.push(series));
  await until(() => expect([stream.data().length, seen.length]).toEqual([1, 1]));
  const next = await client.next(game, { token });
  await client.send(next.game, roll(3), { token: next.token });
  const now = await client.series(game);
  expect(now).toMatchObject({ games: [game, next.game], players: [{ total: 103 }] });
  await until(() => expect([stream.data().at(-1), seen.at(-1)]).toEqual([now, now]));
});

test('an unknown game has no series', async () => {
  const { client, url } = await serveInProcess();
  for (const path of ['series', 'series/live']) expect((await ask(`${url}/api/games/nope/${path}`)).status).toBe(404);
  await expect(firstValueFrom(client.watchSeries('nope'))).rejects.toMatchObject({ code: 'game.unknown' });
});

test("a league's stream is no game of a series", async () => {
  const { client, operatorToken } = await serveInProcess();
  const { stream, token } = await client.leagues.start({ name: 'Duos' }, { token: operatorToken });
  for (const asking of [
    () => client.series(stream),
    () => firstValueFrom(client.watchSeries(stream)),
    () => client.next(stream, { token }),
  ]) {
    await expect(asking()).rejects.toMatchObject({ code: 'game.unknown' });
  }
});
