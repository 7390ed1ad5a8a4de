import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { filter, firstValueFrom, lastValueFrom, map, take, toArray } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { forge } from '../forge.js';
import { scratchFolder } from '../scratch.js';

const all = observable => lastValueFrom(observable.pipe(toArray()));
const score = map(view => view.bowlers[0].score);

describe('views', () => {
  test('any revision can be viewed, in any order, and replayed twice alike', async () => {
    const book = await openBook();
    const game = await bowl(book, 10, 3, 6);
    const views = await all(book.replay(game));
    expect(views.map(view => view.bowlers[0].score)).toEqual([0, 10, 16, 28]);
    for (const at of [3, 0, 2, 1, 3]) expect(await book.view(game, { at })).toEqual(views[at]);
    expect(await all(book.replay(game))).toEqual(views);
  });

  test.each([
    [4, 'game.unknown-revision'],
    [-1, 'query.invalid'],
    [0.5, 'query.invalid'],
  ])('revision %s is refused', async (at, code) => {
    const book = await openBook();
    await expect(book.view(await bowl(book, 10, 3, 6), { at })).rejects.toMatchObject({ code });
  });

  test("a caller who changes a view or an event changes nobody else's", async () => {
    const book = await openBook();
    const game = await bowl(book, 3, 6);
    const { events } = await book.send(game, { type: 'OpenDispute', by: 'A', against: 'A', reason: 'Too low' });
    const before = JSON.stringify(await book.view(game));
    const wreck = value =>
      typeof value === 'object' && value && Object.keys(value).map(key => (wreck(value[key]), delete value[key]));
    wreck([events, await book.view(game)]);
    expect(JSON.stringify(await book.view(game))).toBe(before);
  });

  test('every way of reading an unknown game says so', async () => {
    const book = await openBook();
    const observed = [book.watch('x'), book.replay('x'), book.events('x')].map(each => firstValueFrom(each));
    const asked = [book.view('x'), book.audit('x'), book.export('x'), book.receipt('x'), ...observed];
    expect((await Promise.allSettled(asked)).map(({ reason }) => reason.code)).toEqual(Array(7).fill('game.unknown'));
  });
});

describe('live', () => {
  test('watch gives the view now, then each later one, and completes on close', async () => {
    const book = await openBook();
    const game = await bowl(book, 10);
    const seen: number[] = [];
    const watching = book
      .watch(game)
      .pipe(score)
      .forEach(each => seen.push(each));
    await book.send(game, { type: 'RecordFrame', balls: [3, 6] });
    await vi.waitFor(() => expect(seen).toEqual([10, 16, 28]), 10_000);
    await book.close();
    await watching;
  });

  test("a game's events resume after a revision, whatever other games wrote between", async () => {
    const book = await openBook();
    await bowl(book, 1, 1, 1);
    const game = await bowl(book, 2, 3);
    const resumed = all(book.events(game, { after: 1 }).pipe(take(2)));
    await bowl(book, 1);
    await book.send(game, { type: 'RollBall', pins: 4 });
    expect((await resumed).map(({ revision, data }) => [revision, data.pins])).toEqual([
      [2, 3],
      [3, 4],
    ]);
  });

  test("one's own projection over all games resumes from a cursor of the feed", async () => {
    const book = await openBook();
    const pins = [filter(event => event.type === 'BallRolled'), map(event => event.data.pins)];
    await bowl(book, 1, 2);
    expect(await all(book.events().pipe(...pins, take(2)))).toEqual([1, 2]);
    let after: string | undefined;
    for await (const { event, cursor } of book.feed()) {
      after = cursor;
      if (event.revision === 2) break;
    }
    await bowl(book, 3);
    const resumed = all(book.events({ after }).pipe(...pins, take(2)));
    await bowl(book, 4);
    expect(await resumed).toEqual([3, 4]);
  });

  test('a match falls by its clock once a player has sent, unless the clock is off', async () => {
    const start = async (clock: boolean) => {
      const book = await openBook({ store: ':memory:', clock });
      const { game } = await book.create({ type: 'HostMatch', players: 1, tickMs: 50 });
      return { book, game, ...(await book.send(game, { type: 'JoinMatch', player: 'A' })) };
    };
    const [still, falling] = [await start(false), await start(true)];
    const ticks = await all(falling.book.events(falling.game, { after: falling.revision }).pipe(take(2)));
    expect(ticks.map(({ type }) => type)).toEqual(['StoneFell', 'StoneFell']);
    expect((await still.book.view(still.game)).revision).toBe(still.revision);
  });
});

