import { BehaviorSubject } from 'rxjs';
import { describe, expect, test, vi } from 'vitest';
import type { Copy } from '../../src/web/checker/copy.js';
import { mostCharacters } from '../../src/web/keeper/copies.js';
import { examine } from '../../src/web/checker/examine.js';
import { Keeper } from '../../src/web/keeper/keeper.js';
import { mostKept, Shelf } from '../../src/web/keeper/shelf.js';
import { bowl, exportOf } from '../books.js';
import { fileOf, forge, parseHistory } from '../forge.js';
import { signed, startLeague } from '../league/secretary.js';
import { roll, serveInProcess } from '../server/serving.js';

const secret = 'the same secret for every server in this file';

function storage() {
  const items = new Map<string, string>();
  let keys: string[] | undefined;
  return {
    get length() {
      keys = [...items.keys()];
      return items.size;
    },
    key: (index: number) => keys?.[index],
    getItem: (key: string) => items.get(key) ?? null,
    setItem: (key: string, value: string) => items.set(key, value),
    removeItem: (key: string) => items.delete(key),
  } as unknown as Storage;
}

function copies() {
  const all = new Map();
  return {
    get: async (game: string) => all.get(game),
    put: async (game: string, copy: Copy) => void all.set(game, copy),
    remove: async (game: string) => void all.delete(game),
    games: async () => [...all.keys()],
  };
}

/** A browser that has followed three balls. `replace` puts another store behind the same address. */
async function setUp() {
  let server = await serveInProcess({}, { secret });
  const { book } = server;
  const game = await bowl(book, 10, 7, 2);
  const [items, key] = [storage(), new BehaviorSubject<string | null>(null)];
  const stored = copies();
  const openTab = () =>
    new Keeper(new Shelf(() => items), stored, key, task => examine({ ...task, origin: server.url }));
  const keeper = openTab();
  await keeper.follow({ game, title: 'Game' });
  async function replace(history?: Uint8Array, options = { secret }) {
    server = await serveInProcess({}, options);
    if (history) await server.book.import(history);
    return server.book;
  }
  const kept = () => keeper.shelf.get(game)!;
  return {
    book,
    game,
    keeper,
    stored,
    openTab,
    replace,
    kept,
    first: kept().receipt,
    history: await book.export(game),
  };
}

const rewrite = (history: string) => forge(history, events => (events[2].data.pins = events[2].command.body.pins = 6));

const keptHistory = async (keeper: Keeper, subject: string, game = subject) =>
  (await keeper.copyOf(subject))?.histories.get(game)?.join('\n').concat('\n');

test('the receipt keeps up with play and with an honest correction, and raises no alarm', async () => {
  const { book, game, keeper, openTab, kept } = await setUp();
  await book.send(game, roll(4));
  await keeper.follow({ game, title: 'Game' }, 4);
  expect(kept().receipt).toEqual(await book.receipt(game));

  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [7, 3], reason: 'Misread', by: 'Desk' });
  await openTab().check(game);
  expect(kept().receipt).toEqual(await book.receipt(game));
  expect(kept().alarm).toBeUndefined();
  expect(await keptHistory(keeper, game)).toBe(await book.export(game));
});

test.each([
  ['rewritten', rewrite, "A's first ball in frame 2 was 7 and is now 6: A had 28 and now has 26."],
  [
    'cut',
    (history: string) => fileOf(parseHistory(history).slice(0, 3)),
    'The last ball is gone: A had 28 and now has 24.',
  ],
  ['gone', () => undefined, 'The game is gone: A had 28.'],
])('a game that is %s is noticed in an open tab and on a later visit', async (alarm, change, summary) => {
  for (const revisits of [false, true]) {
    const { game, keeper, openTab, replace, kept, first, history } = await setUp();
    await replace(change(history));
    await (revisits ? openTab().check(game) : keeper.follow({ game, title: 'Game' }));
    expect(kept()).toMatchObject({ alarm, receipt: first, departures: [{ summary }] });
    expect(await keptHistory(keeper, game)).toBe(history);
  }
});

