import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { type Database, openDatabase } from '../../../src/store/sqlite/database.js';
import { rounds } from '../../effort.js';
import { scratchFolder } from '../../scratch.js';
import { otherProcess } from '../other-process.js';
import { eventually, expectFailure, fed, history, line, lines, open } from '../sample-stores.js';

/** A store whose game `a` has some events, left by a process that has ended. */
async function storeWith(count: number) {
  const data = scratchFolder();
  const script = `await store.append('a', 0, Array.from({ length: ${count} }, (_, revision) => line('a', revision)));
    await store.close();`;
  await otherProcess({ data }, script).ended;
  return { data, file: join(data, 'events.db') };
}

async function alter(file: string, script: string) {
  const database = await openDatabase(file, { durability: 'relaxed' });
  database.exec(script);
  database.close();
}

test('a process killed under load loses nothing that it acknowledged, and leaves no half append', async () => {
  const data = scratchFolder();
  for (const [round, killAfter] of fc.sample(fc.integer({ min: 1, max: 400 }), rounds(3)).entries()) {
    const games = [0, 1, 2, 3].map(index => `game-${round}-${index}`);
    const { child, said, ended } = otherProcess(
      { data },
      `${JSON.stringify(games)}.forEach(async game => {
         for (let revision = 0; ; revision += 3) {
           await store.append(game, revision, [0, 1, 2].map(index => line(game, revision + index)));
           say([game, revision + 3]);
         }
       });`,
    );
    await eventually(() => expect(said().length).toBeGreaterThan(killAfter));
    child.kill('SIGKILL');
    const acknowledged = new Map<string, number>((await ended).said);
    const store = await open({ data });
    for (const game of games) {
      const stored = await history(store, game);
      expect(stored.length).toBeGreaterThanOrEqual(acknowledged.get(game) ?? 0);
      expect(stored).toEqual(lines(game, 0, 3 * Math.ceil(stored.length / 3)));
    }
    await store.close();
  }
});

test('of appends that share a commit, the one that fails stores nothing and the others succeed', async () => {
  const { data, file } = await storeWith(1);
  await alter(
    file,
    `CREATE TRIGGER trap AFTER INSERT ON lines WHEN NEW.revision = 1 AND NEW.game = (SELECT number FROM games WHERE id = 'bad')
    BEGIN SELECT RAISE(FAIL, 'trapped'); END`,
  );
  const store = await open({ data });
  const [before, bad, after] = ['b', 'bad', 'c'].map(game => store.append(game, 0, lines(game, 0, 2)));
  await expectFailure(bad, 'store.failed', /trapped/);
  expect([await before, await after]).toEqual(['appended', 'appended']);
  expect(await fed(store)).toEqual([line('a', 0), ...lines('b', 0, 2), ...lines('c', 0, 2)]);
});

test('an append that has no room is refused whole, and those that fit go on', async () => {
  const { data } = await storeWith(1);
  const script = `
    const large = [line('b', 0), line('b', 1, 'x'.repeat(400_000))];
    say(await Promise.all([attempt(store.append('b', 0, large)), store.append('a', 1, [line('a', 1)])]));
    say(await store.append('a', 2, [line('a', 2)]));`;
  const { said } = await otherProcess({ data }, script, { fileSizeLimitKb: 200 }).ended;
  expect(said).toEqual([['store.full', 'appended'], 'appended']);
  expect(await fed(await open({ data }))).toEqual(lines('a', 0, 3));
});

test('a store is still read when there is no room even to open it for writing', async () => {
  const { data } = await storeWith(1);
  const script = `
    for await (const page of store.read('a', 0)) say(page);
    say(await attempt(store.append('a', 1, [line('a', 1)])));`;
  const { said, errors } = await otherProcess({ data }, script, { fileSizeLimitKb: 0 }).ended;
  expect({ said, errors }).toEqual({ said: [[line('a', 0)], 'store.full'], errors: '' });
});

test('a durable file asks macOS to flush the drive', async () => {
  const database = await openDatabase(join(scratchFolder(), 'any.db'), { durability: 'full' });
  onTestFinished(() => database.close());
  expect(database.get('PRAGMA fullfsync')).toEqual({ fullfsync: 1 });
});

