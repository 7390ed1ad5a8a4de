import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { ScorebookError } from '../../src/index.js';
import { bowl, exportOf, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { rounds } from '../effort.js';
import { scratchFolder } from '../scratch.js';
import { eventually, expectFailure } from '../store/sample-stores.js';
import { garble, newFile, openPlace } from './stores.js';

/** Three games and a backup of them, with a subscription that has handled the first. */
async function backedUp() {
  const place = await openPlace();
  const { book } = place;
  const games = [await bowl(book, 1, 2)];
  const subscription = book.subscribe('count', () => {});
  await eventually(async () => expect(await book.subscriptions()).toHaveLength(1));
  await subscription.stop();
  await book.resetSubscription('count', { after: 'now' });
  games.push(await bowl(book, 3, 4), await bowl(book, 5, 4));
  const file = newFile();
  await book.backup(file);
  return { ...place, games, file, text: readFileSync(file, 'utf8') };
}

test('only its owner may read a backup, even one that replaces a public file, and nothing is left beside it', async () => {
  const { book } = await backedUp();
  const file = newFile();
  writeFileSync(file, '', { mode: 0o644 });
  expect(await book.backup(file)).toMatchObject({ ok: true, file, games: 3, leagues: 0, events: 9, damaged: [] });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(dirname(file))).toEqual(['club.backup']);
});

test('a backup that fails leaves the last good one', async () => {
  const { book, store, file, text } = await backedUp();
  const feed = store.feed.bind(store);
  vi.spyOn(store, 'feed').mockImplementation(async function* (cursor) {
    if (cursor === undefined) throw new ScorebookError('store.unreachable', 'The store is gone.');
    yield* feed(cursor);
  });
  await expectFailure(book.backup(file), 'store.unreachable');
  expect([readFileSync(file, 'utf8'), readdirSync(dirname(file))]).toEqual([text, ['club.backup']]);
});

test("a backup replaces neither another store's nor the store's own files", async () => {
  const { book, data, file, text } = await backedUp();
  const smaller = await openBook();
  await bowl(smaller);
  await expectFailure(smaller.backup(file), 'backup.would-lose', /that this store lacks/);
  for (let games = 0; games < 10; games++) await bowl(smaller);
  await expectFailure(smaller.backup(file), 'backup.would-lose', /that this store lacks/);
  expect(readFileSync(file, 'utf8')).toBe(text);
  for (const name of ['events.db', 'secret', '.', 'no/folder'])
    await expectFailure(book.backup(join(data, name)), 'file.unwritable');
});

test.each(['backup club.backup', 'export --all', 'audit --all'])('%s says that there is no store', async call => {
  const { scorebook, data } = openTerminal();
  const err = expect.stringContaining(`There is no store in ${data}.`);
  expect(await scorebook(...call.split(' '))).toEqual({ code: 1, out: '', err });
});

test('a backup that is cut after any line stores nothing, and is no history to audit or import', async () => {
  const { text } = await backedUp();
  const { scorebook, file, data } = openTerminal();
  const lines = text.trimEnd().split('\n');
  for (let kept = 1; kept < lines.length; kept++) {
    const cut = file('cut.backup', `${lines.slice(0, kept).join('\n')}\n`);
    expect(await scorebook('restore', cut)).toMatchObject({ code: 1, err: expect.stringContaining('is cut short') });
  }
  for (const call of ['audit', 'import'])
    expect(await scorebook(call, file('whole.backup', text))).toMatchObject({
      code: 2,
      err: expect.stringContaining('It seems to be a backup'),
    });
  expect(existsSync(data)).toBe(false);
});

test('whichever byte is garbled, a restore stores nothing, or else all but the one game that it names', async () => {
  const { book, games, text } = await backedUp();
  const [file, key] = [newFile(), await book.publicKey()];
  const change = fc.tuple(fc.noBias(fc.nat(text.length - 1)), fc.nat(7));
  await fc.assert(
    fc.asyncProperty(change, async ([at, bit]) => {
      writeFileSync(
        file,
        Buffer.from(text).map((byte, index) => (index === at ? byte ^ (1 << bit) : byte)),
      );
      const other = await openBook();
      const report = await other.restore(file).catch((error: ScorebookError) => error);
      if (report instanceof ScorebookError) {
        expect([report.code.split('.')[0], await exportOf(other)]).toEqual(['backup', '']);
        return;
      }
      const sound = games.filter(game => report.damaged.every(each => each.game !== game)).sort();
      // A garbled line feed joins two lines.
      expect(sound.length).toBeGreaterThanOrEqual(text[at] === '\n' ? 1 : 2);
      expect(await exportOf(other)).toBe((await Promise.all(sound.map(game => book.export(game)))).join(''));
      expect(await other.publicKey()).toBe(key);
    }),
    { numRuns: rounds(30) },
  );
});

test.each([
  ['a lost last ball', (line: string) => (line.includes('"revision":2') ? '' : line), 2],
  ['an edited ball', (line: string) => line.replaceAll('"pins":3', '"pins":9'), 1],
  ['every event lost', (line: string) => (line.startsWith('{"at"') ? '' : line), 0],
  ['a lost line of the manifest', (line: string) => (line.startsWith('{"stream"') ? '' : line), 3],
])('a game with %s in the file is named, and the others are restored', async (_, change, revision) => {
  const { games, text } = await backedUp();
  const { scorebook, file, json } = openTerminal();
  const lines = text.split('\n').map(line => (line.includes(games[1]) ? change(line) : line));
  const { code, out } = await scorebook('restore', file('garbled.backup', lines.join('\r\n')));
  expect(code).toBe(1);
  expect(out).toContain(`Game ${games[1]} is damaged at revision ${revision}, and was left out.`);
  expect((await json('list')).map(({ game }) => game).sort()).toEqual([games[0], games[2]].sort());
});