test('playing on after a rewrite never replaces the receipt, and restoring the history ends the alarm', async () => {
  const { game, keeper, openTab, replace, kept, first, history } = await setUp();
  const cheat = await replace(rewrite(history));
  for (const revision of [4, 5]) {
    await cheat.send(game, roll(1));
    await keeper.follow({ game, title: 'Game' }, revision);
    await openTab().follow({ game, title: 'Game' }, revision);
    expect(kept()).toMatchObject({ alarm: 'rewritten', receipt: first });
  }
  await replace(Buffer.from(history));
  await keeper.check(game);
  expect(kept().alarm).toBeUndefined();
});

test('a brief renewal carries no events, and still lets no rewrite through', async () => {
  const { book, game, keeper, replace, kept, history } = await setUp();
  const fetched = vi.spyOn(globalThis, 'fetch');
  await book.send(game, roll(5));
  await keeper.follow({ game, title: 'Game' }, 4, true);
  const { receipt } = kept();
  expect([receipt.revision, fetched.mock.calls.length]).toEqual([4, 1]);
  expect(await (await fetch(fetched.mock.calls[0]![0])).json()).toEqual(receipt);

  const rewritten = await replace(rewrite(history));
  for (const pins of [5, 1]) await rewritten.send(game, roll(pins));
  await keeper.follow({ game, title: 'Game' }, 5, true);
  expect(kept()).toMatchObject({ alarm: 'rewritten', receipt });
});

test('a ball that was edited under its old hash is a rewrite', async () => {
  const { game, keeper, kept, history } = await setUp();
  const { store, url } = await serveInProcess({}, { secret });
  await store.append(game, 0, history.replaceAll('"pins":7', '"pins":6').trimEnd().split('\n'));
  expect(await examine({ origin: url, game, kept: kept().receipt, whole: true })).toMatchObject({
    departures: [{ how: 'rewritten', summary: 'Its past was changed: A had 28 and now has 26.' }],
  });
  expect(keeper.keyChanged).toBe(false);
});

test('under a new key the old receipt stays, until that key is trusted', async () => {
  const { game, keeper, replace, kept, first, history } = await setUp();
  const other = await replace(Buffer.from(history), { secret: `another ${secret}` });
  await keeper.check(game);
  expect([keeper.keyChanged, kept().alarm, kept().receipt]).toEqual([true, undefined, first]);
  keeper.trustedKey.next(await other.publicKey());
  await keeper.check(game);
  expect([keeper.keyChanged, kept().receipt]).toEqual([false, await other.receipt(game)]);
});

test('a check that fails is no alarm, and no pass', async () => {
  const { game, keeper, kept } = await setUp();
  const offline = new Keeper(keeper.shelf, copies(), keeper.trustedKey, async () => ({ failure: 'No answer.' }));
  await offline.check(game);
  expect([kept().alarm, offline.progress.get(game)]).toEqual([undefined, { failure: 'No answer.' }]);
});

test('a sign-in page in place of the history is no alarm, and a receipt that is withheld is no pass', async () => {
  const { game, keeper, kept, first, history } = await setUp();
  const answer = (text: string) => vi.spyOn(globalThis, 'fetch').mockImplementationOnce(async () => new Response(text));
  const unsigned = { failure: 'The server gave no valid receipt for the game as it stands.' };
  const spoilt = JSON.stringify({ ...first, scores: { A: 300 } });
  for (const [text, progress] of [
    ['<html>\n<p>Sign in to our Wi-Fi</p>\n</html>', { failure: 'What came back is not a history.' }],
    [history, unsigned],
    [history + spoilt, unsigned],
  ] as const) {
    answer(text);
    await keeper.check(game);
    expect([kept().alarm, kept().receipt, keeper.progress.get(game)]).toEqual([undefined, first, progress]);
  }
  keeper.forget(game);
  answer(spoilt);
  await keeper.follow({ game, title: 'Game' });
  expect([kept(), keeper.progress.get(game)]).toEqual([undefined, unsigned]);
});

test('the oldest receipts make room, but not one that has raised an alarm', async () => {
  const { first } = await setUp();
  const items = storage();
  const shelf = new Shelf(() => items);
  for (let n = 0; n < mostKept + 2; n++) {
    const alarm = n === 0 ? 'gone' : undefined;
    shelf.put({ receipt: { ...first, game: `g${n}` }, title: '', at: new Date(n).toISOString(), alarm });
  }
  expect([items.length, shelf.all()[0]?.receipt.game, shelf.newest().at(-1)?.receipt.game]).toEqual([
    mostKept,
    'g0',
    'g0',
  ]);
  expect([0, 1, 2, 3].map(n => shelf.get(`g${n}`) !== undefined)).toEqual([true, false, false, true]);
});

