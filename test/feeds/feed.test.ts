import { setTimeout as sleep } from 'node:timers/promises';
import { firstValueFrom, lastValueFrom, toArray } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import type { FeedEvent } from '../../src/games/kinds.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { parseHistory } from '../forge.js';
import { darts, throwDarts } from '../games/darts.js';
import { scratchFolder } from '../scratch.js';
import { bowling, roll, serveInProcess, until } from '../server/serving.js';
import { first, gather, longGame, outage, signed } from './following.js';

const types = (items: { event: { type: string } }[]) => items.map(({ event }) => event.type);

describe.each(['book', 'client'] as const)('through the %s', way => {
  test('history is followed by live events, and every cursor resumes with exactly the rest', async () => {
    const served = await serveInProcess();
    const { book } = served;
    const one = await bowl(book, 1, 2);
    const { items } = gather(signal => served[way].feed({ signal }));
    const two = await bowl(book, 3);
    await book.send(one, roll(4));
    await until(() => expect(items).toHaveLength(6));
    for (const game of [one, two]) {
      const events = items.map(({ event }) => event).filter(event => event.game === game);
      expect(events).toEqual(parseHistory(await book.export(game)).map(event => ({ ...event, kind: 'bowling' })));
    }
    for (const [index, { cursor }] of items.slice(0, -1).entries()) {
      expect(await first(5 - index, served[way].feed({ after: cursor }))).toEqual(items.slice(index + 1));
    }
  });

  test('a game is filtered as it stood at each event, wherever the reader begins', async () => {
    const served = await serveInProcess();
    const { book } = served;
    const { game } = await book.create({ ...bowling, league: 'Monday', place: 'Lane 4' });
    await book.create({ type: 'HostMatch', players: 2, league: 'Monday' });
    const move = (place: string) => ({ type: 'AmendGame', place, ...signed }) as const;
    for (const command of [roll(1), move('Lane 5'), roll(2), roll(3), move('Lane 4'), roll(4)]) {
      await book.send(game, command);
    }
    const all = await first(8, book.feed());
    const cases = [
      [{ place: 'lane 4' }, [0, 2, 3, 6, 7]],
      [{ place: 'Lane 5', league: 'MONDAY' }, [3, 4, 5, 6]],
      [{ league: 'monday' }, [0, 1, 2, 3, 4, 5, 6, 7]],
      [{ kind: 'tetris' }, [1]],
    ] as const;
    for (const [filter, indexes] of cases) {
      for (let from = 0; from <= indexes.at(-1)!; from++) {
        const rest = indexes.filter(index => index >= from).map(index => all[index]);
        expect(await first(rest.length, served[way].feed({ ...filter, after: all[from - 1]?.cursor }))).toEqual(rest);
      }
    }
  });

  test.each([0, 1])('after "now" comes only what is new, in a store of %i games', async games => {
    const served = await serveInProcess();
    if (games) await bowl(served.book, 1);
    const located = vi.spyOn(served.store, 'feed');
    const { items } = gather(signal => served[way].feed({ after: 'now', signal }));
    await until(() => expect(located).toHaveBeenCalled());
    const game = await bowl(served.book);
    await until(() => expect(items).toMatchObject([{ event: { game, revision: 0 } }]));
  });

  test('a reader who does not pull is read no more than a page ahead', async () => {
    const served = await serveInProcess();
    await longGame(served.store, 'long', 5000);
    const read = vi.spyOn(served.store, 'feed');
    let count = 0;
    for await (const { event } of served[way].feed()) {
      expect(event.revision).toBe(count++);
      if (count === 1) await sleep(200).then(() => expect(read.mock.calls.length).toBeLessThanOrEqual(2));
      if (count === 5000) break;
    }
  });

  test('a signal ends it at once, in the middle of a page or while it waits, and so does close', async () => {
    const served = await serveInProcess();
    await bowl(served.book, 1, 2);
    const leaving = new AbortController();
    const seen: unknown[] = [];
    for await (const item of served[way].feed({ signal: leaving.signal })) leaving.abort(seen.push(item));
    expect(seen).toHaveLength(1);
    expect(await first(1, served[way].feed({ signal: leaving.signal }))).toEqual([]);

    const [left, closed] = [0, 1].map(() => gather(signal => served[way].feed({ signal })));
    await until(() => expect([left.items.length, closed.items.length]).toEqual([3, 3]));
    left.leave();
    await left.ended;
    await served[way].close();
    await closed.ended;
  });

  test('a malformed or foreign cursor, and a bad filter, are refused by name', async () => {
    const served = await serveInProcess();
    const other = await openBook();
    await Promise.all([bowl(served.book, 1), bowl(other, 1)]);
    const [{ cursor: foreign }] = await first(1, other.feed());
    for (const feed of ['feed', 'results'] as const) {
      const opening = (options: object) => first<unknown>(1, served[way][feed](options));
      for (const after of [foreign, 'nonsense', '', '99', 1, {}]) {
        await expect(opening({ after })).rejects.toMatchObject({ code: 'store.invalid-cursor' });
      }
      await expect(opening({ leauge: 'x' })).rejects.toThrow('There is no option "leauge"');
      await expect(opening({ kind: 'bowls' })).rejects.toThrow('must be one of bowling, tetris');
    }
  });

  test.each([['feed'], ['read']])('an outage of %s is waited out, with no gap and no duplicate', async call => {
    const served = await serveInProcess();
    const { game } = await served.book.create({ ...bowling, place: 'Lane 4' });
    const [{ cursor: after }] = await first(1, served.book.feed());
    const { items } = gather(signal => served[way].feed({ after, place: 'Lane 4', signal }));
    await served.book.create({ ...bowling, place: 'Lane 4' });
    await until(() => expect(items).toHaveLength(1));
    const { fail, mend } = outage(served.store, [call]);
    await served.book.send(game, roll(7));
    await until(() => expect(fail).toHaveBeenCalled());
    mend();
    await served.book.send(game, roll(2));
    await until(() => expect(types(items)).toEqual(['BowlingStarted', 'BallRolled', 'BallRolled']));
  });
});