test('a changed secret, a later format and a plain history are refused', async () => {
  const { book, text, file } = await backedUp();
  const refuses = async (content: string, code: string, words: RegExp) => {
    writeFileSync(file, content);
    await expectFailure((await openBook()).restore(file), code, words);
  };
  await refuses(text.replace('"secret":"', '"secret":"x'), 'backup.garbled', /secret, grants or checkpoints/);
  await refuses(text + text, 'backup.garbled', /goes on after its manifest/);
  await refuses(text.replace('"version":1', '"version":2'), 'backup.too-new', /format 2/);
  await refuses(await exportOf(book), 'backup.unreadable', /"scorebook import" takes/);
  await refuses('', 'backup.unreadable', /It is empty/);
});

test.each([
  ['cut', undefined],
  ['edited', `replace(line, '"pins":3', '"pins":9')`],
  ['removed', 'NULL'],
])('a line that is %s in the store costs one game, and never the last good backup', async (_, sql) => {
  const { data, games, file, text } = await backedUp();
  garble(data, games[1], 1, sql);
  const { scorebook, file: save, folder } = openTerminal();
  const named = expect.stringContaining(`Game ${games[1]} is damaged at revision 1, and was left out.`);

  expect(await scorebook('backup', file, '--data', data)).toMatchObject({ code: 1, out: named });
  expect(readFileSync(file, 'utf8')).toBe(text);
  expect(await scorebook('restore', `${file}.incomplete`)).toMatchObject({ code: 1, out: named });

  const exported = await scorebook('export', '--all', '--data', data);
  expect(exported).toMatchObject({ code: 1, out: (await scorebook('export', '--all')).out, err: named });
  const imported = await scorebook('import', save('all.jsonl', exported.out), '--data', join(folder, 'other'));
  expect(imported).toMatchObject({ code: 0, out: expect.stringContaining('2 added') });
});

test('a restore that is interrupted at any write gives out no key, and can be run again', async () => {
  const { book, file } = await backedUp();
  for (let writes = 0, isDone = false; !isDone; writes++) {
    const target = await openPlace(':memory:');
    let left = writes;
    for (const method of ['append', 'swapMetadata'] as const) {
      const write = target.store[method].bind(target.store) as (...given: unknown[]) => Promise<never>;
      vi.spyOn(target.store, method).mockImplementation((...given: unknown[]) =>
        left-- > 0 ? write(...given) : Promise.reject(new ScorebookError('store.full', 'The disk is full.')),
      );
    }
    isDone = await target.book.restore(file).then(
      () => true,
      () => false,
    );
    left = Infinity;
    if (!isDone && writes > 0) await expectFailure(target.book.publicKey(), 'restore.unfinished');
    if (!isDone) await target.book.restore(file);
    expect(await exportOf(target.book)).toBe(await exportOf(book));
    expect(await target.book.subscriptions()).toMatchObject([{ name: 'count', behind: 6 }]);
    expect(await target.book.publicKey()).toBe(await book.publicKey());
  }
});

test('the terminal neither reads nor writes a store that is half restored', async () => {
  const { book, store, data } = await openPlace();
  await bowl(book);
  await store.swapMetadata('restoring', undefined, 'a checksum');
  const { scorebook } = openTerminal();
  for (const words of ['audit --all', 'export --all', 'list', 'league start Duos']) {
    const result = await scorebook(...words.split(' '), '--data', data);
    expect(result).toMatchObject({ code: 1, out: '', err: expect.stringContaining('only a part of a backup') });
  }
});

test('a restore changes no store that has games, and no secret', async () => {
  const { book, file } = await backedUp();
  await expectFailure(book.restore(file), 'restore.not-empty');
  const secret = 'another secret of more than thirty-two characters';
  const data = scratchFolder();
  await expectFailure((await openBook({ data, secret })).restore(file), 'secret.mismatch', /Unset SCOREBOOK_SECRET/);
  writeFileSync(join(data, 'secret'), secret);
  await expectFailure((await openBook({ data })).restore(file), 'secret.mismatch', /new data folder/);
  expect(readdirSync(data)).toEqual(['secret']);
});

test('a dry run stores nothing', async () => {
  const { file } = await backedUp();
  const { scorebook, data } = openTerminal();
  const out = expect.stringContaining('3 games and 0 leagues would be restored');
  expect(await scorebook('restore', file, '--dry-run')).toMatchObject({ code: 0, out });
  expect(existsSync(data)).toBe(false);
});

test('the log that a killed server left behind does not reach the restored store', async () => {
  const { book, data, file } = await backedUp();
  const before = await exportOf(book);
  await bowl(book, 9);
  const target = openTerminal();
  mkdirSync(target.data);
  for (const name of ['events.db-wal', 'events.db-shm', 'secret'])
    copyFileSync(join(data, name), join(target.data, name));
  expect(statSync(join(target.data, 'events.db-wal')).size).toBeGreaterThan(0);

  expect((await target.scorebook('restore', file)).code).toBe(0);
  expect((await target.scorebook('export', '--all')).out).toBe(before);
  expect((await target.scorebook('audit', '--all')).code).toBe(0);
});
