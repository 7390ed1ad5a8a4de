import { existsSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openScorebook } from '../../src/index.js';
import { containerOf } from '../../src/library/scorebook.js';
import * as operations from '../../src/operations/index.js';
import { defineProjection } from '../../src/rules.js';
import { Forms } from '../../src/runtime/forms.js';
import { localCall } from '../../src/runtime/job.js';
import { bearsOn } from '../../src/runtime/reads.js';
import { openDatabase } from '../../src/store/sqlite/database.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { darts, throwDarts } from '../games/darts.js';
import { scratchFolder } from '../scratch.js';
import { ask, roll, serveInProcess } from '../server/serving.js';
import { pins } from './pins.js';

const signed = { by: 'Desk', reason: 'A slip' };
const open = (...projections) => openBook({ store: ':memory:', projections });
const table = async (book, name = 'pins', options = {}) =>
  Object.fromEntries((await book.projection(name, options)).map(({ key, value }) => [key, value]));

async function scored(book, name: string, total: number, more = {}) {
  const { game } = await book.create({ type: 'StartBowling', bowlers: [name], ...more });
  await book.send(game, { type: 'RecordTotal', bowler: name, total });
  return game;
}

/** The same projection, which notes each game that it is shown. */
function noting(projection, changes = {}) {
  const shown: string[] = [];
  const rows = (view, state) => (shown.push(view.game), projection.rows(view, state));
  return [{ ...projection, rows, ...changes }, shown] as const;
}

/** A clock that moves a minute each time that it is told to, and gives the time that it left. */
function steppingClock() {
  let now = Date.parse('2026-10-01T19:00:00Z');
  const step = () => new Date((now += 60_000) - 60_000).toISOString();
  return { clock: { now: () => now, setTimeout: () => 0, clearTimeout() {} }, step };
}

test('a table follows corrections, undo, renames, voids and hiding, and can be read as it was after each', async () => {
  const { clock, step } = steppingClock();
  const book = await openBook({ store: ':memory:', clock, projections: [pins] });
  await bowl(book, 1);
  const game = await bowl(book, 7, 2);
  const seen: [string, object][] = [];
  for (const [command, expected] of [
    [roll(4), { A: 14 }],
    [{ type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [], ...signed }, { A: 10 }],
    [{ type: 'CorrectFrame', bowler: 'A', frame: 1, balls: [3, 3], ...signed }, { A: 7 }],
    [
      { type: 'AmendGame', bowler: 'A', name: 'Bo', ...signed },
      { A: 1, Bo: 6 },
    ],
    [{ type: 'AbandonGame', reason: 'Void' }, { A: 1 }],
    [
      { type: 'ReinstateGame', ...signed },
      { A: 1, Bo: 6 },
    ],
  ] as const) {
    await book.send(game, command);
    expect(await table(book)).toEqual(expected);
    seen.push([step(), expected]);
  }
  await scored(book, 'Cy', 100);
  for (const [asOf, expected] of seen) expect(await table(book, 'pins', { asOf })).toEqual(expected);
  expect(await table(book, 'pins', { asOf: '2026-01-01T00:00:00Z' })).toEqual({});

  await book.hide(game, { reason: 'Rude' });
  expect([await table(book), await table(book, 'pins', { asOf: seen[0][0] })]).toEqual([{ A: 1, Cy: 100 }, { A: 1 }]);
  await book.unhide(game);
  expect(await table(book)).toEqual({ A: 1, Bo: 6, Cy: 100 });
});

test('the past replays only the games that have changed since, and totals only their keys', async () => {
  const { clock, step } = steppingClock();
  const total = vi.fn(pins.total);
  const [projection, shown] = noting(pins, { total });
  const book = await openBook({ store: ':memory:', clock, projections: [projection] });
  await scored(book, 'Bo', 100);
  const changed = await bowl(book, 3);
  const asOf = step();
  await book.send(changed, roll(4));
  await scored(book, 'Cy', 90);
  await table(book);
  [shown.length, total.mock.calls.length] = [0, 0];
  expect(await table(book, 'pins', { asOf })).toEqual({ A: 3, Bo: 100 });
  expect([shown, total.mock.calls]).toEqual([[changed], [[[3], 'A']]]);
});

