import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { scratchFolder } from '../scratch.js';
import { roll, until } from '../server/serving.js';
import { perfect, signed } from './following.js';

type Item = { game: string; revision: number };

/** A subscriber whose handler fails on whatever `refuses` says. */
function hook(book: Scorebook, refuses: (item: Item) => boolean, options = {}) {
  const handled: Item[] = [];
  const codes: string[] = [];
  function handler(item: Item) {
    if (refuses(item)) throw new Error('No, thank you.');
    handled.push(item);
  }
  const onError = ({ code }) => void codes.push(code);
  const subscription = book.subscribe('hook', handler, { parkAfter: 1, onError, ...options });
  const of = (game: string) => handled.filter(item => item.game === game).map(({ revision }) => revision);
  return { ...subscription, handled, codes, of };
}

const isParked = (book: Scorebook, parked: object[]) =>
  until(async () => expect(await book.subscriptions()).toMatchObject([{ parked, behind: 0 }]));

test("an item that keeps failing is parked with its game's later ones, and they come in order when tried again", async () => {
  const book = await openBook();
  const [bad, good] = [await bowl(book, 1, 2, 3), await bowl(book, 4)];
  let refused = [1, 3];
  const { of, codes } = hook(book, ({ game, revision }) => game === bad && refused.includes(revision), {
    parkAfter: 2,
  });
  await book.send(bad, roll(4));
  const parked = { game: bad, lastRevision: 4, problem: 'No, thank you.', retrying: false };
  await isParked(book, [{ ...parked, revision: 1, items: 4, tries: 2 }]);
  expect([of(bad), of(good), codes]).toEqual([[0], [0, 1], ['subscription.handler-failed', 'subscription.parked']]);

  refused = [3];
  expect(await book.retrySubscription('hook')).toEqual([bad]);
  await isParked(book, [{ ...parked, revision: 3, items: 2, tries: 1 }]);
  refused = [];
  await book.retrySubscription('hook', { game: bad });
  await book.send(bad, roll(5));
  await isParked(book, []);
  expect(of(bad)).toEqual([0, 1, 2, 3, 4, 5]);
});

test.each(['results', 'series'])('parked %s are tried again', async to => {
  const book = await openBook();
  const game = await bowl(book, ...perfect);
  let isDown = true;
  const { of } = hook(book, () => isDown, { to });
  await isParked(book, [{ game, revision: 12, items: 1 }]);
  await book.send(game, { type: 'AbandonGame', reason: signed.reason });
  await isParked(book, [{ game, revision: 12, lastRevision: 13, items: 2 }]);
  isDown = false;
  await book.retrySubscription('hook');
  await isParked(book, []);
  expect(of(game)).toEqual(to === 'results' ? [12, 13] : [13]);
});

test('the terminal lists what is parked, and its request is served when the program next runs', async () => {
  const { data, scorebook } = openTerminal();
  const before = await openBook({ data });
  const game = await bowl(before, 1, 2);
  hook(before, ({ revision }) => revision === 1);
  await isParked(before, [{ items: 2 }]);
  await before.close();

  const line = `hook has parked:\n  Game ${game}, 2 items from revision 1, `;
  expect((await scorebook('subscriptions')).out).toContain(`${line}1 try: No, thank you.\n`);
  expect((await scorebook('subscriptions', 'retry', 'hook', game.slice(0, 6))).out).toBe(
    'hook will try 1 parked game again.\n',
  );
  expect((await scorebook('subscriptions')).out).toContain(`${line}to be tried again`);

  const after = await openBook({ data });
  const { of } = hook(after, () => false, { parkAfter: undefined });
  await isParked(after, []);
  expect(of(game)).toEqual([1, 2]);
  expect((await scorebook('subscriptions', 'retry', 'hook')).out).toBe('hook has nothing parked.\n');
  expect((await scorebook('subscriptions', 'retry', 'hook', game)).err).toContain('has parked nothing of game');
});

test('with 100 games parked the next failing item waits, until there is room', async () => {
  const book = await openBook();
  const games = await Promise.all(Array.from({ length: 101 }, () => bowl(book)));
  const mended = new Set<string>();
  const { codes } = hook(book, ({ game }) => !mended.has(game));
  await until(() => expect(codes).toContain('subscription.handler-failed'));
  const [{ parked, behind }] = await book.subscriptions();
  expect([parked.length, behind]).toEqual([100, 1]);
  mended.add(parked[0].game);
  await book.retrySubscription('hook', { game: parked[0].game });
  await until(async () => {
    const [now] = await book.subscriptions();
    expect(now.parked.map(({ game }) => game).sort()).toEqual(games.filter(game => !mended.has(game)).sort());
  });
});

test('a reset forgets what is parked, and bad input is refused', async () => {
  const book = await openBook();
  const game = await bowl(book, 1);
  let isDown = true;
  const { of } = hook(book, () => isDown);
  await isParked(book, [{ items: 2 }]);
  isDown = false;
  await book.resetSubscription('hook');
  await isParked(book, []);
  expect(of(game)).toEqual([0, 1]);
  for (const parkAfter of [0, 1.5, '3', null])
    expect(() => hook(book, () => false, { parkAfter })).toThrow(/parkAfter/);
  await expect(book.retrySubscription('other')).rejects.toMatchObject({ code: 'subscription.unknown' });
});

test('a stored backup with parked items and a request to retry them is served in another store', async () => {
  const book = await openBook({ data: join(scratchFolder(), 'data') });
  await book.restore('test/golden/parked-1/club.backup');
  expect(await book.subscriptions()).toMatchObject([
    { name: 'hook', behind: 0, parked: [{ revision: 1, lastRevision: 2, items: 2, tries: 1, retrying: true }] },
    { name: 'sets', to: 'series', parked: [] },
  ]);
  const { handled } = hook(book, () => false);
  await until(() => expect(handled.map(({ revision }) => revision)).toEqual([1, 2]));
});