test('where the browser stores nothing, receipts last as long as the page', async () => {
  const { game, kept } = await setUp();
  const shelf = new Shelf(() => {
    throw new Error('Storage is off');
  });
  shelf.put(kept());
  expect([shelf.saves, shelf.all().length, shelf.get(game)]).toEqual([false, 1, kept()]);
});

test('the history follows once brief renewals end, though the receipt is up to date', async () => {
  const { book, game, keeper, history } = await setUp();
  await book.send(game, roll(5));
  await keeper.follow({ game, title: 'Game' }, 4, true);
  expect(await keptHistory(keeper, game)).toBe(history);
  await keeper.follow({ game, title: 'Game' }, 4);
  expect(await keptHistory(keeper, game)).toBe(await book.export(game));
});

test('the oldest histories make room, and their receipts stay', async () => {
  const { book, game, keeper, stored, kept } = await setUp();
  keeper.shelf.put({ ...kept(), size: mostCharacters, at: new Date(0).toISOString() });
  const other = await bowl(book, 3);
  await keeper.follow({ game: other, title: 'Other' });
  expect([await stored.games(), kept().receipt.game]).toEqual([[other], game]);
});

test('where the browser has no room for a history, that lasts as long as the page', async () => {
  const { book, game, keeper, stored } = await setUp();
  stored.put = () => Promise.reject(new Error('Full'));
  await book.send(game, roll(5));
  await keeper.follow({ game, title: 'Game' });
  expect([keeper.saves, await keptHistory(keeper, game)]).toEqual([false, await book.export(game)]);
});

test('storage counts as refused only from a write that fails until one succeeds', async () => {
  const { book, game, keeper, stored } = await setUp();
  const seen: boolean[] = [];
  for (const isFull of [false, true, false]) {
    stored.put = async () => {
      seen.push(keeper.saves);
      if (isFull) throw new Error('Full');
    };
    await book.send(game, roll(1));
    await keeper.follow({ game, title: 'Game' });
    seen.push(keeper.saves);
  }
  // Each pair is from during a write and after it.
  expect(seen).toEqual([true, true, true, false, false, true]);
});

describe('a league', () => {
  async function opened() {
    const browser = await setUp();
    const league = await startLeague({}, browser.book);
    await league.enter({ Owls: 'Ann 150', Larks: 'Ben 160' });
    await league.pair(1, ['Owls', 'Larks']);
    const empty = await exportOf(browser.book);
    await league.night(1, { Owls: 'Ann 137 160 170', Larks: 'Ben 140 150 160' });
    const { stream } = await league.table();
    const follow = () => browser.keeper.follow({ game: stream, title: 'L', league: 'L' });
    await follow();
    const { game } = await league.lineOf('Ann', 1, 1);
    return { ...browser, league, stream, follow, empty, game, kept: () => browser.keeper.shelf.get(stream)! };
  }

  test('is kept with its games, and a correction raises no alarm', async () => {
    const { book, keeper, stream, follow, game, kept } = await opened();
    await book.send(game, { type: 'RecordTotal', bowler: 'Ann', total: 173, ...signed });
    await follow();
    expect([kept().alarm, keeper.progress.get(stream)]).toEqual([undefined, 'checked']);
    expect((await keeper.copyOf(stream))?.receipt).toEqual(await book.leagues.receipt('L'));
    expect(await keptHistory(keeper, stream, game)).toBe(await book.export(game));
  });

  test('raises an alarm when one of its games is rewritten', async () => {
    const { book, replace, follow, game, kept } = await opened();
    const [all, own] = [await exportOf(book), await book.export(game)];
    const forged = forge(own.replaceAll('"total":137', '"total":300'), () => {});
    await replace(Buffer.from(all.replace(own, String(forged))));
    await follow();
    expect(kept().departures).toMatchObject([
      { game, summary: expect.stringContaining('Ann had 137 and now has 300') },
    ]);
  });

  test('names the week that a restore lost', async () => {
    const { replace, follow, empty, kept } = await opened();
    await replace(Buffer.from(empty));
    await follow();
    const told = kept().departures!.flatMap(({ summary, details }) => [summary, ...details]);
    expect(told.join(' ')).toMatch(/Gone: Week 1 takes .*Week 1, game 1\. The game is gone: Ann had 137/);
  });
});
