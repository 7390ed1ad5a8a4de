import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { brotliDecompressSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { auditFile } from '../src/index.js';
import { serve } from '../src/server/index.js';
import { openBook } from './books.js';
import { scratchFolder } from './scratch.js';

const path = (name: string) => join('test/golden/club-1', name);
const read = (name: string) => readFileSync(path(name), 'utf8');
const expected = JSON.parse(read('expected.json'));
const { secret, key, tokens, receipts } = expected;
const { lanes, night, set } = expected.games;
const league = 'Monday Pairs';

function openStore() {
  const data = scratchFolder();
  copyFileSync(path('events.db'), join(data, 'events.db'));
  return openBook({ data, secret, clock: false });
}

async function importHistories() {
  const book = await openBook({ store: ':memory:', secret, clock: false });
  for (const name of ['league.jsonl', 'night.jsonl', 'set.jsonl']) await book.import(path(name));
  return book;
}

/** Serves the store, and gives a way to post to it. */
async function serveStore() {
  const book = await openStore();
  const server = await serve(book, { port: 0, log: { write: () => {} } });
  onTestFinished(() => server.close());
  async function post(route: string, token: string, body: object) {
    const response = await fetch(`${server.url}/api/${route}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });
    return { status: response.status, ...JSON.parse(await response.text()) };
  }
  return { book, post };
}

test('the store opens whole, and its secret gives the same key', async () => {
  const book = await openStore();
  const backup = await text(book.exportAll());
  expect(createHash('sha256').update(backup).digest('hex')).toBe(expected.backupHash);
  const listed = (await book.list()).map(({ game, players }) => [game, players.map(({ score }) => score)]);
  expect(Object.fromEntries(listed)).toEqual(expected.scores);
  for await (const { findings } of book.auditAll()) expect(findings).toEqual([]);
  expect((await book.leagues.audit(league)).ok).toBe(true);
  expect(await book.publicKey()).toBe(key);
});

test.each([
  ['the store', openStore],
  ['an import of the histories', importHistories],
])('%s gives the same sheets, series and exports', async (_, open) => {
  const book = await open();
  // An answer may gain fields, but must keep those that it had.
  for (const sheet of expected.sheets) expect(await book.league(league, { week: sheet.week })).toMatchObject(sheet);
  expect(await book.series(night[0])).toMatchObject(expected.series.night);
  expect(await book.series(set[0])).toMatchObject(expected.series.set);
  expect(await text(book.leagues.export(league))).toBe(read('league.jsonl'));
  expect(await book.export(night[0], { series: true })).toBe(read('night.jsonl'));
  expect(await book.export(set[0], { series: true })).toBe(read('set.jsonl'));
});

test.each([
  ['game', 'night.jsonl', 1],
  ['night', 'night.jsonl', 2],
  ['set', 'set.jsonl', 2],
  ['set', 'set.sbk', 2],
  ['league', 'league.jsonl', 18],
])('the receipt of the %s holds for %s', async (subject, file, histories) => {
  const { ok, games } = await auditFile(path(file), { receipt: JSON.stringify(receipts[subject]), key });
  expect(ok).toBe(true);
  expect(games.filter(({ checks }) => checks.receipt === 'passed')).toHaveLength(histories);
});

test('the packed set unpacks to the same bytes, and packs to the same columns', async () => {
  const book = await openBook({ store: ':memory:', clock: false });
  await book.import(path('set.sbk'));
  expect(await book.export(set[0], { series: true })).toBe(read('set.jsonl'));

  // Another Brotli may compress the same columns to other bytes.
  const contents = (file: Uint8Array) => ({
    header: [...file.subarray(0, 9)],
    columns: JSON.parse(brotliDecompressSync(file.subarray(9)).toString()),
  });
  const stored = contents(readFileSync(path('set.sbk')));
  expect(stored.columns[0].fields).toContainEqual(['time', expect.any(Array)]);
  expect(contents(await book.export(set[0], { series: true, format: 'packed' }))).toEqual(stored);
});

test('a recap and the mended sheets add nothing when they are sent again', async () => {
  const book = await openStore();
  expect(await book.leagues.recap(league, expected.recap)).toMatchObject({ recorded: [], changes: [] });
  await book.import(path('week-1-mended.csv'), { league, update: true });
  await book.import(path('frames-mended.csv'), { update: true });
  const backup = await text(book.exportAll());
  expect(createHash('sha256').update(backup).digest('hex')).toBe(expected.backupHash);
});

test("an import's corrections are still told from an official's", async () => {
  const book = await openStore();
  // The sheet mended Ann's game, so its first figure is news again. Kim corrected Cy's, and that stands.
  const week = await book.import(path('week-1.csv'), { league, update: true });
  expect(week.games.filter(({ outcome }) => outcome !== 'unchanged')).toMatchObject([
    { outcome: 'updated', message: 'For Ann, the total was 173 and is now 137.' },
  ]);
  expect((await book.import(path('frames.csv'), { update: true })).games).toMatchObject([
    { outcome: 'updated', message: 'For Eve, frame 3 was 81 and is now 9-; the handicap is now 20, and was 25.' },
  ]);
});

test('a cursor gives just what came after it', async () => {
  const book = await openStore();
  const { cursor, hashesAfter } = expected.feed;
  const hashes = [];
  for await (const { event } of book.feed({ after: cursor })) {
    hashes.push(event.hash);
    if (hashes.length === hashesAfter.length) break;
  }
  expect(hashes).toEqual(hashesAfter);
});

test('a subscription goes on from its checkpoint', async () => {
  const book = await openStore();
  expect(await book.subscriptions()).toMatchObject(expected.subscriptions);
  const ended: string[] = [];
  book.subscribe('final-scores', ({ game }) => void ended.push(game), { to: 'results' });
  await vi.waitFor(() => expect(ended).toEqual([set[0]]), { timeout: 30_000 });
});

test("the operator's, the secretary's and a lane's tokens still run the league", async () => {
  const { post } = await serveStore();
  const route = `leagues/${encodeURIComponent(league)}`;
  const entry = { type: 'EnterBowler', bowler: 'Jo' };
  expect(await post('leagues', tokens.operator, { name: 'Friday' })).toMatchObject({ status: 201 });
  expect(await post(`${route}/commands`, tokens.lane, entry)).toMatchObject({ code: expect.stringMatching(/^access/) });
  expect(await post(`${route}/commands`, tokens.secretary, entry)).toMatchObject({ status: 200 });

  const lines = [{ bowler: 'Ann', team: 'Owls' }];
  const opened = await post(`${route}/lanes`, tokens.lane, { week: 3, team: 'Owls', number: 1, lines });
  expect(opened).toMatchObject({ game: lanes });
  const rolled = await post(`games/${lanes}/commands`, tokens.laneHost, { type: 'RollBall', pins: 4 });
  expect(rolled).toMatchObject({ status: 200, events: [{ data: { bowler: 'Cy', pins: 4 } }] });
});

test("the hosts' and the players' tokens still carry on their series", async () => {
  const { book, post } = await serveStore();
  const scorer = await post(`games/${night[0]}/next`, tokens.nightHost, {});
  expect(scorer).toMatchObject({ game: night[1] });
  const rolled = await post(`games/${night[1]}/commands`, scorer.token, { type: 'RollBall', pins: 3 });
  expect(rolled).toMatchObject({ status: 200 });

  const dispute = { type: 'OpenDispute', by: 'Hal', against: 'Ivy', reason: 'Lag' };
  expect(await post(`games/${set[0]}/commands`, tokens.seats.Ivy, dispute)).toMatchObject({ status: 403 });
  expect(await post(`games/${set[0]}/commands`, tokens.seats.Hal, dispute)).toMatchObject({ status: 200 });
  const ruling = { type: 'ResolveDispute', dispute: 1, outcome: 'rejected', by: 'Kim', note: 'None seen' };
  expect(await post(`games/${set[0]}/commands`, tokens.setHost, ruling)).toMatchObject({ status: 200 });
  expect(await post(`games/${set[0]}/next`, tokens.seats.Ivy, {})).toMatchObject({ game: set[1] });
  expect(await book.view(set[1])).toMatchObject({ players: [{ name: 'Hal' }, { name: 'Ivy' }] });
});
