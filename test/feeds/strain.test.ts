import { EventEmitter } from 'node:events';
import { text } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { expect, test, vi } from 'vitest';
import { containerOf } from '../../src/library/scorebook.js';
import { standings } from '../../src/operations/tables.js';
import { GameFeed } from '../../src/projections/feed/feed.js';
import { ReadModels } from '../../src/services/tables/built-in/read-models.js';
import { Dispatcher } from '../../src/runtime/dispatcher.js';
import { download } from '../../src/server/download.js';
import { Limits } from '../../src/server/limits.js';
import { bowl, openBookAndStore } from '../books.js';
import { serveInProcess, until } from '../server/serving.js';

test('however many catch up with the feed, a turn of the event loop reads for one', async () => {
  const { book, store } = await openBookAndStore();
  await bowl(book, ...Array.from({ length: 12 }, () => 10));
  const feed = containerOf(book).get(GameFeed);
  const cursors: string[] = [];
  for await (const { items } of feed.history('events', {}, 'start')) cursors.push(...items.map(item => item.cursor));

  const reads = vi.spyOn(store, 'feed');
  const leaving = new AbortController();
  const pages = cursors.slice(0, 10).map(async after => {
    for await (const page of feed.follow('events', {}, after, leaving.signal)) return page.items.length;
    return 0;
  });
  await nextTurn();
  await nextTurn();
  expect(reads.mock.calls.length).toBeLessThanOrEqual(2);
  expect(await Promise.all(pages)).toEqual(cursors.slice(0, 10).map((_, index) => cursors.length - 1 - index));
});

test('readers of the past of a long game share one replay', async () => {
  const { book, store } = await openBookAndStore();
  const game = await bowl(book, 1);
  const lastRevision = 3100;
  for (let revision = 2; revision <= lastRevision; revision++)
    await book.send(game, { type: 'AmendGame', title: `Take ${revision}`, by: 'A', reason: 'Renamed' });
  expect(await book.view(game)).toMatchObject({ revision: lastRevision });

  const reads = vi.spyOn(store, 'read');
  const revisions = Array.from({ length: 20 }, (_, index) => 3050 - index);
  const views = await Promise.all(revisions.map(at => book.view(game, { at })));
  expect(views).toMatchObject(revisions.map(revision => ({ revision, title: `Take ${revision}` })));
  // The first page shows that the game is long, and is read again once there proves to be no snapshot on disk.
  expect(reads.mock.calls.map(([, from]) => from)).toEqual([0, 0, ...revisions.slice(1).map(() => 3001)]);
  for (const at of [999, 1000, 1001]) expect(await book.view(game, { at })).toMatchObject({ title: `Take ${at}` });
});

test('a question for the tables is dropped if its caller leaves before its turn', async () => {
  const dispatcher = containerOf((await serveInProcess()).book).get(Dispatcher);
  const [tables, caller] = [new EventEmitter(), new AbortController()];
  const ask = vi
    .spyOn(ReadModels.prototype, 'standings')
    .mockImplementation(() => new Promise(answer => tables.once('ready', answer)));
  const answers = Array.from({ length: 10 }, () =>
    dispatcher.call(standings, {}, { isRemote: true, mode: 'open', leaving: () => caller.signal }),
  );
  await until(() => expect(ask).toHaveBeenCalledTimes(4));
  caller.abort('gone');
  tables.emit('ready', { bowlers: [], players: [] });
  const outcomes = await Promise.allSettled(answers);
  expect(ask).toHaveBeenCalledTimes(4);
  expect(outcomes.map(({ status }) => status).lastIndexOf('fulfilled')).toBe(3);
  expect(outcomes.at(-1)).toMatchObject({ reason: 'gone' });
});

test('only so many long downloads go on at once, and short ones are not counted', async () => {
  const limits = new Limits();
  const raw = new EventEmitter().setMaxListeners(0);
  async function* file(length: number) {
    yield* ['a'.repeat(length), 'b'];
  }
  const begin = (length: number) => download(limits, { raw, request: { ip: 'one' } } as FastifyReply, file(length));
  for (let count = 0; count < 64; count++) await begin(100_000);
  await expect(begin(100_000)).rejects.toMatchObject({ code: 'limit.connections' });
  expect(await text(await begin(3))).toBe('aaab');
  raw.emit('close');
  expect(await text(await begin(100_000))).toBe(`${'a'.repeat(100_000)}b`);
});
