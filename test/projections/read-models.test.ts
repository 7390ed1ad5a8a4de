import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import type { ReadModels } from '../../src/services/tables/built-in/read-models.js';
import { openDatabase } from '../../src/store/sqlite/database.js';
import { bowled, Lane } from '../domain/bowling/lane.js';
import { scratchFolder } from '../scratch.js';
import { ids, openShelf } from './shelf.js';

const newFile = () => join(scratchFolder(), 'read-models.db');
const tables = async (models: ReadModels) => [await models.list(), await models.standings()];
const perfect = () => bowled('XXXXXXXXXXXX');

/** Enough games to fill several pages of the feed. */
async function fullShelf() {
  const shelf = await openShelf();
  await shelf.put(Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`game-${index}`, perfect()])));
  return shelf;
}

async function tablesLeftIn(file: string, shelf: Awaited<ReturnType<typeof openShelf>>) {
  const models = shelf.models(file);
  const found = await tables(models);
  await models.close();
  shelf.viewed.length = 0;
  return found;
}

test('a new process carries on from the checkpoint, and looks only at games that changed', async () => {
  const [shelf, file] = [await fullShelf(), newFile()];
  await tablesLeftIn(file, shelf);
  await shelf.put({ late: perfect() });
  expect(await shelf.models(file).list()).toHaveLength(101);
  expect(shelf.viewed).toEqual(['late']);
});

test('a rebuild looks at each game once, and gives the same tables', async () => {
  const [shelf, file] = [await fullShelf(), newFile()];
  const before = await tablesLeftIn(file, shelf);
  const models = shelf.models(file);
  await models.rebuild();
  expect(shelf.viewed).toHaveLength(100);
  expect(await tables(models)).toEqual(before);
});

test('an outage in mid-feed is reported, and loses nothing', async () => {
  const shelf = await fullShelf();
  let down = true;
  const models = shelf.models(newFile(), game => {
    if (down && game === 'game-60') throw new ScorebookError('store.unreachable', 'It is down.');
  });
  await expect(models.list()).rejects.toMatchObject({ code: 'store.unreachable' });
  down = false;
  expect((await models.standings()).bowlers).toMatchObject([{ games: 100 }]);
});

describe('the file comes back the same when it is', () => {
  const overwriteMiddle = (file: string) => writeFileSync(file, readFileSync(file).fill(0xff, 8192));
  const runIn = async (file: string, sql: string) => {
    const database = await openDatabase(file, { durability: 'relaxed' });
    database.exec(sql);
    database.close();
  };

  test.each<[string, (file: string) => unknown]>([
    ['deleted', (file: string) => rmSync(file)],
    ['not a database', (file: string) => writeFileSync(file, 'not a database '.repeat(100))],
    ['damaged within', overwriteMiddle],
    ['from another release', file => runIn(file, 'PRAGMA user_version = 999')],
    ...['{', 'null', '{}', '{"generation":"a","position":{"storeId":null,"cursor":"1","witness":{}}}'].map(
      (text): [string, (file: string) => unknown] => [
        `with the checkpoint ${text}`,
        file => runIn(file, `UPDATE checkpoint SET value = '${text}'`),
      ],
    ),
  ])('%s', async (_, spoil) => {
    const [shelf, original, file] = [await fullShelf(), newFile(), newFile()];
    const before = await tablesLeftIn(original, shelf);
    // A copy has no write-ahead log that could hide the damage.
    await runIn(original, `VACUUM INTO '${file}'`);
    await spoil(file);

    expect(await tables(shelf.models(file))).toEqual(before);
    expect(shelf.viewed.splice(0)).toHaveLength(100);
    await shelf.models(file).list();
    expect(shelf.viewed).toEqual([]);
  });
});

describe('the file is rebuilt for', () => {
  test('another store', async () => {
    const [one, other, file] = [await openShelf(), await openShelf(), newFile()];
    await Promise.all([
      one.store.swapMetadata('id', undefined, 'one'),
      other.store.swapMetadata('id', undefined, 'other'),
    ]);
    await Promise.all([one.put({ a: perfect(), z: perfect() }), other.put({ b: perfect(), z: perfect() })]);
    await tablesLeftIn(file, one);
    expect(ids(await other.models(file).list())).toEqual(['z', 'b']);
  });

  test('a store that was restored from a backup and then played on', async () => {
    const [lost, restored, file] = [await openShelf(), await openShelf(), newFile()];
    await lost.put({ a: perfect(), b: bowled('X') });
    await restored.put({ a: perfect(), b: bowled('7'), c: perfect() });
    await tablesLeftIn(file, lost);
    expect((await restored.models(file).list()).map(({ players }) => players[0].score)).toEqual([300, 7, 300]);
  });
});

