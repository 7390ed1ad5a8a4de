import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { firstValueFrom, from, lastValueFrom, tap, toArray } from 'rxjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { methods } from '../../src/client/routes.js';
import { openBook } from '../books.js';
import { ask, bowling, roll, serveInProcess, until } from '../server/serving.js';
import { furnished, methodOf, outcomeOf } from './samples.js';

const names = Object.keys(methods);
const invalid = { code: 'query.invalid' };

/** The library's book, or a client that has as many rights. */
async function open(way: string) {
  const served = await serveInProcess();
  const client = connect(served.url, { token: served.operatorToken });
  onTestFinished(() => client.close());
  return way === 'library' ? served.book : client;
}

test('the library and the client have the same methods, but for those that need the store or a server', async () => {
  const { book, client } = await serveInProcess();
  const only = (one: object, other: object) => Object.keys(one).filter(name => !(name in other));
  expect(only(book, client).sort()).toEqual([
    'auditAll',
    'backup',
    'exportAll',
    'rebuild',
    'removeSubscription',
    'resetSubscription',
    'restore',
    'retrySubscription',
    'subscribe',
    'subscriptions',
  ]);
  expect(only(client, book)).toEqual(['play', 'shareUrl']);
  expect(Object.keys(client.leagues).sort()).toEqual(Object.keys(book.leagues).sort());
});

test('a client that is closed sends nothing more', async () => {
  const { book, client } = await serveInProcess();
  await client.close();
  await expect(client.create({ type: 'StartBowling', bowlers: ['A'] })).rejects.toMatchObject({
    code: 'socket.closed',
  });
  expect(await book.list()).toEqual([]);
});

test('every operation gives the same result through both, and every query the same when it is watched', async () => {
  const { book, client, tokens, calls } = await furnished();
  expect(Object.keys(calls).sort()).toEqual(names.toSorted());
  const token = tokens.operator;
  for (const [name, { kind, options }] of Object.entries(methods)) {
    // These two cannot be repeated.
    if (['grants.replace', 'grants.revokeAll'].includes(name)) continue;
    // What writes is first done for real, so that both then repeat it.
    const given = [
      ...calls[name],
      { token, ...(options.includes('commandId') && { commandId: name.padEnd(16).replaceAll(' ', '-') }) },
    ];
    const first = await methodOf(client, name)(...given);
    const [local, remote] = [await methodOf(book, name)(...given), await methodOf(client, name)(...given)];
    expect(first, name).toBeDefined();
    expect(local, name).toEqual(remote);
    if (kind !== 'query') continue;
    for (const each of [book, client])
      expect(await firstValueFrom(methodOf(each.live, name)(...given)), name).toEqual(local);
  }
});

test('every operation refuses an unknown option in the same words, and so does every route', async () => {
  const { book, client, url, tokens, calls } = await furnished();
  for (const name of names) {
    const [local, remote] = await Promise.all(
      [book, client].map(each => outcomeOf(methodOf(each, name)(...calls[name], { asIf: 1 }))),
    );
    expect(local, name).toMatchObject({ ...invalid, message: expect.stringContaining('"asIf"') });
    expect(remote, name).toEqual(local);
  }
  const { paths } = (await ask(`${url}/api/openapi.json`)).json;
  for (const [path, byMethod] of Object.entries<object>(paths)) {
    for (const method of Object.keys(byMethod)) {
      const address = `${url}${path.replace('{name}', 'Duos').replace('{game}', 'a')}?asIf=1`;
      const { json } = await ask(address, { method, token: tokens.operator });
      expect(json, `${method} ${path}`).toMatchObject({ ...invalid, detail: expect.stringContaining('"asIf"') });
    }
  }
});