test('a key with many rows keeps its values in order through changes to old and new games', async () => {
  const { clock, step } = steppingClock();
  const book = await openBook({ store: ':memory:', clock, projections: [{ ...pins, total: values => values }] });
  const [games, expected]: [string[], number[]] = [[], Array(70).fill(1)];
  for (const _ of expected) {
    games.push(await bowl(book, 1));
    step();
  }
  const [asOf, then] = [step(), [...expected]];
  for (const index of [69, 0, 35, 68]) {
    await table(book);
    await book.send(games[index], roll(5));
    expected[index] += 5;
    expect(await table(book)).toEqual({ A: expected });
  }
  expect(await table(book, 'pins', { asOf })).toEqual({ A: then });
  await book.send(games[3], { type: 'AbandonGame', reason: 'Void' });
  expect(await table(book)).toEqual({ A: expected.toSpliced(3, 1) });
});

test('a projection may change its view, its events and its state, and no other sees it', async () => {
  const careless = defineProjection({
    name: 'careless',
    version: 1,
    initial: [],
    evolve: (types, event) => (types.push(event.type), event.data.bowlers?.pop(), types),
    rows: (view, types) => [{ key: view.bowlers.pop().name, value: types.length }],
    total: values => values.sort((a, b) => a - b),
  });
  const book = await open(careless, pins);
  await bowl(book, 3, 4);
  await bowl(book, 5);
  expect([await table(book, 'careless'), await table(book)]).toEqual([{ A: [2, 3] }, { A: 12 }]);
});

describe('choosing and paging', () => {
  const rows = view => pins.rows(view).map(row => ({ ...row, labels: { league: view.league } }));
  async function served() {
    const server = await serveInProcess({}, { projections: [{ ...pins, labels: ['league'], rows }] });
    for (const [name, total, league] of [
      ['Cy', 1, 'Monday'],
      ['Al', 2, 'Friday'],
      ['Bo', 4],
      ['Al', 8, 'Monday'],
    ]) {
      await scored(server.book, name, total, { league });
    }
    return server;
  }

  test('gives the same through the library and the client', async () => {
    const { book, client } = await served();
    for (const [options, expected] of [
      [{}, 'Al 10,Bo 4,Cy 1'],
      [{ limit: 2 }, 'Al 10,Bo 4'],
      [{ after: 'B', limit: 1 }, 'Bo 4'],
      [{ after: 'Cy' }, ''],
      [{ descending: true, after: 'Cy' }, 'Bo 4,Al 10'],
      [{ where: { league: 'Monday' } }, 'Al 8,Cy 1'],
      [{ where: { league: ['Monday', 'Friday'], key: 'Al' } }, 'Al 10'],
      [{ where: { league: { from: 'F', to: 'G' } } }, 'Al 2'],
      [{ where: { league: { not: ['Monday'] } } }, 'Al 2,Bo 4'],
      [{ where: { league: { contains: ['day', 'M'] }, key: { contains: ['y'] } } }, 'Cy 1'],
      [{ where: { game: [] } }, ''],
    ] as const) {
      for (const each of [book, client]) {
        expect((await each.projection('pins', options)).map(({ key, value }) => `${key} ${String(value)}`).join()).toBe(
          expected,
        );
      }
    }
  });

  test('refuses an unknown name, label or condition', async () => {
    const { book, client, url } = await served();
    for (const reader of [book, client])
      await expect(reader.projection('pins', { where: { ['__proto__']: '4' } })).rejects.toThrow(
        'no label "__proto__"',
      );
    await expect(client.projection('pin')).rejects.toThrow('no projection "pin". The projections are pins.');
    await expect(client.projection('pins', { where: { lane: '4' } })).rejects.toThrow('takes key, game, league');
    await expect(client.projection('pins', { where: { league: 4 } })).rejects.toThrow('league must be text');
    expect((await ask(`${url}/api/projections/pin`)).status).toBe(404);
    expect((await ask(`${url}/api/projections/pins?where=Monday`)).status).toBe(400);
  });
});

