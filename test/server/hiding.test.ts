import { firstValueFrom, lastValueFrom } from 'rxjs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { outcomeOf } from '../book/samples.js';
import { openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { firstNight, signed, startDuos } from './duos.js';
import { ask, clientOf, hostMatch, listen, roll, serveInProcess, until } from './serving.js';

const reason = 'An abusive name';
const hidden = { code: 'game.hidden' };
const opener = (name: string) => ({ type: 'StartBowling', bowlers: [name], place: 'Lane 4' }) as const;
const total = (bowler: string) => ({ type: 'RecordTotal', bowler, total: 150 }) as const;

async function finished(client, name: string) {
  const { game, token } = await client.create(opener(name));
  await client.send(game, total(name), { token });
  return { game, token };
}

/** The newest value of an Observable, for the rest of the test. */
function latest(source) {
  const seen = { value: undefined };
  const subscription = source.subscribe(value => (seen.value = value));
  onTestFinished(() => subscription.unsubscribe());
  return () => seen.value;
}

test('a hidden game leaves every list, table, display and feed, and comes back when it is shown', async () => {
  const { url, book, client, operatorToken: token } = await serveInProcess();
  const ann = await finished(client, 'Ann');
  const { game } = await finished(client, 'Rude');
  const tables = async (from = client) => ({
    listed: (await from.list()).map(each => each.game),
    found: (await from.list({ search: 'rude' })).length,
    bowlers: (await from.standings()).bowlers.map(({ name }) => name),
    display: (await from.display('Lane 4')).game,
  });
  const before = await tables();
  expect(before).toEqual({ listed: [game, ann.game], found: 1, bowlers: ['Ann', 'Rude'], display: game });

  await client.hide(game, { reason, token });
  for (const from of [client, book])
    expect(await tables(from)).toEqual({ listed: [ann.game], found: 0, bowlers: ['Ann'], display: ann.game });
  expect(await client.list({ hidden: true, token })).toMatchObject([{ game, hidden: { reason } }]);
  await expect(client.list({ hidden: true })).rejects.toMatchObject({ code: 'access.token-needed' });

  const last = await finished(client, 'Zoe');
  const firstTwo = async from => {
    const games = [];
    for await (const { summary } of from.results()) if (games.push(summary.game) === 2) break;
    return games;
  };
  expect([await firstTwo(client), await firstTwo(book)]).toEqual([
    [ann.game, last.game],
    [ann.game, game],
  ]);
  const { lines } = await listen(`${url}/api/events`);
  await until(() => expect(lines.join()).toContain('Zoe'));
  expect(lines.join()).not.toContain(game);

  await client.hide(last.game, { reason, token });
  await client.unhide(game, { token });
  expect(await tables()).toEqual(before);
});

describe.each(['bowling', 'tetris'])('a hidden game of %s', kind => {
  test('is read by the operator and the library, and by nobody else, its host included', async () => {
    const { url, book, client, operatorToken } = await serveInProcess({}, { clock: false });
    const { game, token: host } =
      kind === 'bowling' ? await client.create(opener('Rude')) : await client.create({ type: 'HostMatch', players: 2 });
    const [receipt, history] = [await client.receipt(game), await client.export(game)];
    await book.hide(game, { reason });

    const methods = [
      'view',
      'log',
      'export',
      'evidence',
      'audit',
      'receipt',
      'series',
      'seriesReceipt',
      'seriesEvidence',
    ];
    const readings = (from, options) => [
      ...methods.map(name => from[name](game, options)),
      from.leagues.leagueOf(game, options),
      firstValueFrom(from.watch(game, options)),
      firstValueFrom(from.events(game, options)),
      firstValueFrom(from.watchSeries(game, options)),
    ];
    const codes = async (from, options = {}) =>
      new Set((await Promise.all(readings(from, options).map(outcomeOf))).map(({ code }) => code));
    expect(await codes(client)).toEqual(new Set(['game.hidden']));
    expect(await codes(client, { token: host })).toEqual(new Set(['game.hidden']));
    expect(await codes(client, { token: operatorToken })).toEqual(new Set([undefined]));
    expect(await codes(book)).toEqual(new Set([undefined]));
    for (const path of ['', '/events', '/live'])
      expect((await ask(`${url}/api/games/${game}${path}`)).status).toBe(404);

    const abandon = { type: 'AbandonGame', reason } as const;
    const acts = [
      () => client.play(game),
      () => client.play(game, host),
      () => client.send(game, abandon, { token: host }),
      () => client.next(game, { token: host }),
      // A receipt makes an audit read the game that it names.
      () => client.auditFile(new TextEncoder().encode(JSON.stringify(receipt))),
    ];
    if (kind === 'tetris') acts.push(() => client.join(game, 'Ben'));
    for (const act of acts) await expect(act()).rejects.toMatchObject(hidden);
    await expect(client.find(game.slice(0, 8))).rejects.toMatchObject({ code: 'game.unknown' });
    expect(await client.find(game.slice(0, 8), { token: operatorToken })).toBe(game);
    expect(await book.export(game)).toBe(history);
    await client.send(game, abandon, { token: operatorToken });
  });
});

test('on another server of the store, live tables drop it and its readers and players are cut off', async () => {
  const data = scratchFolder();
  const [here, there] = [await openBook({ data }), await openBook({ data })];
  const server = await serve(there, { port: 0, log: { write: () => {} } });
  onTestFinished(() => server.close());
  const client = clientOf(server.url);
  const { game } = await finished(client, 'Rude');
  const [list, standings] = [latest(client.watchList()), latest(client.watchStandings())];
  const spectator = outcomeOf(lastValueFrom(client.watch(game)));
  const unfinished = await client.create(opener('Ruder'));
  const scorer = await client.play(unfinished.game, unfinished.token);
  await until(() => expect([list()?.length, standings()?.bowlers.length]).toEqual([2, 1]));

  for (const each of [game, unfinished.game]) await here.hide(each, { reason });
  await until(() => expect([list().length, standings().bowlers.length]).toEqual([0, 0]));
  expect(await spectator).toMatchObject(hidden);
  expect(await outcomeOf(lastValueFrom(scorer.views))).toMatchObject(hidden);
  await expect(client.send(unfinished.game, roll(1), { token: unfinished.token })).rejects.toMatchObject(hidden);
  await here.unhide(game);
  await until(() => expect(list()).toHaveLength(1));
});

test('a series shows without its hidden game, and only the operator gets the whole of it as a file', async () => {
  const { book, client, operatorToken } = await serveInProcess();
  const first = await finished(client, 'Ann');
  const second = await client.next(first.game, { token: first.token });
  const receipt = await client.seriesReceipt(first.game);
  await book.hide(second.game, { reason });
  expect((await client.series(first.game)).games).toEqual([first.game]);
  expect((await book.series(second.game)).games).toEqual([first.game, second.game]);
  const files = options => [
    client.seriesEvidence(first.game, options),
    client.seriesReceipt(first.game, options),
    client.export(first.game, { series: true, ...options }),
  ];
  expect(await Promise.all(files({}).map(outcomeOf))).toMatchObject([hidden, hidden, hidden]);
  await Promise.all(files({ token: operatorToken }));
  expect((await client.audit(first.game)).ok).toBe(true);
  await expect(client.audit(first.game, { receipt })).rejects.toMatchObject(hidden);
  expect((await book.audit(first.game, { receipt })).games).toHaveLength(2);
});

test('a game must be released from its league to be hidden, and then is in none of its public files', async () => {
  const served = await serveInProcess();
  const { book, client } = served;
  await startDuos(served);
  await book.leagues.recap('Duos', firstNight);
  const [game] = await book.leagues.games('Duos');
  await expect(book.hide(game, { reason })).rejects.toMatchObject({ code: 'hide.in-league' });
  await book.leagues.send('Duos', { type: 'ReleaseGames', games: [game], ...signed });
  await book.hide(game, { reason });

  const holdsIt = (file: string) => file.includes(`"game":"${game}","hash"`);
  const evidence = await client.leagues.evidence('Duos');
  expect([evidence, await client.leagues.export('Duos'), await book.leagues.export('Duos')].map(holdsIt)).toEqual([
    false,
    false,
    true,
  ]);
  expect((await client.auditFile(new TextEncoder().encode(evidence))).ok).toBe(true);
  const audit = await client.leagues.audit('Duos');
  expect([audit.ok, audit.games.some(each => each.game === game)]).toEqual([true, false]);
  await expect(book.leagues.take('Duos', { games: [game] })).rejects.toMatchObject({ code: 'league.unfit-game' });
});

test('hiding needs a reason and a game, keeps its first reason, and loses nothing to a race', async () => {
  const { book, store, client } = await serveInProcess();
  const games = await Promise.all([1, 2, 3, 4].map(async () => (await hostMatch(client, ['Ann'])).game));
  await expect(book.hide(games[0])).rejects.toThrow(/reason/);
  await expect(book.hide('0123', { reason })).rejects.toMatchObject({ code: 'game.unknown' });
  await Promise.all(games.map(game => book.hide(game, { reason })));
  expect((await book.hide(games[0], { reason: 'Another' })).hidden.reason).toBe(reason);
  expect(await book.list({ hidden: true })).toHaveLength(4);

  await store.swapMetadata('hidden', await store.getMetadata('hidden'), '{"v":1');
  await expect(client.view(games[0])).rejects.toMatchObject({ code: 'store.damaged' });
});

test('a game stays hidden through a backup and a restore', async () => {
  const [book, restored] = [await openBook({ data: scratchFolder() }), await openBook({ data: scratchFolder() })];
  const { game } = await book.create(opener('Rude'));
  await book.hide(game, { reason });
  const file = `${scratchFolder()}/club.backup`;
  await book.backup(file);
  await restored.restore(file);
  expect(await restored.list()).toEqual([]);
  expect(await restored.list({ hidden: true })).toEqual(await book.list({ hidden: true }));
  expect(await restored.export(game)).toBe(await book.export(game));
});

test('the terminal hides a game, lists it with its reason, and shows it again', async () => {
  const { scorebook, json } = openTerminal();
  const { game } = await json('send', 'new', JSON.stringify(opener('Rude')));
  expect((await scorebook('hide', game.slice(0, 6), '--reason', reason)).out).toBe(`Game ${game} is hidden.\n`);
  expect(await json('list')).toEqual([]);
  expect((await scorebook('list', '--hidden')).out).toContain(reason);
  await scorebook('unhide', game.slice(0, 6));
  expect(await json('list')).toMatchObject([{ game }]);
});
