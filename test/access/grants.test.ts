import { lastValueFrom } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { containerOf } from '../../src/library/scorebook.js';
import { builtIn } from '../../src/services/access/grant.js';
import { KeyRing } from '../../src/services/access/keys.js';
import { modeFor } from '../../src/server/door.js';
import { serve } from '../../src/server/index.js';
import { openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { signed, startDuos } from '../server/duos.js';
import { ask, bowling, clientOf, listen, rawSocket, roll, serveInProcess, until } from '../server/serving.js';

const ended = (why: RegExp) => ({ code: 'access.invalid-token', message: expect.stringMatching(why) });
const forbidden = { code: 'access.forbidden' };
const day = 86_400_000;
const lines = [
  { bowler: 'Ann', team: 'Pin Pals' },
  { bowler: 'Cy', team: 'Gutter Kings' },
];
const match = { week: 1, team: 'Pin Pals' };

async function club(options = {}) {
  const time = { later: 0 };
  const clock = { now: () => Date.now() + time.later, setTimeout, clearTimeout };
  const served = await serveInProcess(options, { clock });
  return { ...served, time, secretary: await startDuos(served) };
}

async function atTheLanes({ client, secretary }) {
  const link = await client.leagues.token('Duos', match, { token: secretary });
  const { game, token } = await client.leagues.openLanes('Duos', { ...match, number: 1, lines }, { token: link });
  return { link, game, token };
}

test('a new secretary shuts out the old one, with all that was got through them, and the key stays', async () => {
  const world = await club();
  const { client, secretary: old } = world;
  const key = await client.publicKey();
  const lane = await atTheLanes(world);
  const host = await client.leagues.token('Duos', { game: lane.game }, { token: old });
  const { token } = await client.grants.create({ role: 'secretary', league: 'duos', label: 'Lee' }, { token: old });

  const grants = await client.grants.list({ league: 'Duos', token });
  expect(grants).toMatchObject([
    { role: 'secretary', label: 'The first secretary link' },
    { role: 'lane', label: 'Lane link, week 1, Pin Pals' },
    { role: 'secretary', label: 'Lee', league: 'Duos', createdBy: 'The first secretary link' },
  ]);
  expect(JSON.stringify(grants)).not.toContain(token.split('.')[2]);
  await client.grants.revoke(grants[0].id, { token });

  const enter = { type: 'EnterTeam', team: 'Owls' } as const;
  await expect(client.leagues.send('Duos', enter, { token: old })).rejects.toMatchObject(ended(/revoked/));
  for (const each of [host, lane.token])
    await expect(client.send(lane.game, roll(1), { token: each })).rejects.toMatchObject(ended(/revoked/));
  await expect(client.leagues.token('Duos', match, { token: lane.link })).rejects.toMatchObject(ended(/revoked/));
  await client.leagues.send('Duos', enter, { token });
  expect(await client.grants.list({ token })).toMatchObject([{ label: 'Lee' }]);
  expect(await client.publicKey()).toBe(key);

  const another = await client.leagues.token('Duos', {}, { token: world.operatorToken });
  expect([old, token]).not.toContain(another);
  expect(await client.leagues.token('Duos', {}, { token: another })).toBe(another);
});

test("a secretary keeps only their own league's grants, and gives none that outlasts theirs", async () => {
  const { book, client, time } = await club();
  await book.leagues.start({ name: 'Others' });
  const theirs = await book.grants.create({ role: 'secretary', league: 'Others', label: 'Rival' });
  const { token, expiresAt } = await book.grants.create({
    role: 'secretary',
    league: 'Duos',
    label: 'Kim',
    expires: '2d',
  });
  const attempts = [
    client.grants.create({ role: 'operator', league: 'Duos', label: 'Me' }, { token }),
    client.grants.create({ role: 'member', label: 'Me' }, { token }),
    client.grants.create({ role: 'secretary', league: 'Others', label: 'Me' }, { token }),
    client.grants.list({ league: 'Others', token }),
    client.grants.revoke(theirs.id, { token }),
    client.grants.revoke('operator', { token }),
    client.grants.revoke((await book.league('Others')).stream, { token }),
  ];
  for (const outcome of await Promise.allSettled(attempts)) expect(outcome).toMatchObject({ reason: forbidden });
  expect((await client.grants.list({ token })).map(({ league }) => league)).toEqual(['Duos', 'Duos']);

  const helper = await client.grants.create({ role: 'secretary', league: 'Duos', label: 'Mo' }, { token });
  expect(helper.expiresAt).toBe(expiresAt);
  time.later = 2 * day;
  await expect(client.access({ token: helper.token })).rejects.toMatchObject(ended(/expired on/));
});

test('a grant that is asked for twice with one command id is made once', async () => {
  const book = await openBook();
  const make = () => book.grants.create({ role: 'member', label: 'Desk' }, { commandId: 'once' });
  const [first, second] = await Promise.all([make(), make()]);
  expect(second).toEqual(first);
  expect((await book.grants.list()).map(({ role }) => role)).toEqual(['operator', 'member']);
  await expect(book.grants.revoke('nothing')).rejects.toMatchObject({ code: 'grant.unknown' });
});

test("a lane's link ends when its week is closed, or after four days", async () => {
  const world = await club();
  const { client, secretary, time } = world;
  const lane = await atTheLanes(world);
  expect(await client.leagues.token('Duos', match, { token: secretary })).toBe(lane.link);
  const nextWeek = await client.leagues.token('Duos', { ...match, week: 2 }, { token: secretary });
  await client.send(lane.game, roll(7), { token: lane.token });

  expect(await client.leagues.closeWeek('Duos', 1, { token: secretary })).toMatchObject([{ role: 'lane', week: 1 }]);
  const total = { type: 'RecordTotal', bowler: 'Ann', total: 300 } as const;
  for (const call of [
    () => client.send(lane.game, total, { token: lane.token }),
    () => client.leagues.correct('Duos', lane.game, total, { token: lane.token }),
    () => client.leagues.openLanes('Duos', { ...match, number: 1 }, { token: lane.link }),
  ])
    await expect(call()).rejects.toMatchObject(ended(/revoked|replaced/));
  await client.leagues.correct(
    'Duos',
    lane.game,
    { type: 'AmendGame', title: 'Mended', ...signed },
    { token: secretary },
  );

  time.later = 3 * day;
  expect(await client.access({ token: nextWeek })).toMatchObject({ role: 'lane' });
  time.later = 4 * day;
  await expect(client.access({ token: nextWeek })).rejects.toMatchObject(ended(/expired/));
});

test("closing a week ends every scorer's link of it, and the secretary can replace one", async () => {
  const { client, secretary } = await club();
  const official = { token: secretary };
  const own = await client.leagues.openLanes('Duos', { ...match, number: 1, lines }, official);
  const first = await client.create({ type: 'StartBowling', bowlers: ['Ann'], league: 'Duos' });
  await client.send(first.game, { type: 'RecordTotal', bowler: 'Ann', total: 100 }, { token: first.token });
  const second = await client.next(first.game, { token: first.token });
  await client.leagues.take('Duos', { games: [second.game], week: 1, number: 2 }, official);

  await client.leagues.closeWeek('Duos', 1, official);
  for (const { game, token } of [own, second, { ...second, token: first.token }])
    await expect(client.access({ game, token })).rejects.toMatchObject(ended(/replaced/));
  const token = await client.grants.replace(own.game, official);
  await client.send(own.game, roll(7), { token });
  await expect(client.grants.replace(first.game, official)).rejects.toMatchObject(forbidden);
});

test("a lane link of 1.0.0 ends with its league's first secretary link", async () => {
  const { book, client } = await club();
  const { tokens } = await containerOf(book).get(KeyRing).get();
  const token = tokens.ofGrant(builtIn.oldLanes('Duos', 1, 'Pin Pals'));
  const open = () => client.leagues.openLanes('Duos', { ...match, number: 1, lines }, { token });
  const opened = await open();
  await book.grants.revoke((await book.league('Duos')).stream);
  for (const call of [open, () => client.send(opened.game, roll(1), { token: opened.token })])
    await expect(call()).rejects.toMatchObject(ended(/revoked/));
});

test('an invitation ends with the grant that it was got with, and does not bear its label', async () => {
  const { book, client } = await serveInProcess({ access: 'private' });
  const desk = await book.grants.create({ role: 'member', label: 'Front desk' });
  const { game, token } = await client.create(
    { type: 'HostMatch', players: 2, invited: ['Ann', 'Ben'] },
    { token: desk.token },
  );
  const [ann, ben] = await client.invitations(game, { token });
  await client.send(game, { type: 'JoinMatch', player: 'Ann' }, { token: ann.token });
  expect((await book.history(game)).flatMap(({ command }) => command?.actor ?? [])).toEqual(['Front desk']);
  await book.grants.revoke(desk.id);
  await expect(client.view(game, { token: ben.token })).rejects.toMatchObject(ended(/revoked/));
});

test('the terminal revokes and lists nothing where there is no store', async () => {
  const { scorebook } = openTerminal();
  for (const words of [['list'], ['revoke', '--all']])
    expect(await scorebook('access', ...words)).toMatchObject({
      code: 1,
      err: expect.stringContaining('There is no store'),
    });
});

test("a lane's link scores for no bowler of another match", async () => {
  const { book, client, url } = await serveInProcess();
  await book.leagues.start({ name: 'Singles' });
  for (const bowler of ['Ann', 'Ben', 'Cy', 'Di'])
    await book.leagues.send('Singles', { type: 'EnterBowler', bowler, team: `${bowler}'s` });
  await book.leagues.send('Singles', { type: 'DrawSchedule', weeks: 1 });
  const [[team], [otherTeam]] = (await book.leagues.lineUps('Singles', 1)).matches.map(({ teams }) => teams);
  const [own, other] = [team.slice(0, -2), otherTeam.slice(0, -2)];
  const link = await book.leagues.token('Singles', { week: 1, team });
  const open = (bowler: string) =>
    client.leagues.openLanes('Singles', { week: 1, team, number: 1, lines: [{ bowler, team }] }, { token: link });

  await expect(open(other.toUpperCase())).rejects.toMatchObject(forbidden);
  const { game, token } = await open(own);
  for (const command of [
    { type: 'AdmitBowler', bowler: other, ...signed },
    { type: 'ReplaceBowler', bowler: own, name: other, ...signed },
    { type: 'AmendGame', bowler: own, name: ` ${other}`, ...signed },
    { type: 'AmendGame', league: 'Others', ...signed },
    { type: 'AmendGame', place: 'Lane 1', ...signed },
  ] as const) {
    await expect(client.send(game, command, { token })).rejects.toMatchObject(forbidden);
    await expect(client.leagues.correct('Singles', game, command, { token })).rejects.toMatchObject(forbidden);
    const socket = await rawSocket(url, game);
    socket.send({ type: 'hello', token }, { type: 'input', input: 1, command });
    await until(() => expect(socket.heard('refused')).toMatchObject([forbidden]));
  }
  await client.send(game, { type: 'ReplaceBowler', bowler: own, name: 'A substitute', ...signed }, { token });
  await expect(client.grants.replace(game, { token })).rejects.toMatchObject(forbidden);
  await expect(client.next(game, { token })).rejects.toMatchObject(forbidden);
});

test("a scorer's link that leaked is replaced for the whole night", async () => {
  const { client } = await serveInProcess();
  const first = await client.create(bowling);
  await client.send(first.game, { type: 'RecordTotal', bowler: 'A', total: 100 }, { token: first.token });
  const second = await client.next(first.game, { token: first.token });
  const token = await client.grants.replace(second.game, { token: second.token });

  for (const leaked of [first.token, second.token])
    await expect(client.access({ game: second.game, token: leaked })).rejects.toMatchObject(ended(/replaced/));
  await expect(client.next(first.game, { token: first.token })).rejects.toMatchObject(ended(/replaced/));
  await client.send(second.game, roll(5), { token });
});

test('revoking all ends every token under the same key, and new ones work', async () => {
  const { book, client, operatorToken, secretary } = await club();
  const [key, old] = [await book.publicKey(), await client.create(bowling)];
  await client.grants.revokeAll({ token: operatorToken });
  for (const token of [operatorToken, secretary, old.token])
    await expect(client.access({ token, game: token === old.token ? old.game : undefined })).rejects.toMatchObject({
      code: 'access.invalid-token',
    });
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(1), { token });

  const restarted = await serve(book, { port: 0, log: { write() {} } });
  onTestFinished(() => restarted.close());
  expect(await client.access({ token: restarted.operatorToken })).toMatchObject({ role: 'operator' });
  expect(await book.publicKey()).toBe(key);
});