describe('a data folder', () => {
  /** What one run of a program reads, and which games its projections are shown. */
  async function run(data: string, definitions: object[], more = {}) {
    const noted = definitions.map(each => noting(each));
    const progress: unknown[] = [];
    const onRebuild = each => progress.push(each);
    const book = await openScorebook({ data, projections: noted.map(([each]) => each), onRebuild, ...more });
    const tables = await Promise.all(definitions.map(({ name }) => table(book, name)));
    await book.close();
    return { tables, shown: noted.map(([, shown]) => shown.length), progress };
  }

  test('keeps the rows, and a new version builds that one alone', async () => {
    const data = scratchFolder();
    const writer = await openBook({ data });
    await bowl(writer, 3);
    await bowl(writer, 4);
    const other = { ...pins, name: 'other' };
    expect(await run(data, [pins, other])).toMatchObject({ shown: [2, 2] });
    expect(existsSync(join(data, 'read-models.db'))).toBe(false);

    await bowl(writer, 5);
    expect(await run(data, [pins, other])).toEqual({ tables: [{ A: 12 }, { A: 12 }], shown: [1, 1], progress: [] });
    const counting = { ...pins, version: 2, rows: () => [{ key: 'A', value: 1 }] };
    expect(await run(data, [counting, other])).toEqual({
      tables: [{ A: 3 }, { A: 12 }],
      shown: [3, 0],
      progress: [false, true].map(done => ({ name: 'pins', games: 3, done })),
    });
    // A program that still has the old version loses nothing.
    expect(await run(data, [pins])).toMatchObject({ tables: [{ A: 12 }], shown: [0] });
  });

  test('builds again a projection whose rows were edited, though its version was forgotten', async () => {
    const data = scratchFolder();
    const before = await openBook({ data, projections: [pins] });
    await bowl(before, 3);
    await table(before);
    const after = await openBook({ data, projections: [{ ...pins, rows: () => [{ key: 'B', value: 1 }] }] });
    expect([await table(after), await table(before)]).toEqual([{ B: 1 }, { A: 3 }]);
  });

  test('builds again a file whose values are garbled', async () => {
    const data = scratchFolder();
    await bowl(await openBook({ data }), 3);
    await run(data, [pins]);
    const name = readdirSync(data).find(each => /^read-models\.pins.*db$/.test(each));
    const database = await openDatabase(join(data, String(name)), { durability: 'relaxed' });
    database.run("UPDATE rows_0 SET value = '{'");
    database.close();
    expect(await run(data, [pins])).toMatchObject({ tables: [{ A: 3 }], shown: [1] });
  });

  test('builds again what counts a game whose definition has changed', async () => {
    const data = scratchFolder();
    const writer = await openBook({ data, games: [darts] });
    await throwDarts(writer, 20);
    await bowl(writer, 3);
    const shown = defineProjection({
      ...pins,
      name: 'shown',
      kind: darts,
      rows: view => [{ key: 'x', value: view.x }],
    });
    const [before, after] = [() => ({ x: 1 }), () => ({ x: 2 })].map(view => ({ games: [{ ...darts, view }] }));
    expect(await run(data, [shown, pins], before)).toMatchObject({ tables: [{ x: 1 }, { A: 3 }], shown: [1, 1] });
    expect(await run(data, [shown, pins], after)).toMatchObject({ tables: [{ x: 2 }, { A: 3 }], shown: [1, 0] });
    expect(await run(data, [pins])).toMatchObject({ tables: [{ A: 3 }], shown: [0] });
  });

  test('tries a failed game again in the next program, and loses files that nobody has used for a week', async () => {
    const data = scratchFolder();
    await bowl(await openBook({ data }), 3);
    for (const name of ['old', 'recent']) writeFileSync(join(data, `read-models.${name}.0.db`), '');
    utimesSync(join(data, 'read-models.old.0.db'), 0, 0);
    const [broken] = noting({ ...pins, rows: () => null });
    const book = await openBook({ data, projections: [broken] });
    await expect(book.projection('pins')).rejects.toMatchObject({ code: 'projection.failed' });
    await book.close();
    expect(await run(data, [pins])).toEqual({ tables: [{ A: 3 }], shown: [1], progress: [] });
    expect(readdirSync(data).filter(name => name.endsWith('.0.db'))).toEqual(['read-models.recent.0.db']);
  });
});

