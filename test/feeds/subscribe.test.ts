import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { roll, until } from '../server/serving.js';
import { longGame, outage, perfect } from './following.js';

function record(book: Scorebook, name = 'count', options = {}) {
  const revisions: number[] = [];
  const codes: string[] = [];
  const onError = ({ code }) => void codes.push(code);
  const subscription = book.subscribe(name, async event => revisions.push(event.revision), { onError, ...options });
  return { ...subscription, revisions, codes, reaches: (all: number[]) => until(() => expect(revisions).toEqual(all)) };
}

const behind = async (book: Scorebook) => (await book.subscriptions()).map(each => each.behind);

test('it awaits each event, and a later process goes on where close left it', async () => {
  const data = scratchFolder();
  const before = await openBook({ data });
  const game = await bowl(before, 1, 2);
  const steps: string[] = [];
  const { done } = before.subscribe('count', async ({ revision }) => {
    steps.push(`begin ${revision}`);
    await sleep(20);
    steps.push(`end ${revision}`);
  });
  await until(() => expect(steps).toContain('begin 2'));
  await before.close();
  await done;
  expect(steps).toEqual([0, 1, 2].flatMap(revision => [`begin ${revision}`, `end ${revision}`]));

  const after = await openBook({ data });
  await after.send(game, roll(3));
  expect(await behind(after)).toEqual([1]);
  await record(after).reaches([3]);
  await until(async () => expect(await behind(after)).toEqual([0]));
});

test('the stored checkpoint is never ahead of the handler, nor 100 events behind it', async () => {
  const { book, store } = await openBookAndStore();
  await longGame(store, 'long', 700);
  const gaps: number[] = [];
  book.subscribe('count', async ({ revision }) => {
    const { cursor } = JSON.parse((await store.getMetadata('subscription.count'))!);
    gaps.push(revision - (Number.parseInt(cursor) || 0));
  });
  await until(() => expect(gaps).toHaveLength(700));
  expect(gaps.filter(gap => gap < 0 || gap >= 100)).toEqual([]);
});

test('a handler that throws is reported, shown, tried again after longer pauses, and never passed over', async () => {
  const book = await openBook();
  await bowl(book, 1, 2);
  const cause = new TypeError('No such table');
  const tries: { revision: number; at: number }[] = [];
  const onError = vi.fn();
  let isBroken = true;
  const handler = ({ revision }) => {
    tries.push({ revision, at: performance.now() });
    if (revision === 1 && isBroken) throw cause;
  };
  book.subscribe('count', handler, { onError });
  await until(() => expect(tries.length).toBeGreaterThan(3));
  await until(async () =>
    expect(await book.subscriptions()).toMatchObject([{ behind: 2, problem: expect.stringMatching(/1 of .*No such/) }]),
  );
  isBroken = false;
  await until(async () => expect(await book.subscriptions()).toMatchObject([{ behind: 0, problem: null }]));
  expect(tries.map(({ revision }) => revision).join('')).toMatch(/^01{4,}2$/);
  expect(tries[4].at - tries[3].at).toBeGreaterThan(350);
  expect(onError).toHaveBeenCalledTimes(tries.length - 3);
  expect(onError.mock.calls[0]).toMatchObject([{ code: 'subscription.handler-failed', cause }]);
});

test('a stop during the pauses keeps the event for next time, and failures are warnings by default', async () => {
  const book = await openBook();
  await bowl(book, 1);
  const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  const leaving = new AbortController();
  const { done } = book.subscribe('count', ({ revision }) => revision && Promise.reject('No'), {
    signal: leaving.signal,
  });
  await until(() => expect(warn.mock.calls[0][0]).toMatch(/"count" failed on revision 1 .*: No$/));
  leaving.abort();
  await done;
  await record(book).reaches([1]);
});

test('a handler may wait for its own stop', async () => {
  const book = await openBook();
  await bowl(book, 1);
  const handler = vi.fn(() => subscription.stop());
  const subscription = book.subscribe('count', handler);
  await subscription.done;
  expect(handler).toHaveBeenCalledTimes(1);
});

test('of two processes under one name the later takes over, and the earlier is told', async () => {
  const data = scratchFolder();
  const [one, two] = [await openBook({ data }), await openBook({ data })];
  const game = await bowl(one, 1);
  const earlier = record(one);
  await until(async () => expect(await behind(one)).toEqual([0]));
  const later = record(two);
  await expect(earlier.done).rejects.toMatchObject({ code: 'subscription.replaced' });
  await one.send(game, roll(2));
  await later.reaches([2]);
  expect(earlier).toMatchObject({ revisions: [0, 1], codes: ['subscription.replaced'] });
});

