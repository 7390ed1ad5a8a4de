import { readFileSync, rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { serve } from '../../src/server/index.js';
import { bowl, exportOf, openBook } from '../books.js';
import { example } from '../cli/terminal.js';
import { sheetOf } from '../league/secretary.js';
import { host } from '../series/playing.js';
import { clientOf, roll } from '../server/serving.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { collect, eventually, fed } from '../store/sample-stores.js';
import { newFile, openPlace } from './stores.js';

const season = example('league-season.csv');
const league = 'Thursday';

async function expectAuditsToPass(book: Scorebook) {
  expect((await collect(book.auditAll())).flatMap(({ findings }) => findings)).toEqual([]);
}

/** `from` and `to` are stores' URLs, or SQLite. */
async function expectDrillToPass(from?: string, to?: string) {
  const { book, store, data } = await openPlace(from);
  const [file, key] = [newFile(), await book.publicKey()];
  const { token: secretary } = await book.leagues.start({ name: league });
  const lane = await book.create({ type: 'StartBowling', bowlers: ['Ann'] });
  const desk = await book.grants.create({ role: 'operator', label: 'Desk' });
  const lost = await book.grants.create({ role: 'operator', label: 'Lost phone' });
  await book.grants.revoke(lost.id);
  const matches = [await host(book, ['Ann', 'Ben']), await host(book, ['Cy', 'Di'])];

  // The backup begins once the league has counted its first week, and the import and the matches go on beside it.
  let backingUp: ReturnType<typeof book.backup> | undefined;
  const append = store.append.bind(store);
  vi.spyOn(store, 'append').mockImplementation(async (game, revision, lines) => {
    const result = await append(game, revision, lines);
    if (lines.join().includes('"TakeGames"')) backingUp ??= book.backup(file);
    return result;
  });
  const done = new AbortController();
  const playing = matches.map(async (game, index) => {
    const player = ['Ann', 'Cy'][index];
    for (let move = 0; !done.signal.aborted; move++)
      await book.send(game, { type: move % 2 === 0 ? 'MoveLeft' : 'MoveRight', player });
  });
  await book.import(season, { league });
  expect(await backingUp).toMatchObject({ ok: true, leagues: 1 });
  done.abort();
  await Promise.all(playing);

  const { teams, bowlers } = await book.league(league);
  const [standings, receipt] = [await book.standings({ league }), await book.receipt(lane.game)];
  const stored = await fed(store);
  await book.close();
  rmSync(data, { recursive: true });

  const restored = await openPlace(to);
  const { ok, events } = await restored.book.restore(file);
  expect([ok, events < stored.length]).toEqual([true, true]);
  expect((await fed(restored.store)).sort()).toEqual(stored.slice(0, events).sort());
  await expectAuditsToPass(restored.book);
  expect(await restored.book.publicKey()).toBe(key);
  expect((await restored.book.audit(lane.game, { receipt, key })).ok).toBe(true);

  const server = await serve(restored.book, { port: 0, log: { write() {} } });
  try {
    const client = clientOf(server.url);
    await expect(client.send(lane.game, roll(7))).rejects.toMatchObject({ code: 'access.token-needed' });
    await client.send(lane.game, roll(7), { token: lane.token });
    await expect(client.grants.list({ token: lost.token })).rejects.toThrow('revoked');
    await client.import(readFileSync(season), { league, token: desk.token });
    expect(await client.league(league)).toMatchObject({ teams, bowlers });
    expect(await client.standings({ league })).toEqual(standings);
    await client.leagues.send(league, { type: 'EnterTeam', team: 'Wrens' }, { token: secretary });
  } finally {
    await server.close();
  }
  await expectAuditsToPass(restored.book);
}

/** A subscription that has handled a part of two games which were bowled side by side. */
async function expectCheckpointsToCarry(from?: string, to?: string) {
  const { book, store } = await openPlace(from);
  const games = [await bowl(book), await bowl(book)];
  for (const pins of [1, 2, 3]) for (const game of games) await book.send(game, roll(pins));
  const cursors = (await collect(store.feed())).flatMap(({ events }) => events.map(({ cursor }) => cursor));
  const places = { fresh: 'start', halfway: cursors[4], done: cursors[7] };
  for (const [name, after] of Object.entries(places)) {
    const subscription = book.subscribe(name, () => {});
    await eventually(async () => expect(await store.getMetadata(`subscription.${name}`)).toBeDefined());
    await subscription.stop();
    await book.resetSubscription(name, { after });
  }
  await store.swapMetadata('note', undefined, 'Zoë\nsays so');
  const file = newFile();
  await book.backup(file);

  const restored = await openPlace(to);
  await restored.book.restore(file);
  expect(await restored.book.subscriptions()).toMatchObject([{ behind: 0 }, { behind: 8 }, { behind: 3 }]);
  const heard: string[] = [];
  restored.book.subscribe('halfway', ({ game, revision }) => heard.push(`${games.indexOf(game as never)} ${revision}`));
  await eventually(() => expect(heard.toSorted()).toEqual(['0 3', '1 2', '1 3']));
  expect(await restored.store.getMetadata('note')).toBe('Zoë\nsays so');
  expect(await restored.store.getMetadata('id')).not.toBe(await store.getMetadata('id'));
}

test('a backup taken during an import and play restores a destroyed SQLite store', () => expectDrillToPass());

test('checkpoints mean the same place in EventStoreDB', async () =>
  expectCheckpointsToCarry(undefined, (await standIn()).direct));

test('and when they come from it', async () => expectCheckpointsToCarry((await standIn()).direct));

describeWithPostgres('backups on PostgreSQL', cluster => {
  test('the same drill', async () => expectDrillToPass(await cluster().newDatabase(), await cluster().newDatabase()));
  test('checkpoints mean the same place', async () =>
    expectCheckpointsToCarry(undefined, await cluster().newDatabase()));
});

test('an export that began before a league import holds none of it, however late it is read', async () => {
  const { book } = await openPlace();
  await book.leagues.start({ name: league });
  await bowl(book, 3);
  const before = await exportOf(book);
  let text = '';
  for await (const piece of book.exportAll()) {
    if (text === '') await book.import(sheetOf('1,Owls,Larks,Ann,150,160,170'), { league });
    text += piece;
  }
  expect(text).toBe(before);
});

test("at every cut of a league's import the audits pass, and importing again gives the whole season", async () => {
  const { book, store } = await openPlace(':memory:');
  await book.leagues.start({ name: league });
  const sheet = sheetOf(
    ...[1, 2].flatMap(week => [`${week},Owls,Larks,Ann,150,160,170`, `${week},Larks,Owls,Di,140,150,180`]),
  );
  const cuts: string[] = [];
  const append = store.append.bind(store);
  // Among the games, and before the write to the league.
  const spy = vi.spyOn(store, 'append').mockImplementation(async (game, revision, lines) => {
    if (game.startsWith('league-') || spy.mock.calls.length === 5) cuts.push(await exportOf(book));
    return append(game, revision, lines);
  });
  await book.import(sheet, { league });
  const { teams, bowlers } = await book.league(league);
  expect(new Set(cuts).size).toBeGreaterThan(1);

  for (const cut of cuts) {
    const other = await openBook();
    await other.import(Buffer.from(cut));
    await expectAuditsToPass(other);
    await other.import(sheet, { league });
    expect(await other.league(league)).toMatchObject({ teams, bowlers });
    expect((await other.list()).length).toBe((await book.list()).length);
  }
});
