import { firstValueFrom, Subject } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { methods } from '../../src/client/routes.js';
import { Dispatcher } from '../../src/runtime/dispatcher.js';
import { Forms } from '../../src/runtime/forms.js';
import { LiveQueries } from '../../src/runtime/live-queries.js';
import { bearsOn } from '../../src/runtime/reads.js';
import { bowl, openBook } from '../books.js';
import { valuesOf } from '../feeds/following.js';
import { roll, until } from '../server/serving.js';
import { furnished, methodOf } from './samples.js';

test('a commit wakes only the queries that read its stream', async () => {
  const { book, game } = await furnished();
  const other = await bowl(book);
  const busy = valuesOf(book.live.view(other));
  // The first commit that a store hears of may be any stream's.
  await book.send(other, roll(0));
  await until(() => expect(busy.at(-1)?.revision).toBe(1));
  const league = valuesOf(book.watchLeague('Duos'));
  const quiet = [
    league,
    valuesOf(book.watchSeries(game)),
    valuesOf(book.live.view(game)),
    valuesOf(book.live.leagues.list()),
  ];
  await until(() => expect(quiet.map(seen => seen.length)).toEqual([1, 1, 1, 1]));

  const runs = vi.spyOn(Forms.prototype, 'live');
  for (const revision of [2, 3, 4]) {
    await book.send(other, roll(1));
    await until(() => expect(busy.at(-1)?.revision).toBe(revision));
  }
  expect(runs.mock.calls.map(([, { input }]) => input)).toEqual([{ game: other }, { game: other }, { game: other }]);

  await book.send(game, roll(2));
  await until(() => expect(quiet.map(seen => seen.length)).toEqual([2, 2, 2, 1]));
  expect(league.at(-1)).toEqual(await book.league('Duos'));
});

test('no query is woken by a stream that it cannot have read', async () => {
  const { book, calls, tokens } = await furnished();
  const runs = vi.spyOn(Dispatcher.prototype, 'watch');
  const wokenByAll = [];
  for (const [name] of Object.entries(methods).filter(([, { kind }]) => kind === 'query')) {
    await firstValueFrom(methodOf(book.live, name)(...calls[name], { token: tokens.operator }));
    const { reads } = await firstValueFrom(runs.mock.results.at(-1)!.value);
    if (['0123456789abcdef', 'league-0123'].every(bearsOn(reads))) wokenByAll.push(name);
  }
  expect(wokenByAll).toEqual([]);
});

test('a query hears of a stream that did not exist when it read', async () => {
  const book = await openBook();
  const game = await bowl(book, ...Array<number>(12).fill(10));
  const [series, leagues] = [valuesOf(book.watchSeries(game)), valuesOf(book.live.leagues.list())];
  await until(() => expect([series.length, leagues.length]).toEqual([1, 1]));
  const next = await book.next(game);
  await book.leagues.start({ name: 'Duos' });
  await book.send(next.game, roll(4));
  await book.send(next.game, roll(4));
  await until(async () => expect(series.at(-1)).toEqual(await book.series(game)));
  await until(() => expect(leagues.at(-1)).toMatchObject([{ name: 'Duos' }]));
});

test('a commit between a read and its answer is not missed', async () => {
  const commits = new Subject<string>();
  const store = {
    onCommit(listener) {
      const listening = commits.subscribe(listener);
      return () => listening.unsubscribe();
    },
  };
  let stored = 0;
  async function ask() {
    const read = String(stored);
    await Promise.resolve();
    if (stored === 0) commits.next(`game-${++stored}`);
    return { json: read, digest: read, reads: JSON.stringify({ streams: ['game-1'], prefixes: [] }) };
  }
  const seen = valuesOf(new LiveQueries(store).watch('key', ask));
  await until(() => expect(seen.map(({ json }) => json)).toEqual(['0', '1']));
});