test('bad input is refused alike', async () => {
  const { book, client, game, tokens } = await furnished();
  const token = tokens.operator;
  const mistakes = [
    each => each.view(game, { at: -1 }),
    each => each.view(game, { at: 1.5 }),
    each => each.view(game, 3),
    each => each.view('..'),
    each => each.view(''),
    each => each.send(game, { type: 'RollBall', pins: 11 }, { token }),
    each => each.send(game, roll(1), { token, expectedRevision: 0 }),
    each => each.send(game, roll(1), { token, sender: 'host' }),
    each => each.list({ limit: 0 }).catch(error => Promise.reject({ code: error.code })),
    each => each.list({ limit: null }).catch(error => Promise.reject({ code: error.code })),
    each => each.standings({ basis: 200 }),
    each => each.history(undefined),
    each => firstValueFrom(each.events(game, { after: -5 })),
    each => firstValueFrom(each.events({}, { asIf: 1 })),
    each => firstValueFrom(each.replay('league-0123')),
    each => each.audit(game, { claims: new Map([['Ann', 1]]) }),
    each => each.league('Nobody'),
    each => each.league('Duos', { week: 999 }),
    each => each.export(game, { format: 'pdf' }),
    each => each.export(game, { format: 'fumen' }),
    each => each.audit(game, { claims: { Nobody: 1 } }),
    each => each.leagues.lineUps('Duos'),
    each => each.leagues.lineUps('Duos', 1, { week: 2 }),
    each => each.leagues.export('Duos', { format: 'csv' }),
    each => each.leagues.take('Duos', { weak: 1 }, { token }),
    each => each.leagues.send('Duos', { type: 'TakeGames' }, { token }),
    each => each.leagues.start({ name: '..' }, { token }),
    each => firstValueFrom(each.watch(game, { asIf: 1 })),
    each => firstValueFrom(each.events({ onCheckpoint() {} })),
    each => firstValueFrom(each.watchLeague('Nobody')),
  ];
  for (const mistake of mistakes) {
    const [local, remote] = [await outcomeOf(mistake(book)), await outcomeOf(mistake(client))];
    expect(local.code, String(mistake)).toBeDefined();
    expect(remote, String(mistake)).toEqual(local);
  }
});

test.each(['watch', 'replay', 'events'])("%s keeps a hidden game from every token but the operator's", async method => {
  const { book, client, operatorToken } = await serveInProcess();
  const { game, token } = await book.create(bowling);
  await book.hide(game, { reason: 'A rude name' });
  for (const each of [book, client]) {
    await expect(firstValueFrom(each[method](game, { token }))).rejects.toMatchObject({ code: 'game.hidden' });
    expect(await firstValueFrom(each[method](game, { token: operatorToken }))).toMatchObject({ game });
  }
  expect(await firstValueFrom(book[method](game))).toMatchObject({ game });
});

test.each(['watch', 'events'])('%s shuts a token out when its game is hidden', async method => {
  const { book, client } = await serveInProcess();
  const { game, token } = await book.create(bowling);
  let heard = 0;
  const ends = [book, client].map(each =>
    outcomeOf(lastValueFrom(each[method](game, { token }).pipe(tap(() => heard++)))),
  );
  await until(() => expect(heard).toBe(2));
  await book.hide(game, { reason: 'A rude name' });
  expect(await Promise.all(ends)).toMatchObject([{ code: 'game.hidden' }, { code: 'game.hidden' }]);
});

test('the feeds leave a hidden game out for whoever has a token', async () => {
  const { book, client } = await serveInProcess();
  const [hidden, shown] = [await book.create(bowling), await book.create(bowling)];
  for (const { game } of [hidden, shown]) await book.send(game, { type: 'AbandonGame', reason: 'A test' });
  await book.hide(hidden.game, { reason: 'A rude name' });
  const firstGames = async (each, options) => [
    (await firstValueFrom(each.events(options))).game,
    (await firstValueFrom(from(each.feed(options)))).event.game,
    (await firstValueFrom(from(each.results(options)))).summary.game,
  ];
  for (const each of [book, client])
    expect(await firstGames(each, { token: shown.token })).toEqual(Array(3).fill(shown.game));
  expect(await firstGames(book, {})).toEqual(Array(3).fill(hidden.game));
});