test('a revoke through another process ends every socket and stream of that grant on a private server', async () => {
  const data = scratchFolder();
  const [book, other] = [await openBook({ data }), await openBook({ data })];
  const server = await serve(book, { port: 0, access: 'private', log: { write() {} } });
  onTestFinished(() => server.close());
  const { id, token } = await other.grants.create({ role: 'member', label: 'Front desk' });
  const client = connect(server.url, { token });
  onTestFinished(() => client.close());
  const { game, token: host } = await client.create(bowling);

  const heard = new Set<string>();
  const live = Object.entries({
    watch: client.watch(game),
    events: client.events(game),
    all: client.events(),
    list: client.watchList(),
  }).map(([name, source]) => source.forEach(() => void heard.add(name)).catch(({ code }) => code));
  const socket = await rawSocket(server.url, game);
  socket.send({ type: 'hello', token: host });
  const paths = [`games/${game}/live`, `games/${game}/events`, 'events', 'live/standings'];
  const streams = await Promise.all(
    paths.map(path => listen(`${server.url}/api/${path}`, { authorization: `Bearer ${token}` })),
  );
  await until(() => expect([heard.size, socket.heard('welcome').length]).toEqual([4, 1]));

  await other.grants.revoke(id);
  expect(await Promise.all(live)).toEqual(Array(4).fill('access.invalid-token'));
  expect(await socket.closed).toBe(1008);
  await until(() => expect(streams.map(({ response }) => response.complete)).toEqual([true, true, true, true]));
});

