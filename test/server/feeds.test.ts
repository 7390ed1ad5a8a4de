import { skip } from 'rxjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { containerOf } from '../../src/library/scorebook.js';
import { view } from '../../src/operations/games.js';
import { Dispatcher } from '../../src/runtime/dispatcher.js';
import type { LiveAnswer } from '../../src/runtime/forms.js';
import { LiveQueries } from '../../src/runtime/live-queries.js';
import { sendNewest, sharingBytes } from '../../src/server/connection.js';
import { sendEvents } from '../../src/server/game-events.js';
import { Subscriptions } from '../../src/store/subscriptions.js';
import { bowling, listen, roll, serveInProcess, until } from './serving.js';

const upTo = (last: number, first = 0) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

test('a late reader of views gets the whole present one first, and always the last', async () => {
  const { url, book } = await serveInProcess();
  const { game } = await book.create(bowling);
  const early = await listen(`${url}/api/games/${game}/live`);
  for (const pins of [10, 10, 10]) await book.send(game, roll(pins));
  const late = await listen(`${url}/api/games/${game}/live`);
  expect(late.response.headers['content-type']).toBe('text/event-stream');

  await Promise.all(upTo(8).map(() => book.send(game, roll(10))));
  const [third, last] = [await book.view(game, { at: 3 }), await book.view(game)];
  await until(() => expect([early.data().at(-1), late.data().at(-1)]).toEqual([last, last]));
  expect(late.data()[0]).toEqual(third);
  expect(late.data().length).toBeLessThan(10);
});

test('events appended while a reader catches up come once each, and Last-Event-ID resumes', async () => {
  const { url, book, client } = await serveInProcess();
  const { game } = await book.create(bowling);
  const rolling = (async () => {
    for (const _ of upTo(19)) await book.send(game, roll(4));
  })();
  const all = await listen(`${url}/api/games/${game}/events`);
  const resumed = await listen(`${url}/api/games/${game}/events?after=1`, { 'last-event-id': '4' });
  await rolling;
  await until(() => expect([all.ids(), resumed.ids()]).toEqual([upTo(20), upTo(20, 5)]));
  expect(all.data()).toEqual(await client.history(game));
});

test('an idle stream gets heartbeats, and ends when the server stops', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { url, book, close } = await serveInProcess();
  const { lines, response } = await listen(`${url}/api/games/${(await book.create(bowling)).game}/events?after=0`);
  vi.advanceTimersByTime(10_000);
  await until(() => expect(lines).toContain(': heartbeat'));
  await close();
  await until(() => expect(response.complete).toBe(true));
});

test('views slow down for a crowd, and speed up again when it leaves', async () => {
  const { book } = await serveInProcess();
  const { game } = await book.create(bowling);
  const live = containerOf(book).get(LiveQueries);
  const readers = [];
  const intervalAt = (count: number) => {
    while (readers.length < count) readers.push(book.live.view(game).subscribe());
    return live.intervalMs;
  };
  expect([1, 600, 1200, 6500].map(intervalAt)).toEqual([100, 100, 200, 1000]);
  for (const reader of readers) reader.unsubscribe();
  expect(live.intervalMs).toBe(100);
});

test.each(['events', 'views'] as const)(
  'a stalled reader of %s holds one message and slows nobody, and those who keep up share theirs',
  async feed => {
    const { book } = await serveInProcess();
    const { game } = await book.create(bowling);
    const { get } = containerOf(book);
    const views = get(Dispatcher).watch(view, { game }, { isRemote: false }).pipe(skip(1));
    const ofView = sharingBytes(({ revision }: LiveAnswer) => `${revision}`);
    const ofEvents = sharingBytes((page: readonly string[], first: number) =>
      upTo(first + page.length - 1, first).join(),
    );
    const closing = new AbortController();
    const reader = (stalled: boolean) => {
      const [written, waiting]: [Buffer[], (() => void)[]] = [[], []];
      const write = (bytes: Buffer, taken: () => void) => {
        written.push(bytes);
        if (stalled && written.length === 1) waiting.push(taken);
        else taken();
      };
      const connection = { write, closed: closing.signal };
      const done =
        feed === 'views'
          ? sendNewest(views, ofView, connection)
          : sendEvents(get(Subscriptions), game, 0, ofEvents, connection);
      return { written, done, resume: () => waiting[0]?.(), revisions: () => written.join().split(',').map(Number) };
    };
    const [stalled, first, second] = [reader(true), reader(false), reader(false)];
    await book.view(game);

    for (const revision of upTo(4, 1)) {
      await book.send(game, roll(1));
      await until(() => expect(second.revisions()).toEqual(upTo(revision, 1)));
    }
    expect(stalled.revisions()).toEqual([1]);
    expect(first.written.at(-1)).toBe(second.written.at(-1));

    stalled.resume();
    await until(() => expect(stalled.revisions()).toEqual(feed === 'events' ? [1, 2, 3, 4] : [1, 4]));
    closing.abort();
    await Promise.all([stalled.done, first.done, second.done]);
  },
);