test('closing waits for those who have asked with a token, and are not yet let in', async () => {
  const book = await openBook();
  const { game, token } = await book.create(bowling);
  await book.send(game, roll(3));
  const streams = ['events', 'replay', 'watch', 'live.view'].map(name =>
    lastValueFrom(methodOf(book, name)(game, { token })),
  );
  const sending = book.send(game, roll(4), { token });
  await book.close();
  expect((await sending).revision).toBe(2);
  for (const { revision } of await Promise.all(streams)) expect(revision).toBeGreaterThanOrEqual(1);
});

test('what only the owner of the store may do is not done for a token', async () => {
  const { book } = await serveInProcess();
  const { token } = await book.create(bowling);
  await expect(firstValueFrom(from(book.auditAll({ token })))).rejects.toMatchObject(invalid);
  expect(() => book.subscribe('all', () => {}, { token })).toThrow('"token"');
});

test('a command id is one id, through the library and through a client', async () => {
  const { book, client } = await serveInProcess();
  const { game, token } = await book.create(bowling);
  for (const each of [book, client]) await each.send(game, roll(1), { token, commandId: 'lane 4, 100% é' });
  expect((await book.view(game)).revision).toBe(1);
});

describe.each(['library', 'client'])('the book of the %s', way => {
  test('takes no null or list for a name or an id', async () => {
    const book = await open(way);
    const { game } = await book.create(bowling);
    for (const call of [
      () => book.standings({ league: null }),
      () => book.list({ kind: ['bowling'] }),
      () => book.send(game, roll(1), { commandId: null }),
      () => book.send(game, roll(1), { expectedRevision: null }),
    ])
      await expect(call()).rejects.toMatchObject(invalid);
  });

  test("holds a file to a league's receipt, however long that is", async () => {
    const book = await open(way);
    await book.leagues.start({ name: 'Thursday' });
    await book.import('examples/league-season.csv', { league: 'Thursday' });
    const [file, receipt] = [new Blob([await book.leagues.export('Thursday')]), await book.leagues.receipt('Thursday')];
    expect(JSON.stringify(receipt).length).toBeGreaterThan(16_384);
    const { ok, games } = await book.auditFile(file, { receipt });
    expect([ok, games[0].checks.receipt]).toEqual([true, 'passed']);
  });

  test('gives tokens that a later call can act with', async () => {
    const book = await open(way);
    const { game, token: host } = await book.create({ type: 'HostMatch', players: 1, tickMs: 60_000 });
    const { token } = await book.join(game, 'Ann');
    const { events } = await book.send(game, { type: 'HardDrop', player: 'Ann' }, { token });
    expect(events[0].command?.sender).toBe('seat:1');
    expect(await book.access({ game, token: host })).toEqual({ role: 'host', player: null, token: host });
  });

  test("gives a game's past as events, as views and as a file", async () => {
    const book = await open(way);
    const { game } = await book.create(bowling);
    await book.send(game, roll(7));
    expect((await book.history(game)).map(({ type }) => type)).toEqual(['BowlingStarted', 'BallRolled']);
    expect(await firstValueFrom(book.replay(game).pipe(toArray()))).toMatchObject([{ revision: 0 }, { revision: 1 }]);
    expect(await firstValueFrom(book.events())).toMatchObject({ game, kind: 'bowling', revision: 0 });
    expect(await book.export(game, { format: 'packed' })).toBeInstanceOf(Uint8Array);
  });

  test('gives a download whole or in pieces', async () => {
    const book = await open(way);
    await book.leagues.start({ name: 'Duos' });
    let joined = '';
    for await (const piece of book.leagues.export('Duos')) joined += piece;
    expect(joined).toContain('LeagueStarted');
    expect(await book.leagues.export('Duos')).toBe(joined);
  });

  test('imports a file by its path or as a Blob, and tells its listeners', async () => {
    const book = await open(way);
    await book.leagues.start({ name: 'Thursday' });
    const heard = { done: 0, changes: undefined };
    const { games } = await book.import('examples/league-season.csv', {
      league: 'Thursday',
      onProgress: done => (heard.done = done),
      onChanges: changes => (heard.changes = changes),
    });
    expect(heard).toEqual({ done: games.length, changes: expect.any(Array) });
    expect((await book.import(new Blob(['name,total\nZed,100\n']))).games).toMatchObject([{ outcome: 'added' }]);
    await expect(book.import('no-such-file.csv')).rejects.toMatchObject({ code: 'file.unreadable' });
  });

  test('takes the options that once worked one way only', async () => {
    const book = await open(way);
    await book.import('examples/league-night.csv');
    await book.leagues.start({ name: 'Duos' });
    await book.leagues.send('Duos', { type: 'EnterTeam', team: 'Owls' });
    expect((await book.standings({ limit: 1 })).bowlers).toHaveLength(1);
    expect(await book.league('Duos', { week: 0 })).toMatchObject({ week: 0, teams: [{ name: 'Owls' }] });
  });

  test("holds a league's audit to the receipt that it is given", async () => {
    const book = await open(way);
    await book.leagues.start({ name: 'Duos' });
    const receipt = await book.leagues.receipt('Duos');
    expect((await book.leagues.audit('Duos', { receipt })).ok).toBe(true);
    expect((await book.leagues.audit('Duos', { receipt: { ...receipt, name: 'Trios' } })).ok).toBe(false);
  });

  test.each(['Thursday 2026/27', '-', '...', '100% ?#', 'a\\b'])('reaches a league called %s', async name => {
    const book = await open(way);
    await book.leagues.start({ name });
    expect((await book.league(name)).name).toBe(name);
    expect(await book.leagues.games(name)).toEqual([]);
  });
});