describe('memory stands in for a file', () => {
  test('until its folder exists', async () => {
    const [shelf, folder] = [await fullShelf(), join(scratchFolder(), 'data')];
    const models = shelf.models(join(folder, 'read-models.db'));
    expect(await models.list()).toHaveLength(100);
    expect(existsSync(folder)).toBe(false);
    mkdirSync(folder);
    expect(await models.list()).toHaveLength(100);
    expect(existsSync(join(folder, 'read-models.db'))).toBe(true);
  });

  test('that cannot be opened or removed', async () => {
    expect(await (await fullShelf()).models(scratchFolder()).list()).toHaveLength(100);
  });

  test('in a read-only folder', async () => {
    const [shelf, folder] = [await fullShelf(), scratchFolder()];
    const file = join(folder, 'read-models.db');
    chmodSync(folder, 0o555);
    onTestFinished(() => chmodSync(folder, 0o700));
    // Root may write anywhere, so it steps down for the length of the test.
    if (process.geteuid?.() === 0) {
      process.seteuid?.(65534);
      onTestFinished(() => process.seteuid?.(0));
    }
    expect(await shelf.models(file).list()).toHaveLength(100);
    expect(existsSync(file)).toBe(false);
  });
});

describe('sharing the file', () => {
  test('a slow reader never puts an older view over a newer one', async () => {
    const [shelf, file, lane] = [await openShelf(), newFile(), bowled('X')];
    await shelf.put({ a: lane });
    const quick = shelf.models(file);
    const slow = shelf.models(file, async () => {
      if (lane.first.score > 10) return;
      await shelf.put({ a: lane.roll(10) });
      await quick.list();
    });
    expect(await slow.list()).toMatchObject([{ players: [{ score: 30 }] }]);
    expect(await quick.list()).toMatchObject([{ players: [{ score: 30 }] }]);
  });

  test("one reader's rebuild never shows the other half a table", async () => {
    const [shelf, file] = [await fullShelf(), newFile()];
    const [one, other] = [shelf.models(file), shelf.models(file)];
    const rebuilds = Promise.all([one.rebuild(), one.rebuild(), one.rebuild()]);
    const lists = await Promise.all(Array.from({ length: 10 }, () => other.list()));
    await rebuilds;
    expect(lists.map(list => list.length)).toEqual(Array(10).fill(100));
  });
});

test('a game that cannot be read is listed first with its problem, and stops no other', async () => {
  const shelf = await openShelf();
  const [started] = new Lane().events;
  await shelf.store.append('garbled', 0, ['{"revision":']);
  await shelf.store.append('hollow', 0, [JSON.stringify({ ...started, game: 'hollow', data: null })]);
  await shelf.store.append('newer', 0, [JSON.stringify({ ...started, game: 'newer', v: 99 })]);
  await shelf.store.append('odd', 0, [
    JSON.stringify({ ...started, game: 'odd', data: { ...started.data, league: {} } }),
  ]);
  await shelf.put({ sound: perfect() });
  const models = shelf.models();

  expect(await models.list()).toMatchObject([
    { game: 'odd', status: 'unreadable' },
    { game: 'newer', status: 'unreadable', problem: expect.stringContaining('newer Scorebook') },
    { game: 'hollow', status: 'unreadable', problem: expect.stringContaining('damaged') },
    { game: 'garbled', status: 'unreadable', problem: expect.stringContaining('damaged') },
    { game: 'sound', status: 'over' },
  ]);
  expect(await models.standings()).toMatchObject({
    bowlers: [{ games: 1 }],
    unreadable: ['garbled', 'hollow', 'newer', 'odd'],
  });
});

test('a game from a newer release is counted after an upgrade, without a rebuild', async () => {
  const shelf = await openShelf();
  await shelf.put({ newer: perfect() });
  const file = newFile();
  const older = shelf.models(file, undefined, []);
  expect(await older.standings()).toMatchObject({ bowlers: [], unreadable: ['newer'] });
  await older.close();
  expect(await shelf.models(file).standings()).toMatchObject({ bowlers: [{ games: 1 }], unreadable: [] });
});

test('closing stops a catch-up under way, and refuses later queries', async () => {
  const shelf = await fullShelf();
  const models = shelf.models(':memory:', () => void models.close());
  await expect(models.list()).rejects.toMatchObject({ code: 'store.closed' });
  expect(shelf.viewed.length).toBeLessThan(100);
  await expect(models.list()).rejects.toMatchObject({ code: 'store.closed' });
});
