import { firstValueFrom } from 'rxjs';
import { expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { openBook } from '../books.js';

async function bookWithLeague() {
  const book = await openBook();
  await book.leagues.start({ name: 'Duos' });
  return { book, stream: (await book.league('Duos')).stream };
}

test.each([
  ['view', (book, id) => book.view(id)],
  ['view at a revision', (book, id) => book.view(id, { at: 0 })],
  ['replay', (book, id) => firstValueFrom(book.replay(id))],
  ['watch', (book, id) => firstValueFrom(book.watch(id))],
  ['events', (book, id) => firstValueFrom(book.events(id))],
  ['send', (book, id) => book.send(id, { type: 'EnterTeam', team: 'Owls' })],
  ['series', (book, id) => book.series(id)],
  ['next', (book, id) => book.next(id)],
  ['export as a score sheet', (book, id) => book.export(id, { format: 'csv' })],
])("a league's stream is no game to %s", async (_, ask) => {
  const { book, stream } = await bookWithLeague();
  await expect(ask(book, stream)).rejects.toMatchObject({ code: 'game.unknown' });
});

test('a league cannot be created as a game', async () => {
  const book = await openBook();
  await expect(book.create({ type: 'StartLeague', name: 'Duos' } as never)).rejects.toMatchObject({
    code: 'command.invalid',
    message: 'A game begins with StartBowling or HostMatch, not StartLeague.',
  });
});

test("a league's stream can be audited, signed and exported by its id", async () => {
  const { book, stream } = await bookWithLeague();
  const receipt = await book.receipt(stream);
  const passed = { ok: true, games: [{ game: stream, kind: 'league', checks: { receipt: 'passed' } }] };
  expect(await book.audit(stream, { receipt })).toMatchObject(passed);
  expect(await auditFile(Buffer.from(await book.export(stream)), { receipt })).toMatchObject(passed);
  expect(await auditFile(await book.export(stream, { format: 'packed' }), { receipt })).toMatchObject(passed);
  await expect(book.audit('league-0')).rejects.toMatchObject({ code: 'game.unknown' });
});

test('a score sheet of the whole store passes over its leagues', async () => {
  const { book } = await bookWithLeague();
  await book.create({ type: 'StartBowling', bowlers: ['Ann'] });
  let sheet = '';
  for await (const piece of book.exportAll({ format: 'csv' })) sheet += piece;
  expect(sheet.trimEnd().split('\n')).toEqual([expect.stringContaining('bowler'), expect.stringContaining('Ann')]);
});
