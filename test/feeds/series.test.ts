import { expect, test, vi } from 'vitest';
import type { Scorebook, SeriesResult } from '../../src/index.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { roll, until } from '../server/serving.js';
import { perfect, signed } from './following.js';

function follow(book: Scorebook, options = {}) {
  const given: SeriesResult[] = [];
  const subscription = book.subscribe('sets', series => given.push(series), { to: 'series', ...options });
  const told = () => given.map(({ status, winners }) => [status, ...winners].join(' '));
  return { ...subscription, given, reaches: (...all: string[]) => until(() => expect(told()).toEqual(all)) };
}

const host = async (book: Scorebook) =>
  (await book.create({ type: 'HostMatch', players: 2, firstTo: 2, invited: ['Ann', 'Ben'], tickMs: 60_000 })).game;
const award = (book: Scorebook, game: string, player: string, set = false) =>
  book.send(game, { type: 'AwardMatch', player, set, ...signed });
const abandon = (book: Scorebook, game: string) => book.send(game, { type: 'AbandonGame', reason: 'Void' });

async function playSet(book: Scorebook, ...winners: string[]) {
  const games: string[] = [await host(book)];
  for (const player of ['Ann', 'Ben']) await book.join(games[0], player);
  for (const [round, winner] of winners.entries()) {
    if (round > 0) games.push((await book.next(games[round - 1])).game);
    await award(book, games[round], winner);
  }
  return games;
}

test('a set comes once when it is won, and again when it is overturned, reopened and voided', async () => {
  const book = await openBook();
  const sets = follow(book);
  const games = await playSet(book, 'Ann', 'Ben', 'Ann');
  await sets.reaches('over Ann');
  expect(sets.given[0]).toMatchObject({ ...(await book.series(games[0])), game: games[0], kind: 'tetris' });

  await book.send(games[0], { type: 'OpenDispute', by: 'Ben', against: 'Ann', reason: 'Lag' });
  await award(book, games[0], 'Ben');
  await sets.reaches('over Ann', 'over Ben');
  await abandon(book, games[1]);
  await sets.reaches('over Ann', 'over Ben', 'playing');
  await abandon(book, games[0]);
  await abandon(book, games[2]);
  await sets.reaches('over Ann', 'over Ben', 'playing', 'abandoned');
  const revisions = sets.given.map(({ revision }) => revision);
  expect(revisions).toEqual([...new Set(revisions)].sort((a, b) => a - b));
});

test('the award of a set to the winner of its round is noticed, although no result changes', async () => {
  const book = await openBook();
  const [game] = await playSet(book, 'Ann');
  const sets = follow(book);
  await bowl(book, ...perfect);
  await sets.reaches('over A');
  await award(book, game, 'Ann', true);
  await sets.reaches('over A', 'over Ann');
  expect(sets.given[1].awardedIn).toBe(game);
});

test('a night is over after each game, and follows a handicap that changes no score', async () => {
  const book = await openBook();
  const nights = follow(book);
  const game = await bowl(book, ...perfect);
  await nights.reaches('over A');
  const { game: second } = await book.next(game);
  await nights.reaches('over A', 'playing');
  for (const pins of perfect) await book.send(second, roll(pins));
  await nights.reaches('over A', 'playing', 'over A');
  await book.send(game, { type: 'AmendGame', bowler: 'A', handicap: 10, ...signed });
  await nights.reaches('over A', 'playing', 'over A', 'over A');
  expect(nights.given.at(-1)?.players).toMatchObject([{ total: 600, totalWithHandicap: 610 }]);
});

test('a later process hears of a set that was reopened while none ran, and a new one gets each set once', async () => {
  const data = scratchFolder();
  const before = await openBook({ data });
  const games = await playSet(before, 'Ann', 'Ben', 'Ann');
  await playSet(before, 'Ben', 'Ben');
  await bowl(before, ...perfect);
  await playSet(before, 'Ben');
  await follow(before, { kind: 'tetris' }).reaches('over Ann', 'over Ben');
  await before.close();

  const after = await openBook({ data });
  for (const game of games.slice(1)) await abandon(after, game);
  expect(await after.subscriptions()).toMatchObject([{ to: 'series', behind: 1 }]);
  await follow(after, { kind: 'tetris' }).reaches('playing');
});

test('a series with a damaged game is given as unreadable, and holds up no other', async () => {
  const { book, store } = await openBookAndStore();
  const game = await bowl(book, ...perfect);
  await store.append(game, 13, [JSON.stringify({ game, revision: 13, type: 'BallRolled', data: {}, v: 1 })]);
  await playSet(book, 'Ann', 'Ann');
  const onError = vi.fn();
  const sets = follow(book, { onError });
  await sets.reaches('unreadable', 'over Ann');
  expect([sets.given[0].games, onError.mock.calls]).toEqual([[game], []]);
});