test('cursors work, those of the first release too', async () => {
  const book = await openBook();
  const game = await bowl(book, 1);
  const after = (await first(2, book.feed()))[1].cursor;
  await book.send(game, roll(2));
  for (const cursor of [after, '2']) {
    expect(await first(1, book.feed({ after: cursor }))).toMatchObject([{ event: { revision: 2 } }]);
  }
});

test('an asynchronous reader that stops after every 50 events and resumes gets each of 630 once', async () => {
  const { book, store } = await openBookAndStore();
  await longGame(store, 'long', 630);
  const revisions: number[] = [];
  for (let after: string | undefined; revisions.length < 630;) {
    for await (const { event, cursor } of book.feed({ after })) {
      after = await Promise.resolve(cursor);
      if (revisions.push(event.revision) % 50 === 0 || revisions.length === 630) break;
    }
  }
  expect(revisions).toEqual(Array.from({ length: 630 }, (_, revision) => revision));
});

test('close serves a reader who is waiting, and does not wait for one who is busy', async () => {
  const book = await openBook();
  await bowl(book);
  const busy = book.feed()[Symbol.asyncIterator]();
  await busy.next();
  const { items, ended } = gather(signal => book.feed({ signal }));
  await bowl(book, 1, 2);
  await book.close();
  await ended;
  expect(items).toHaveLength(4);
  expect((await busy.next()).done).toBe(true);
});

test('readers who keep up share each read of the store', async () => {
  const { book, store } = await openBookAndStore();
  const game = await bowl(book);
  const readers = Array.from({ length: 50 }, () => gather(signal => book.feed({ signal })).items);
  await until(() => expect(readers.flat()).toHaveLength(50));
  const read = vi.spyOn(store, 'feed');
  await book.send(game, roll(7));
  await until(() => expect(readers.flat()).toHaveLength(100));
  expect(read.mock.calls.length).toBeLessThan(10);
  expect(readers[0][1].event).not.toBe(readers[1][1].event);
});

test("each event says its game's kind, also to a reader who resumes in mid-game, and to a subscription", async () => {
  const options = { data: scratchFolder(), games: [darts] } as object;
  const writer = await openBook(options);
  await throwDarts(writer, 1);
  await bowl(writer, 7);
  const items = await first(4, writer.feed());
  const kinds = ['darts', 'darts', 'bowling', 'bowling'];
  expect(items.map(({ event }) => (event as FeedEvent).kind)).toEqual(kinds);

  const reader = await openBook(options);
  expect(await first(3, reader.feed({ after: items[0].cursor }))).toEqual(items.slice(1));
  const handled: string[] = [];
  reader.subscribe('kinds', event => handled.push((event as FeedEvent).kind));
  await until(() => expect(handled).toEqual(kinds));
});

test("a game's events from a feed import as its history", async () => {
  const [book, other] = [await openBook(), await openBook()];
  const game = await bowl(book, 7, 3);
  const lines = (await first(3, book.feed())).map(({ event }) => JSON.stringify(event));
  await other.import(Buffer.from(lines.join('\n')));
  expect(await other.export(game)).toBe(await book.export(game));
});

test.each(['feed', 'results'] as const)('%s refuses the kind league, for which it has nothing to give', async call => {
  const book = await openBook();
  await expect(first(1, book[call]({ kind: 'league' as never }) as AsyncIterable<unknown>)).rejects.toMatchObject({
    code: 'query.invalid',
    message: 'The filter "kind" must be one of bowling, tetris.',
  });
});

test('a program is given neither leagues nor kinds that it has no definition of', async () => {
  const data = scratchFolder();
  const withDarts = await openBook({ data, games: [darts] } as object);
  const { book, store } = await openBookAndStore();
  await store.append('league-x', 0, ['{"data":{},"game":"league-x","revision":0,"type":"LeagueStarted","v":1}']);
  const game = await throwDarts(withDarts, 1, 2, 3);
  await store.append(game, 0, (await withDarts.export(game)).trimEnd().split('\n'));
  await book.send(await bowl(book), { type: 'AbandonGame', reason: 'Closing time' });

  expect(types(await first(4, withDarts.feed()))).toEqual(['DartsStarted', ...Array(3).fill('DartThrown')]);
  expect(await first(1, withDarts.results())).toMatchObject([{ summary: { kind: 'darts', players: [{ score: 6 }] } }]);
  expect(await firstValueFrom(book.events({ after: '3' }))).toMatchObject({ type: 'BowlingStarted' });
  expect(await first(1, book.results())).toMatchObject([{ summary: { kind: 'bowling' } }]);
  expect((await book.list()).map(({ kind }) => kind)).toEqual(['unknown', 'bowling']);
  expect((await book.standings()).unreadable).toEqual([game]);
  const events = lastValueFrom(book.events().pipe(toArray()));
  await book.close();
  expect((await events).map(({ type }) => type)).toEqual(['BowlingStarted', 'GameAbandoned']);
});

test('a damaged line is reported, and never passed over', async () => {
  const { book, store } = await openBookAndStore();
  await store.append(await bowl(book), 1, ['{"cut']);
  await expect(first(2, book.feed())).rejects.toMatchObject({ code: 'history.damaged' });
});
