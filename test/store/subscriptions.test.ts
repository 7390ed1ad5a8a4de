import { expect, onTestFinished, test, vi } from 'vitest';
import { ScorebookError } from '../../src/errors/scorebook-error.js';
import { openStore } from '../../src/store/open.js';
import { Subscriptions } from '../../src/store/subscriptions.js';

const numbered = (from: number, count: number) => Array.from({ length: count }, (_, index) => `${from + index}`);

async function setUp() {
  const store = await openStore({ store: ':memory:', data: '.' });
  const subscriptions = new Subscriptions(store);
  onTestFinished(async () => {
    subscriptions.close();
    await store.close();
  });
  const follow = (from = 0, signal = new AbortController().signal) =>
    subscriptions.game('g', from, signal)[Symbol.asyncIterator]();
  return { store, subscriptions, follow };
}

async function take(reader: AsyncIterator<readonly string[]>, count: number) {
  const lines: string[] = [];
  while (lines.length < count) lines.push(...(await reader.next()).value);
  return lines;
}

test('what is appended while a reader catches up comes with no gap and no duplicate', async () => {
  const { store, follow } = await setUp();
  await store.append('g', 0, numbered(0, 3000));
  const reading = take(follow(7), 3093);
  for (let revision = 3000; revision < 3100; revision++) await store.append('g', revision, [`${revision}`]);
  expect(await reading).toEqual(numbered(7, 3093));
});

test('a reader who stops pulling is read nothing for, and later catches up from the store', async () => {
  const { store, follow } = await setUp();
  await store.append('g', 0, ['0']);
  const slow = follow();
  await slow.next();
  const read = vi.spyOn(store, 'read');
  for (let revision = 1; revision < 5001; revision += 100) await store.append('g', revision, numbered(revision, 100));
  expect(read).not.toHaveBeenCalled();
  expect(await take(slow, 5000)).toEqual(numbered(1, 5000));
});

test('readers who keep up share one page', async () => {
  const { store, follow } = await setUp();
  const waiting = Array.from({ length: 200 }, () => follow().next());
  await store.append('g', 0, ['0']);
  const pages = new Set((await Promise.all(waiting)).map(({ value }) => value));
  expect([...pages]).toEqual([['0']]);
});

test('a reader waits out an outage, but not a damaged store', async () => {
  const { store, follow } = await setUp();
  await store.append('g', 0, ['0']);
  const failWith = (code: string) =>
    vi.spyOn(store, 'read').mockReturnValueOnce({
      [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new ScorebookError(code, 'It failed.')) }),
    });
  failWith('store.unreachable');
  const reader = follow();
  expect(await take(reader, 1)).toEqual(['0']);
  await store.append('g', 1, ['1']);
  failWith('store.damaged');
  await expect(follow().next()).rejects.toMatchObject({ code: 'store.damaged' });
});

test('closing does not wait out an outage', async () => {
  const { store, subscriptions, follow } = await setUp();
  vi.spyOn(store, 'read').mockReturnValue({
    [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(new ScorebookError('store.unreachable', 'Gone.')) }),
  });
  const waiting = follow().next();
  subscriptions.close();
  expect((await waiting).done).toBe(true);
});

test('a waiting reader ends on its signal or on close, and the last lets go of the store', async () => {
  const { store, subscriptions, follow } = await setUp();
  const stop = vi.fn();
  vi.spyOn(store, 'onCommit').mockReturnValue(stop);
  const leaving = new AbortController();
  const [one, two] = [follow(0, leaving.signal).next(), follow().next()];
  leaving.abort();
  expect([(await one).done, stop.mock.calls.length]).toEqual([true, 0]);
  subscriptions.close();
  expect([(await two).done, stop.mock.calls.length]).toEqual([true, 1]);
});
