import { createHash } from 'node:crypto';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { firstValueFrom, take, toArray } from 'rxjs';
import { expect, test } from 'vitest';
import { openBook } from './books.js';
import { parseHistory } from './forge.js';
import { scratchFolder } from './scratch.js';
import { describeWithPostgres } from './store/postgres-cluster.js';
import { sql } from './store/throwaway-postgres.js';

const path = (name: string) => join('test/golden/format-1', name);
const read = (name: string) => readFileSync(path(name), 'utf8');
const { secret, key, bowling } = JSON.parse(read('expected.json'));
const { views, cursors, postgres } = JSON.parse(read('expected-resuming.json'));

test.each(Object.keys(views))('%s goes on from where it stood, and still passes its audit', async name => {
  const book = await openBook({ store: ':memory:', clock: false });
  await book.import(path(name));
  const { game, players } = views[name];
  expect(await book.view(game)).toMatchObject(views[name]);
  expect(await book.export(game)).toBe(read(name));

  await book.send(game, { type: 'HardDrop', player: 'Ada' });
  expect((await book.view(game)).players[0].stones).toBe(players[0].stones + 1);
  expect((await book.audit(game)).games[0].findings).toEqual([]);
});

test('a cursor over all games of the SQLite store gives just what came after it', async () => {
  const data = scratchFolder();
  copyFileSync(path('events.db'), join(data, 'events.db'));
  const book = await openBook({ data, secret, clock: false });
  const { events } = await book.send(bowling, { type: 'AbandonGame', reason: 'Void' });
  expect(await firstValueFrom(book.events({ after: cursors.sqlite.cursor }))).toEqual({
    ...events[0],
    kind: 'bowling',
  });
});

describeWithPostgres('the PostgreSQL dump', cluster => {
  async function restored() {
    const store = await cluster().newDatabase();
    // Lines that start with a backslash are for psql, not for the server.
    await sql(store, read('postgres.sql').replace(/^\\.*$/gm, ''));
    return openBook({ store, data: scratchFolder(), secret, clock: false });
  }

  test('opens whole, with its key and its command ids', async () => {
    const book = await restored();
    const backup = createHash('sha256');
    for await (const piece of book.exportAll()) backup.update(piece);
    expect(backup.digest('hex')).toBe(postgres.backupHash);
    const listed = (await book.list()).map(({ game, players }) => [game, players.map(({ score }) => score)]);
    expect(Object.fromEntries(listed)).toEqual(postgres.scores);
    for await (const { findings } of book.auditAll()) expect(findings).toEqual([]);
    expect(await book.publicKey()).toBe(key);

    const strike = { type: 'RollBall', pins: 10 } as const;
    expect((await book.send(postgres.bowling, strike, { commandId: 'first ball' })).revision).toBe(1);
    expect((await book.send(postgres.bowling, strike)).revision).toBe(2);
  });

  test('its cursor gives just the two matches that came after it', async () => {
    const book = await restored();
    const { cursor, before } = cursors.postgres;
    const rest = book.events({ after: cursor }).pipe(take(postgres.events - before), toArray());
    const stored = Object.keys(views).flatMap(name => parseHistory(read(name)));
    expect(await firstValueFrom(rest)).toEqual(stored.map(event => ({ ...event, kind: 'tetris' })));
  });
});