test('subscribers have all that was sent by the time close resolves, however late they came', async () => {
  const book = await openBook();
  const game = await bowl(book, 1);
  const subscribe = () => [book.watch(game), book.events(game), book.events()].map(each => lastValueFrom(each));
  const early = subscribe();
  await book.send(game, { type: 'RollBall', pins: 2 });
  await book.send(game, { type: 'RollBall', pins: 3 });
  const late = [...subscribe(), lastValueFrom(book.replay(game))];
  await book.close();
  expect((await Promise.all([...early, ...late])).map(({ revision }) => revision)).toEqual(Array(7).fill(3));
  await expect(firstValueFrom(book.watch(game))).rejects.toMatchObject({ code: 'store.closed' });
});

test('close waits for commands under way, and refuses later ones', async () => {
  const data = scratchFolder();
  const book = await openBook({ data });
  const game = await bowl(book);
  const sending = book.send(game, { type: 'RollBall', pins: 7 });
  await book.close();
  await sending;
  await expect(book.send(game, { type: 'RollBall', pins: 1 })).rejects.toMatchObject({ code: 'store.closed' });
  expect((await (await openBook({ data })).view(game)).bowlers[0].score).toBe(7);
});

test('reading and refusals create no data folder', async () => {
  const data = join(scratchFolder(), 'data');
  const book = await openBook({ data });
  expect(await book.list()).toEqual([]);
  await expect(book.receipt('x')).rejects.toThrow('no game');
  await expect(book.create({ type: 'StartBowling', bowlers: ['A', 'A'] })).rejects.toThrow('A');
  expect(existsSync(data)).toBe(false);
});

test('an empty name for the data folder means the usual one', async () => {
  const here = scratchFolder();
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(here);
  const book = await openBook({ data: '' }).finally(() => cwd.mockRestore());
  await bowl(book);
  expect(existsSync(join(here, 'scorebook-data', 'events.db'))).toBe(true);
});

test('a stored event from a newer version stops reads and writes of that game alone', async () => {
  const { book, store } = await openBookAndStore();
  const [game, other] = [await bowl(book, 1), await bowl(book, 2)];
  const newer = forge(await book.export(game), events => events.push({ ...events[1], type: 'BallTeleported' }));
  await store.append(game, 2, [newer.toString().trim().split('\n')[2]]);
  for (const ask of [() => book.view(game), () => book.send(game, { type: 'RollBall', pins: 1 })]) {
    await expect(ask()).rejects.toMatchObject({ code: 'history.too-new' });
  }
  expect((await book.view(other)).bowlers[0].score).toBe(2);
  await book.close();
});

test.each(['{"revision":', 'null', '{}'])('the events of all games name the one that holds %s', async line => {
  const { book, store } = await openBookAndStore();
  await store.append('garbled', 0, [line]);
  await expect(firstValueFrom(book.events())).rejects.toMatchObject({
    code: 'history.damaged',
    message: 'Game garbled is damaged. An audit says how.',
  });
  await book.close();
});

test('a game is found by its id or a unique prefix', async () => {
  const { book, store } = await openBookAndStore();
  for (const game of ['ab', 'abc', 'abd1']) await store.append(game, 0, ['{}']);
  const found = await Promise.all(['ab', 'ABD', 'a', 'b', ''].map(name => book.find(name).catch(({ code }) => code)));
  expect(found).toEqual(['ab', 'abd1', 'game.ambiguous', 'game.unknown', 'game.unknown']);
  await store.close();
});

test('a format that does not suit a game is refused by name', async () => {
  const book = await openBook();
  await expect(book.export(await bowl(book), { format: 'fumen' })).rejects.toThrow('holds tetris, but game');
});