test('projections that are asked for in turn fold each game once', async () => {
  const view = vi.fn(() => ({}));
  const projections = ['one', 'two'].map(name => ({ ...pins, name, kind: 'darts', rows: () => [] }));
  const book = await openBook({ store: ':memory:', games: [{ ...darts, view }], projections });
  await throwDarts(book, 20);
  view.mockClear();
  for (const { name } of projections) await book.projection(name);
  expect(view).toHaveBeenCalledTimes(1);
});

describe('a projection that fails', () => {
  const onSeven = (rows: () => unknown) => ({ rows: view => (view.bowlers[0].score === 7 ? rows() : pins.rows(view)) });
  const loop = { self: {} };
  loop.self = loop;
  const fail = (thrown: unknown = new Error('Unlucky')) => {
    throw thrown;
  };

  test.each([
    [onSeven(fail), 'Unlucky.'],
    [onSeven(() => fail(Object.create(null))), 'null prototype'],
    [onSeven(() => fail({ lane: 4 })), '{ lane: 4 }.'],
    [onSeven(() => ({})), 'rows must return a list of { key, value }, not a value of type Object.'],
    [onSeven(async () => fail()), 'rows must be synchronous, but gave a promise.'],
    [{ initial: 0, evolve: (state, { data }) => (data.pins === 7 ? Promise.resolve(1) : state) }, 'synchronous'],
    [onSeven(() => [{ key: 'a', value: 1, labels: new Map([['lane', '4']]) }]), 'labels must be a plain object'],
    [onSeven(() => [{ key: 7, value: 1 }]), "a row's key must be text, not 7."],
    [onSeven(() => [{ key: 'a\0', value: 1 }]), 'must not hold a NUL'],
    [onSeven(() => [{ key: 'a' }]), 'must be plain JSON, but is undefined.'],
    [onSeven(() => [{ key: 'a', value: { rates: [0 / 0] } }]), 'but holds NaN at rates.0.'],
    [onSeven(() => [{ key: 'a', value: new Map() }]), 'but is a value of type Map.'],
    [onSeven(() => [{ key: 'a', value: loop }]), 'but holds a loop at self.self'],
    [onSeven(() => [{ key: 'a', value: 1, labels: { lane: '4' } }]), 'the label "lane" is not among'],
    [{ initial: 0, evolve: (state, { data }) => (data.pins === 7 ? fail() : state) }, 'at revision 1: Unlucky.'],
  ])('names its game, harms no other, and answers again once that is void: %#', async (changes, words) => {
    const book = await open({ ...pins, name: 'frail', ...changes }, pins);
    await bowl(book, 1);
    const game = await bowl(book, 7);
    const refusal = await book.projection('frail').catch(error => error);
    expect(refusal).toMatchObject({ code: 'projection.failed', message: expect.stringContaining(words) });
    expect(refusal.message).toContain(`The projection "frail" failed on game ${game}`);
    expect([await table(book), (await book.list()).length]).toEqual([{ A: 8 }, 2]);
    await book.send(game, { type: 'AbandonGame', reason: 'Void' });
    expect(await table(book, 'frail')).toEqual({ A: 1 });
  });

  test('is judged as of the time that is asked for', async () => {
    const { clock, step } = steppingClock();
    const book = await openBook({ store: ':memory:', clock, projections: [{ ...pins, ...onSeven(fail) }] });
    const game = await bowl(book, 3);
    const sound = step();
    await book.send(game, roll(4));
    expect(await table(book, 'pins', { asOf: sound })).toEqual({ A: 3 });
    const asOf = step();
    await book.send(game, roll(1));
    expect(await table(book)).toEqual({ A: 8 });
    await expect(book.projection('pins', { asOf })).rejects.toThrow('Unlucky');
  });

  test.each([
    [() => 0 / 0, 'the total must be plain JSON, but is NaN'],
    [async () => fail(), 'total must be synchronous'],
    [([first]) => Object.assign(first, { score: 0 }), 'read only'],
  ])('in its total names the key: %#', async (total, words) => {
    const book = await open({ ...pins, rows: () => [{ key: 'A', value: { score: 1 } }], total });
    await bowl(book);
    await expect(book.projection('pins')).rejects.toThrow(new RegExp(`total the key "A": .*${words}`));
  });

  test('on a damaged game says so, unless it has rows for one or the game is hidden', async () => {
    const lenient = { ...pins, name: 'lenient', unreadable: ({ game }) => [{ key: game, value: 0 }] };
    const tetris = { ...pins, name: 'tetris', kind: 'tetris' };
    const { book, store } = await openBookAndStore({ projections: [pins, lenient, tetris] });
    await bowl(book, 1);
    const game = await bowl(book, 2);
    await store.append(game, 2, ['{"revision":']);
    await expect(book.projection('pins')).rejects.toThrow(`cannot count game ${game}, which cannot be read`);
    expect([await table(book, 'lenient'), await table(book, 'tetris')]).toEqual([{ A: 1, [game]: 0 }, {}]);
    await book.hide(game, { reason: 'Damaged' });
    expect(await table(book)).toEqual({ A: 1 });
  });
});

