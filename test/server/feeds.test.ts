import { expect, onTestFinished, test, vi } from 'vitest';
import { Scorebook } from '../../src/library/scorebook.js';
import { Feeds, Wire } from '../../src/server/feeds.js';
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
  const feeds = new Feeds(Scorebook.servicesOf(book).queries);
  const wire = new Wire({ view: () => '', events: () => '' });
  const readers = [];
  const intervalAt = (count: number) => {
    while (readers.length < count) {
      const closing = new AbortController();
      readers.push({ closing, done: feeds.views(game, 0, { wire, write: () => {}, closed: closing.signal }) });
    }
    return feeds.viewIntervalMs;
  };
  expect([1, 600, 1200, 6500].map(intervalAt)).toEqual([100, 100, 200, 1000]);
  for (const { closing } of readers) closing.abort();
  await Promise.all(readers.map(({ done }) => done));
  expect(feeds.viewIntervalMs).toBe(100);
});

test.each(['events', 'views'] as const)(
  'a stalled reader of %s holds one message and slows nobody, and those who keep up share theirs',
  async feed => {
    const { book } = await serveInProcess();
    const { game } = await book.create(bowling);
    const feeds = new Feeds(Scorebook.servicesOf(book).queries);
    const wire = new Wire({
      view: ({ revision }) => `${revision}`,
      events: (page, first) => upTo(first + page.length - 1, first).join(),
    });
    const closing = new AbortController();
    const reader = (stalled: boolean) => {
      const [written, waiting]: [Buffer[], (() => void)[]] = [[], []];
      const write = (bytes: Buffer, taken: () => void) => {
        written.push(bytes);
        if (stalled && written.length === 1) waiting.push(taken);
        else taken();
      };
      const done = feeds[feed](game, 0, { wire, write, closed: closing.signal });
      return { written, done, resume: () => waiting[0]?.(), revisions: () => written.join().split(',').map(Number) };
    };
    const [stalled, first, second] = [reader(true), reader(false), reader(false)];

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
