import { createHash } from 'node:crypto';
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lastValueFrom } from 'rxjs';
import { expect, onTestFinished, test } from 'vitest';
import { streamTypesWith } from '../src/games/stream-types.js';
import { auditFile } from '../src/index.js';
import { serve } from '../src/server/index.js';
import { openBook } from './books.js';
import { parseHistory } from './forge.js';
import { scratchFolder } from './scratch.js';
import { clientOf } from './server/serving.js';

const games = streamTypesWith();
const path = (name: string) => join('test/golden/format-1', name);
const read = (name: string) => readFileSync(path(name), 'utf8');
const expected = JSON.parse(read('expected.json'));
const histories = Object.keys(expected.views);

function storeOptions() {
  const data = scratchFolder();
  copyFileSync(path('events.db'), join(data, 'events.db'));
  return { data, secret: expected.secret, clock: false };
}

test.each(histories)('%s passes its audit, replays to the same views and exports to the same bytes', async name => {
  expect((await auditFile(path(name))).ok).toBe(true);
  const book = await openBook();
  await book.import(path(name));
  let exported = '';
  for (const view of expected.views[name]) {
    // A view may gain fields, but must keep those that it had.
    expect(await lastValueFrom(book.replay(view.game))).toMatchObject(view);
    exported += await book.export(view.game);
  }
  expect(exported).toBe(read(name));
});

test('the histories hold every type of event', () => {
  const files = readdirSync('test/golden', { recursive: true, encoding: 'utf8' }).filter(name =>
    name.endsWith('.jsonl'),
  );
  const events = files.flatMap(name => parseHistory(readFileSync(join('test/golden', name), 'utf8')));
  const held = new Set(events.map(({ type }) => type));
  expect(games.flatMap(({ eventTypes }) => eventTypes).filter(type => !held.has(type))).toEqual([]);
});

test('the receipt checks out', async () => {
  const report = await auditFile(path('bowling.jsonl'), { receipt: read('receipt.json'), key: expected.key });
  expect([report.ok, report.games[0].checks.receipt]).toEqual([true, 'passed']);
});

test('the store opens whole, and its secret gives the same key', async () => {
  const book = await openBook(storeOptions());
  const backup = createHash('sha256');
  for await (const piece of book.exportAll()) backup.update(piece);
  expect(backup.digest('hex')).toBe(expected.backupHash);
  const listed = (await book.list()).map(({ game, players }) => [game, players.map(({ score }) => score)]);
  expect(Object.fromEntries(listed)).toEqual(expected.scores);
  for await (const { findings } of book.auditAll()) expect(findings).toEqual([]);
  expect(await book.publicKey()).toBe(expected.key);
});

test('the store still knows its command ids and the rows of its sheet', async () => {
  const book = await openBook(storeOptions());
  const retried = await book.send(expected.bowling, { type: 'RollBall', pins: 10 }, { commandId: 'first ball' });
  expect(retried.revision).toBe(1);
  expect((await book.import(path('sheet.csv'))).games.map(({ outcome }) => outcome)).toEqual([
    'unchanged',
    'unchanged',
  ]);
});

test('its paused match goes on with the tokens that were given out', async () => {
  const book = await openBook(storeOptions());
  const server = await serve(book, { port: 0, log: { write: () => {} } });
  onTestFinished(() => server.close());
  const client = clientOf(server.url);
  await client.send(expected.match, { type: 'ResumeMatch' }, { token: expected.tokens.host });
  await client.send(expected.match, { type: 'HardDrop', player: 'Ada' }, { token: expected.tokens.player });
  expect((await client.view(expected.match)).players[0].stones).toBe(2);
  expect((await client.audit(expected.match)).ok).toBe(true);
});