test('a full database works again once there is room', async () => {
  const database = await openDatabase(join(scratchFolder(), 'any.db'), { durability: 'relaxed' });
  onTestFinished(() => database.close());
  database.exec('CREATE TABLE notes (text); PRAGMA max_page_count = 4');
  const add = (to: Database) => to.write(() => to.insert('INSERT INTO notes VALUES (?)', 'x'.repeat(50_000)));
  await expectFailure(add(database), 'store.full');
  database.exec('PRAGMA max_page_count = 1000');
  expect(await add(database)).toBe(1);
});

test.skipIf(process.platform === 'win32')('a read-only folder reads, refuses to write, and recovers', async () => {
  const { data, file } = await storeWith(1);
  const before = readdirSync(data);
  chmodSync(file, 0o444);
  chmodSync(data, 0o555);
  const { child, said, ended } = otherProcess(
    { data },
    // Permissions do not bind root.
    `if (process.getuid() === 0) process.setuid('nobody');
     for await (const page of store.read('a', 0)) say(page);
     say(await attempt(store.append('a', 1, [line('a', 1)])));
     say(await attempt((await openStore({ data: ${JSON.stringify(join(data, 'inner'))} })).swapMetadata('x', undefined, 'y')));
     for await (const _ of process.stdin);
     say(await attempt(store.append('a', 1, [line('a', 1)])));`,
  );
  await eventually(() => expect(said()).toEqual([[line('a', 0)], 'store.read-only', 'store.read-only']));
  expect(readdirSync(data)).toEqual(before);
  chmodSync(file, 0o666);
  chmodSync(data, 0o777);
  child.stdin.end();
  expect((await ended).said.at(-1)).toBe('appended');
});

test('a lock that is never given up stops no read, and fails appends until it is', async () => {
  const { data, file } = await storeWith(1);
  const holder = await openDatabase(file, { durability: 'relaxed' });
  holder.exec('BEGIN IMMEDIATE');
  const store = await open({ data });
  const append = store.append('a', 1, [line('a', 1)]);
  expect(await history(store, 'a')).toEqual([line('a', 0)]);
  let passed = performance.now();
  const hurried = vi.spyOn(performance, 'now').mockImplementation(() => (passed += 100));
  await expectFailure(append, 'store.unreachable', /keeps it locked/).finally(() => hurried.mockRestore());
  holder.exec('ROLLBACK');
  holder.close();
  expect(await store.append('a', 1, [line('a', 1)])).toBe('appended');
});

const rewrite = (change: (bytes: Buffer) => Buffer | string) => (file: string) =>
  writeFile(file, change(readFileSync(file)));

test.each([
  ['text', 'store.damaged', rewrite(() => 'Dear diary, '.repeat(500))],
  ['one byte', 'store.damaged', rewrite(() => 'x')],
  ['cut short', 'store.damaged', rewrite(bytes => bytes.subarray(0, bytes.length / 2))],
  ['garbled after its first page', 'store.damaged', rewrite(bytes => bytes.fill(0x5a, 4096))],
  ['missing its table', 'store.damaged', (file: string) => alter(file, 'DROP TABLE lines')],
  [
    "another program's database",
    'store.damaged',
    (file: string) => alter(file, 'PRAGMA application_id = 0; PRAGMA user_version = 0; PRAGMA journal_mode = DELETE'),
  ],
  ['of a newer format', 'store.newer-format', (file: string) => alter(file, 'PRAGMA user_version = 2')],
])('a file that is %s gives %s and is left as it was', async (_, code, spoil) => {
  const { data, file } = await storeWith(1000);
  await spoil(file);
  const spoilt = readFileSync(file);
  const store = await open({ data });
  await expectFailure(history(store, 'a'), code, /events\.db/);
  await expectFailure(store.append('b', 0, [line('b', 0)]), code);
  await store.close();
  expect(readFileSync(file).equals(spoilt)).toBe(true);
});

test('damage in the middle of a game is not taken for its end', async () => {
  const { data, file } = await storeWith(1000);
  await rewrite(bytes => bytes.fill(0, 4096 * 12, 4096 * 14))(file);
  await expectFailure(history(await open({ data }), 'a'), 'store.damaged');
});

test('a data folder that is a file is named as the cause', async () => {
  const { file } = await storeWith(1);
  await expectFailure(
    (await open({ data: file })).swapMetadata('x', undefined, 'y'),
    'store.failed',
    /a file stands where/,
  );
});
