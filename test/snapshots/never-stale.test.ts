import { cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test, vi } from 'vitest';
import type { BowlingView, Scorebook } from '../../src/index.js';
import { editMark } from '../../src/store/event-store.js';
import { SnapshotFolder } from '../../src/store/snapshot-folder.js';
import { garble } from '../backup/stores.js';
import { darts, dartsWith } from '../games/darts.js';
import { sheetOf, signed } from '../league/secretary.js';
import { scratchFolder } from '../scratch.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { sql } from '../store/throwaway-postgres.js';
import { often, openShelf, type Shelf } from './shelf.js';

const commandId = 'the same game in every store';

async function roll(book: Scorebook, game: string, pins: number, balls: number) {
  for (let ball = 0; ball < balls; ball++) await book.send(game, { type: 'RollBall', pins });
}

const week = (book: Scorebook, number: number, score: number) =>
  book.import(sheetOf(`${number},Owls,Larks,Ann,${score},150,160`, `${number},Larks,Owls,Di,140,141,14${number}`), {
    league: 'L',
  });

/** A game of 16 balls and a league of one week. Their ids are the same whatever the pins. */
function fill(shelf: Shelf, pins: number) {
  return shelf.fresh(async book => {
    const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] }, { commandId });
    await roll(book, game, pins, 16);
    await book.leagues.start({ name: 'L' });
    await week(book, 1, 100 + pins);
    return game;
  });
}

const scoreOf = async (book: Scorebook, game: string) => ((await book.view(game)) as BowlingView).bowlers[0]?.score;

/** The game's score, and Ann's pins by the latest sheet and by that of week 1. */
const figures = (game: string) => async (book: Scorebook) => {
  const tables = [await book.league('L'), await book.league('L', { week: 1 })];
  return [await scoreOf(book, game), ...tables.map(({ bowlers }) => bowlers.find(it => it.name === 'Ann')?.pins)];
};

async function filled(url?: string) {
  const shelf = await openShelf(url);
  return { shelf, game: await fill(shelf, 1) };
}

function inFile(data = scratchFolder()) {
  return openShelf(`sqlite:${join(data, 'events.db')}`, data);
}

test('a new process reads neither a long game from its start nor the games of a league', async () => {
  const { shelf, game } = await filled();
  expect(await shelf.fresh(figures(game))).toEqual([16, 411, 411]);
  await shelf.fresh(book => roll(book, game, 1, 1));
  expect([...shelf.replayed]).toEqual([]);
  expect(await shelf.fresh(figures(game))).toEqual([17, 411, 411]);
  expect([...shelf.replayed]).toEqual([]);
});

