import { firstValueFrom, lastValueFrom } from 'rxjs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ReadModels } from '../../src/services/tables/built-in/read-models.js';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { serve } from '../../src/server/index.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { ask, bowling, listen, roll, serveInProcess, until } from '../server/serving.js';
import { valuesOf } from './following.js';

const perfect = Array<number>(12).fill(10);
const scores = (tables: readonly (readonly { players: readonly { score: number }[] }[])[]) =>
  tables.map(games => games.map(({ players }) => players[0].score));

describe.each(['book', 'client'] as const)('through the %s', way => {
  test('the list of a place is given now and after each change to it, and at no other time', async () => {
    const served = await serveInProcess();
    const { book } = served;
    const seen = valuesOf(served[way].watchList({ place: 'lane 4' }));
    const everything = valuesOf(served[way].watchList());
    await until(() => expect(seen).toEqual([[]]));

    const { game } = await book.create({ ...bowling, place: 'Lane 4' });
    await until(() => expect(seen).toHaveLength(2));
    await book.create({ ...bowling, place: 'Lane 40' });
    await until(() => expect(everything.at(-1)).toHaveLength(2));
    await book.send(game, roll(7));
    await until(() => expect(scores(seen)).toEqual([[], [0], [7]]));
    expect(seen.at(-1)).toEqual(await book.list({ place: 'Lane 4' }));
  });

  test('the standings follow the end of a game, and its voiding', async () => {
    const served = await serveInProcess();
    const seen = valuesOf(served[way].watchStandings());
    await until(() => expect(seen).toHaveLength(1));
    const game = await bowl(served.book, ...perfect);
    await until(() => expect(seen).toHaveLength(2));
    await served.book.send(game, { type: 'AbandonGame', reason: 'Practice' });
    await until(() => expect(seen.map(({ bowlers }) => bowlers[0]?.average)).toEqual([undefined, 300, undefined]));
  });

  test('a bad filter is refused by name', async () => {
    const served = await serveInProcess();
    await expect(firstValueFrom(served[way].watchList({ plaice: 'x' } as object))).rejects.toMatchObject({
      code: 'query.invalid',
      message: expect.stringContaining('plaice'),
    });
  });
});

test('readers of one table share each answer, and a newcomer is never given a stale one', async () => {
  const book = await openBook();
  const game = await bowl(book);
  const readers = Array.from({ length: 30 }, () => valuesOf(book.watchList()));
  await until(() => expect(readers.flat()).toHaveLength(30));
  const list = vi.spyOn(ReadModels.prototype, 'list');
  await book.send(game, roll(7));
  await until(() => expect(readers.flat()).toHaveLength(60));
  expect(list.mock.calls.length).toBeLessThanOrEqual(2);

  await book.send(game, roll(2));
  expect(scores([await firstValueFrom(book.watchList())])).toEqual([[9]]);
});

test('close gives the last table, and then completes', async () => {
  const book = await openBook();
  const last = lastValueFrom(book.watchList());
  await bowl(book, 3, 4);
  await book.close();
  expect(scores([await last])).toEqual([[7]]);
});

test('a table waits out an outage of the store', async () => {
  const { book, store } = await openBookAndStore();
  const seen = valuesOf(book.watchList());
  await until(() => expect(seen).toHaveLength(1));
  const down = vi.spyOn(store, 'getMetadata').mockRejectedValue(new ScorebookError('store.unreachable', 'Down.'));
  await bowl(book, 5);
  await until(() => expect(down).toHaveBeenCalled());
  down.mockRestore();
  await until(() => expect(scores(seen).at(-1)).toEqual([5]));
});

test('the client takes a table up again after the server restarts', async () => {
  const { book, client, port, close } = await serveInProcess();
  const seen = valuesOf(client.watchList());
  await until(() => expect(seen).toHaveLength(1));
  await close();
  await bowl(book, 5);
  onTestFinished((await serve(book, { port, log: { write() {} } })).close);
  await until(() => expect(scores(seen)).toEqual([[], [5]]));
});

test.each(['games?limit=1', 'standings?limit=1'])('/api/live/%s streams the plain route', async route => {
  const { book, url } = await serveInProcess();
  const live = await listen(`${url}/api/live/${route}`);
  const empty = (await ask(`${url}/api/${route}`)).json;
  await until(() => expect(live.data()).toEqual([empty]));
  await bowl(book, ...perfect);
  const { json } = await ask(`${url}/api/${route}`);
  expect(json).not.toEqual(empty);
  await until(() => expect(live.data().at(-1)).toEqual(json));
});