test('a private server tells a stranger nothing, by any route or socket', async () => {
  const { url, book, client } = await serveInProcess({ access: 'private' });
  const { game, token } = await book.create({ type: 'HostMatch', players: 2 });
  await book.leagues.start({ name: 'Duos' });
  const { paths } = (await ask(`${url}/api/openapi.json`)).json;
  const answered: string[] = [];
  for (const path of Object.keys(paths).filter(each => paths[each].get && !each.endsWith('socket'))) {
    const { status } = await ask(url + path.replace('{game}', game).replace('{name}', 'Duos'));
    if (status! < 400) answered.push(path);
  }
  expect(answered.sort()).toEqual(['/api/key', '/api/openapi.json', '/api/server', '/healthz']);

  const needed = { code: 'access.token-needed' };
  for (const source of [client.watch(game), client.events(), client.watchList()])
    await expect(lastValueFrom(source)).rejects.toMatchObject(needed);
  await expect(client.play(game)).rejects.toMatchObject(needed);
  await expect(client.join(game, 'Eve')).rejects.toMatchObject(needed);

  const seat = await client.join(game, 'Ann', { token });
  expect(await client.view(game, { token: seat.token })).toMatchObject({ game });
  await expect(client.list({ token: seat.token })).rejects.toMatchObject({ code: 'access.invalid-token' });
});