test.each([
  [[{ ...pins, name: '../Pins' }], 'name must be lower-case letters'],
  [[pins, { ...pins }], '"pins" cannot be used: there is already a projection of that name'],
  [[{ ...pins, version: undefined }], 'version is missing'],
  [[{ ...pins, total: undefined }], 'total must be a function'],
  [[{ ...pins, kind: 'darts' }], 'no kind of game "darts" here, only bowling, tetris'],
  [[{ ...pins, labels: ['game'] }], 'cannot be a label'],
  [[{ ...pins, labels: ['constructor'] }], 'cannot be a label'],
  [[{ ...pins, evolve: state => state }], 'no initial state'],
  [[{ ...pins, row: [] }], 'has no field "row"'],
  [[null], 'projections[0]'],
  [pins, 'must be a list'],
])('a bad definition is refused: %#', async (projections, words) => {
  const refusal = { code: 'definition.invalid', message: expect.stringContaining(words) };
  await expect(openScorebook({ store: ':memory:', projections })).rejects.toMatchObject(refusal);
});

test('a watched table of bowling is woken by a ball or a new game, and not by a move in another kind of game', async () => {
  const book = await openBook({ store: ':memory:', games: [darts], projections: [pins] });
  const streams = [await bowl(book, 1), 'new', await throwDarts(book), 'league-other'];
  async function wakers(operation, input) {
    const { reads } = await containerOf(book).get(Forms).live(operation, { input, call: localCall });
    return streams.map(bearsOn(reads));
  }
  expect(await wakers(operations.projection, { name: 'pins' })).toEqual([true, true, false, false]);
  expect(await wakers(operations.list, { kind: 'bowling' })).toEqual([true, true, false, false]);
  expect(await wakers(operations.list, {})).toEqual([true, true, true, false]);
});

test('a private server gives a projection only to those who may read the standings', async () => {
  const { client, operatorToken, book } = await serveInProcess({ access: 'private' }, { projections: [pins] });
  await bowl(book, 3);
  await expect(client.projection('pins')).rejects.toMatchObject({ code: 'access.token-needed' });
  expect(await table(client, 'pins', { token: operatorToken })).toEqual({ A: 3 });
});

test('a label gets its index when it is first asked for, and again after a rebuild', async () => {
  const data = scratchFolder();
  const book = await openBook({ data });
  await bowl(book, 3);
  await book.list();
  const database = await openDatabase(join(data, 'read-models.db'), { durability: 'relaxed' });
  onTestFinished(() => database.close());
  const indexes = () => database.all("SELECT name FROM sqlite_schema WHERE name LIKE '%by_label%'").length;
  const before = indexes();
  for (let round = 0; round < 2; round++) {
    await book.list({ league: 'Monday', kind: 'bowling', search: 'A' });
    expect(indexes()).toBe(before + 1);
    await book.rebuild();
    expect(indexes()).toBe(0);
  }
});