describe('a snapshot is not used', () => {
  test('by another store in the same folder', async () => {
    const { shelf, game } = await filled();
    const other = await openShelf();
    await fill(other, 2);
    cpSync(shelf.folder, other.folder, { recursive: true });
    expect(await other.fresh(figures(game))).toEqual([32, 412, 412]);
  });

  test.each([0, 1, 8])('by an older copy of the store, which has since had %i other balls', async balls => {
    const [live, copy] = [await inFile(), scratchFolder()];
    const { game } = await live.fresh(book => book.create({ type: 'StartBowling', bowlers: ['A', 'B'] }));
    await fill(live, 1);
    await live.fresh(book => roll(book, game, 1, 8));
    await live.store.close();
    cpSync(live.data, copy, { recursive: true });

    async function goOn(book: Scorebook, pins: number, count: number) {
      await roll(book, game, pins, count);
      const [first] = (await book.leagues.bowler('L', 'Ann')).nights[0]!.lines;
      const correction = { type: 'RecordTotal', bowler: 'Ann', total: 200 + pins, ...signed } as const;
      if (count > 0) await book.leagues.correct('L', first!.game, correction);
    }
    const later = await inFile(live.data);
    await later.fresh(book => goOn(book, 4, 8));
    const restored = await inFile(copy);
    await restored.plain(book => goOn(book, 3, balls));
    cpSync(later.folder, restored.folder, { recursive: true });
    expect(await restored.fresh(figures(game))).toEqual(await restored.plain(figures(game)));
  });

  test('by another build', async () => {
    const { shelf, game } = await filled();
    await shelf.fresh(figures(game), { snapshots: { ...often, build: 'next' } });
    expect([...shelf.replayed]).toEqual(
      expect.arrayContaining([game, ...(await shelf.plain(it => it.leagues.games('L')))]),
    );
  });

  test('by a game of your own, whose rules may have changed', async () => {
    const shelf = await openShelf();
    const snapshots = { ...often, spacing: 1 };
    const game = await shelf.fresh(
      async book => {
        const { game: id } = await book.create({ type: 'StartDarts', player: 'Ann' } as never);
        await book.send(id, { type: 'ThrowDart', points: 20 } as never);
        return id;
      },
      { games: [darts], snapshots },
    );
    const doubled = dartsWith({ evolve: state => ({ player: 'Ann', throws: [...state.throws, 7] }) });
    const { scores } = await shelf.fresh(book => book.receipt(game), { games: [doubled as never], snapshots });
    expect([scores, shelf.files()]).toEqual([{ Ann: 14 }, []]);
  });

  test.each([
    ['is empty', () => Buffer.alloc(0)],
    ['is cut in the middle', (file: Buffer) => file.subarray(0, file.length >> 1)],
    ['lacks its end', (file: Buffer) => file.subarray(0, -8)],
    ['has a wrong byte', (file: Buffer) => file.with(-20, file.at(-20)! ^ 1)],
    ['has zeros for its second half', (file: Buffer) => file.fill(0, file.length >> 1)],
  ])('if its file %s', async (_, damage) => {
    const { shelf, game } = await filled();
    for (const path of shelf.files().map(file => join(shelf.folder, file)))
      writeFileSync(path, damage(readFileSync(path)));
    expect(await shelf.fresh(figures(game))).toEqual([16, 411, 411]);
    expect(shelf.replayed.size).toBe(8);
  });

  test('once a line has been changed by hand, so that the game or the league is refused as ever', async () => {
    const shelf = await inFile();
    const game = await fill(shelf, 1);
    const [counted] = await shelf.plain(book => book.leagues.games('L'));
    garble(shelf.data, game, 5, `replace(line, '"pins":1', '"pins":9')`);
    garble(shelf.data, counted!, 1, 'NULL');
    await expect(shelf.fresh(book => book.view(game))).rejects.toMatchObject({ code: 'history.damaged' });
    expect(await shelf.fresh(book => book.league('L'))).toEqual(await shelf.plain(book => book.league('L')));
  });

  async function withoutTriggers() {
    const earlier = await inFile();
    const game = await fill(earlier, 1);
    const database = new DatabaseSync(join(earlier.data, 'events.db'));
    for (const { name } of database.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'").all())
      database.exec(`DROP TRIGGER ${String(name)}`);
    database.close();
    return { data: earlier.data, game };
  }

  test('nor in a file that had no triggers, once a process that first read it has written to it', async () => {
    const { data, game } = await withoutTriggers();
    const shelf = await inFile(data);
    await shelf.fresh(book => roll(book, game, 1, 1));
    await shelf.fresh(book => book.view(game));
    garble(shelf.data, game, 5, `replace(line, '"pins":1', '"pins":9')`);
    await expect(shelf.fresh(book => book.view(game))).rejects.toMatchObject({ code: 'history.damaged' });
  });

  test('nor after an edit that was made before the file got its triggers', async () => {
    const { data, game } = await withoutTriggers();
    garble(data, game, 5, `replace(line, '"pins":1', '"pins":9')`);
    const shelf = await inFile(data);
    await shelf.fresh(book => book.create({ type: 'StartBowling', bowlers: ['A'] }));
    await expect(shelf.fresh(book => book.view(game))).rejects.toMatchObject({ code: 'history.damaged' });
  });
});

test('a process that is asked for a sheet again and again reads the events of other games only at first', async () => {
  const { shelf, game } = await filled();
  const feed = vi.spyOn(shelf.store, 'feed');
  await shelf.fresh(async book => {
    await roll(book, game, 1, 2);
    const sheet = await book.league('L');
    expect(await book.league('L')).toEqual(sheet);
    const end = await shelf.store.endCursor();
    feed.mockClear();
    expect(await book.league('L')).toEqual(sheet);
    expect(feed.mock.calls).toEqual([[end]]);
  });
});

describeWithPostgres('snapshots of a PostgreSQL store', cluster => {
  test('are used until a line is changed by hand', async () => {
    const url = await cluster().newDatabase();
    const { shelf, game } = await filled(url);
    expect([await shelf.fresh(figures(game)), shelf.replayed.size]).toEqual([[16, 411, 411], 0]);
    await sql(url, `UPDATE scorebook.events SET line = replace(line, '"total":101', '"total":300')`);
    await expect(shelf.fresh(book => book.league('L'))).rejects.toMatchObject({ code: 'history.damaged' });
  });

  test('also in a database that had no trigger', async () => {
    const url = await cluster().newDatabase();
    const earlier = await filled(url);
    await sql(url, 'DROP FUNCTION scorebook.note_edit CASCADE');
    const shelf = await openShelf(url, earlier.shelf.data);
    // It may have been edited meanwhile, so its first snapshots are not used.
    for (const replayed of [8, 0])
      expect([await shelf.fresh(figures(earlier.game)), shelf.replayed.size]).toEqual([[16, 411, 411], replayed]);
    await sql(url, `UPDATE scorebook.events SET line = replace(line, '"total":101', '"total":300')`);
    await expect(shelf.fresh(book => book.league('L'))).rejects.toMatchObject({ code: 'history.damaged' });
  });
});

describe('audits and receipts', () => {
  test('find a changed line that the store does not tell of, and that a view passes over', async () => {
    const shelf = await inFile();
    const game = await fill(shelf, 1);
    garble(shelf.data, game, 5, `replace(line, '"pins":1', '"pins":9')`);
    await shelf.store.swapMetadata(editMark, await shelf.store.getMetadata(editMark), undefined);
    await shelf.fresh(async book => {
      expect(await scoreOf(book, game)).toBe(16);
      await roll(book, game, 1, 1);
      await expect(book.receipt(game)).rejects.toMatchObject({ code: 'history.damaged' });
      expect((await book.audit(game)).games[0]?.findings).toMatchObject([{ check: 'integrity', revision: 5 }]);
      await book.rebuild();
    });
    await expect(shelf.fresh(book => book.view(game))).rejects.toMatchObject({ code: 'history.damaged' });
  });

  test('are true though the snapshots lie', async () => {
    const { shelf, game } = await filled();
    await shelf.fresh(figures(game));
    const proofs = async (book: Scorebook) => [
      await book.receipt(game),
      await book.audit(game),
      await book.leagues.receipt('L'),
      await book.leagues.audit('L'),
    ];
    const truth = await shelf.plain(proofs);

    // Every ball is made a 2, and the league's stream loses its games.
    const folder = new SnapshotFolder(shelf.folder, shelf.store, often);
    for (const file of shelf.files().filter(name => /\.(write|read)$/.test(name))) {
      const saved = (await folder.read(file))!;
      const parts: unknown[] = [];
      while (saved.left > 0) parts.push(structuredClone(await saved.next()));
      if (file.startsWith('league-')) parts[2] = new Map();
      else parts[1] = JSON.parse(JSON.stringify(parts[1]).replaceAll('"pins":1', '"pins":2'));
      folder.write(file, parts);
    }
    await folder.close();

    await shelf.fresh(async book => {
      await expect(book.send(game, { type: 'RollBall', pins: 11 })).rejects.toBeDefined();
      expect(await scoreOf(book, game)).toBeGreaterThan(16);
      expect(await book.leagues.games('L')).toEqual([]);
      expect(await proofs(book)).toEqual(truth);
    });
  });
});

describe('the folder', () => {
  test('is not made for short games and small leagues', async () => {
    const shelf = await openShelf();
    const snapshots = { build: 'this' };
    const { game } = await shelf.fresh(book => book.create({ type: 'StartBowling', bowlers: ['A'] }), { snapshots });
    await shelf.fresh(book => book.leagues.start({ name: 'L' }).then(() => week(book, 1, 100)), { snapshots });
    await shelf.fresh(book => roll(book, game, 1, 20).then(() => figures(game)(book)), { snapshots });
    expect(existsSync(shelf.folder)).toBe(false);
  });

  test('is not made where there is no data folder, and is not missed where it cannot be written', async () => {
    const { shelf, game } = await filled();
    const data = join(scratchFolder(), 'missing');
    expect([await shelf.fresh(figures(game), { data }), existsSync(data)]).toEqual([[16, 411, 411], false]);
    rmSync(shelf.folder, { recursive: true });
    writeFileSync(shelf.folder, 'a file in its place');
    expect(await shelf.fresh(figures(game))).toEqual([16, 411, 411]);
  });

  test("is its owner's alone, and a rebuild throws it away", async () => {
    const { shelf } = await filled();
    const paths = [shelf.folder, ...shelf.files().map(file => join(shelf.folder, file))];
    if (process.platform !== 'win32') expect(paths.map(path => statSync(path).mode & 0o77)).toEqual([0, 0, 0, 0, 0]);
    await shelf.fresh(book => book.rebuild(), { snapshots: { build: 'this' } });
    expect(shelf.files()).toEqual([]);
  });

  test('takes several writers at once', async () => {
    const { shelf, game } = await filled();
    rmSync(shelf.folder, { recursive: true });
    await Promise.all(
      [2, 3].map(number => shelf.fresh(book => roll(book, game, 1, 2).then(() => week(book, number, 99)))),
    );
    expect(await shelf.fresh(figures(game))).toEqual([20, 411 + 409 * 2, 411]);
    expect(shelf.files().filter(file => file.endsWith('.new'))).toEqual([]);
  });

  test('does not outgrow its limit', async () => {
    const shelf = await openShelf();
    const folder = new SnapshotFolder(shelf.folder, shelf.store, { ...often, mostBytes: 2 ** 20 });
    for (let count = 0; count < 10; count++) folder.write(`game-${count}`, ['x'.repeat(300_000)]);
    await folder.close();
    expect(shelf.files()).toHaveLength(3);
  });

  test('holds up no command, however long a write takes', async () => {
    const shelf = await openShelf();
    let release = (): void => {};
    const held = new Promise<void>(resolve => (release = resolve));
    const getMetadata = shelf.store.getMetadata.bind(shelf.store);
    shelf.store.getMetadata = name => (name === editMark ? held.then(() => getMetadata(name)) : getMetadata(name));
    await shelf.fresh(async book => {
      await roll(book, (await book.create({ type: 'StartBowling', bowlers: ['A'] })).game, 1, 20);
      expect(shelf.files()).toEqual([]);
      release();
    });
    expect(shelf.files()).toHaveLength(1);
  });
});