test.each([
  [{}, 'open'],
  [{ host: '::1' }, 'open'],
  [{ host: '127.0.0.2' }, 'open'],
  [{ lan: true }, 'open'],
  [{ host: '0.0.0.0' }, 'members'],
  [{ host: 'scores.example' }, 'members'],
  [{ publicUrl: 'https://scores.example' }, 'members'],
  [{ lan: true, publicUrl: 'https://scores.example' }, 'members'],
  [{ host: '0.0.0.0', access: 'open' }, 'open'],
])('a server with %j is %s', (options, mode) => {
  expect(modeFor(options)).toBe(mode);
});

test('a damaged record of grants lets no token in, and stops no reading', async () => {
  const { book, store, url } = await serveInProcess();
  const { game, token } = await book.create(bowling);
  await store.swapMetadata('access', undefined, '{"v":1,"gra');
  await until(() => expect(clientOf(url).access({ game, token })).rejects.toMatchObject({ code: 'store.damaged' }));
  expect(await clientOf(url).view(game)).toMatchObject({ game });
});

test('the terminal gives, lists and revokes a grant', async () => {
  const { scorebook } = openTerminal();
  await scorebook('league', 'start', 'Thursday 2026/27');
  const flags = ['--league', 'thursday 2026/27', '--label', "Kim's laptop", '--expires', '30d', '--json'];
  const { id, token, link } = JSON.parse((await scorebook('access', 'grant', 'secretary', ...flags)).out);
  expect(link).toBe(`http://127.0.0.1:7300/leagues/Thursday%202026%2F27#secretary=${token}`);
  expect((await scorebook('access', 'list')).out).toMatch(new RegExp(`${id} +secretary +Kim's laptop`));
  expect((await scorebook('access', 'revoke', id)).out).toBe("Revoked: Kim's laptop.\n");
  expect(JSON.parse((await scorebook('access', 'list', '--json')).out).map(({ role }) => role)).toEqual([
    'operator',
    'secretary',
  ]);
});

test("a league's first secretary can watch any game over its socket, as a spectator", async () => {
  const { url, book, secretary } = await club({ access: 'private' });
  const { game } = await book.create(bowling);
  const socket = await rawSocket(url, game);
  socket.send({ type: 'hello', token: secretary });
  await until(() => expect(socket.heard('welcome')).toHaveLength(1));
  socket.send({ type: 'input', input: 1, command: roll(1) });
  await until(() => expect(socket.heard('refused')).toMatchObject([{ code: expect.stringMatching(/^access/) }]));
});