test('a running subscription is reset and removed, and "now" counts only when the name is new', async () => {
  const book = await openBook();
  const game = await bowl(book, 1);
  const first = record(book, 'count', { after: 'now' });
  await until(async () => expect(await behind(book)).toEqual([0]));
  await first.stop();
  await book.send(game, roll(2));
  const second = record(book, 'count', { after: 'now' });
  await second.reaches([2]);
  await book.resetSubscription('count');
  await second.reaches([2, 0, 1, 2]);
  await book.removeSubscription('count');
  await expect(second.done).rejects.toMatchObject({ code: 'subscription.removed' });
  expect([first.revisions, await book.subscriptions()]).toEqual([[], []]);
});

test('an outage is reported and waited out, at the start too, and so is a reply that was lost', async () => {
  const { book, store } = await openBookAndStore();
  const game = await bowl(book);
  const { mend } = outage(store);
  const { reaches, codes, stop, done } = record(book);
  await until(() => expect(codes).toEqual(['store.unreachable']));
  mend();
  await until(async () => expect(await behind(book)).toEqual([0]));

  const swap = store.swapMetadata.bind(store);
  vi.spyOn(store, 'swapMetadata').mockImplementationOnce(async (...given) => {
    await swap(...given);
    throw Object.assign(new Error('The reply was lost.'), { code: 'store.unreachable' });
  });
  await book.send(game, roll(1));
  await until(() => expect(codes).toHaveLength(2));
  await book.send(game, roll(2));
  await reaches([0, 1, 2]);
  await stop();
  await done;
  expect(await behind(book)).toEqual([0]);
});

test('what cannot work is refused by name', async () => {
  const book = await openBook();
  for (const name of ['', ' a', 'a\nb', 'x'.repeat(101), undefined]) {
    expect(() => book.subscribe(name as string, () => {})).toThrow("A subscription's name");
  }
  expect(() => book.subscribe('a', undefined as never)).toThrow('needs a function');
  expect(() => record(book, 'a', { to: 'views' })).toThrow('"results" or to "series"');
  expect(() => record(book, 'a', { plaice: 'x' })).toThrow('plaice');
  await expect(record(book, 'a', { after: 'x' }).done).rejects.toMatchObject({ code: 'store.invalid-cursor' });
  await expect(book.resetSubscription('a')).rejects.toMatchObject({ code: 'subscription.unknown' });
  await book.close();
  expect(() => record(book)).toThrow('closed');
});

test('a damaged checkpoint is listed as such, and can be removed', async () => {
  const { book, store } = await openBookAndStore();
  await store.swapMetadata('subscription.count', undefined, '{');
  await expect(record(book).done).rejects.toMatchObject({ code: 'subscription.damaged' });
  expect(await book.subscriptions()).toMatchObject([{ behind: null, problem: expect.stringContaining('Remove') }]);
  await book.removeSubscription('count');
  expect(await book.subscriptions()).toEqual([]);
});

test('the terminal lists how far behind each is, resets and removes', async () => {
  const { data, start } = openTerminal();
  const scorebook = (...args: string[]) => start(['subscriptions', ...args]).ended;
  expect((await scorebook()).out).toBe('No subscriptions.\n');
  const book = await openBook({ data });
  await bowl(book, ...perfect);
  const running = [record(book), record(book, 'final scores', { to: 'results', kind: 'bowling' })];
  await running[1].reaches([12]);
  await until(() => expect(running[0].revisions).toHaveLength(13));
  for (const { stop } of running) await stop();
  await bowl(book, ...perfect);
  expect((await scorebook()).out).toMatch(/count +events +13 .*\nfinal scores +results, kind bowling +1 /);

  expect((await scorebook('reset', 'count')).out).toBe('count goes on from the start.\n');
  await scorebook('reset', 'final scores', '--after', 'now');
  expect(JSON.parse((await scorebook('--json')).out)).toMatchObject([{ behind: 26 }, { behind: 0 }]);
  expect((await scorebook('remove', 'count')).code).toBe(0);
  expect(await scorebook('remove', 'count')).toMatchObject({ code: 1, err: 'There is no subscription "count".\n' });
});