test('a forged receipt in the query of a league audit is a finding', async () => {
  const { book, url } = await serveInProcess();
  await book.leagues.start({ name: 'Duos' });
  const forged = JSON.stringify({ ...(await book.leagues.receipt('Duos')), name: 'Trios' });
  expect((await ask(`${url}/api/leagues/Duos/audit?receipt=${encodeURIComponent(forged)}`)).json.ok).toBe(false);
});

test('a body that is nested without end is a bad request on every route', async () => {
  const { url, tokens, game } = await furnished();
  const body = `{"type":"EnterTeam","name":${'['.repeat(30_000)}${']'.repeat(30_000)}}`;
  for (const { http } of Object.values(methods)) {
    if (!http?.body || http.body === 'file') continue;
    const path = http.route.split(' ')[1].replace(':name', 'Duos').replace(':game', game);
    expect((await ask(url + path, { body, token: tokens.operator })).status, path).toBe(400);
  }
});

test("a client sends through the fetch that it is given, and puts no name's slash in a path", async () => {
  const { book, url } = await serveInProcess();
  await book.leagues.start({ name: '2026/27' });
  const asked: string[] = [];
  const client = connect(url, {
    fetch(address, request) {
      asked.push((address as URL).href);
      return fetch(address, request);
    },
  });
  await client.leagues.games('2026/27');
  expect(asked).toEqual([`${url}/api/leagues/-/games?name=2026%2F27`]);
});

test.each([
  [401, 'access.token-needed'],
  [413, 'request.too-large'],
])("a proxy's %i is %s, and is not tried again", async (status, code) => {
  let tries = 0;
  const proxy = createServer((_, response) => void response.writeHead(status).end(`<h1>${++tries}</h1>`));
  await new Promise<void>(listening => proxy.listen(0, '127.0.0.1', listening));
  onTestFinished(() => void proxy.close());
  await expect(connect(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}`).list()).rejects.toMatchObject({
    code,
  });
  expect(tries).toBe(1);
});
