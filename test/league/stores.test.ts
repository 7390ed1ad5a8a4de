import { expect, test } from 'vitest';
import type { LeagueTable } from '../../src/index.js';
import { exportOf, openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { standIn } from '../store/eventstoredb/stand-in.js';
import { describeWithPostgres } from '../store/postgres-cluster.js';
import { eventually } from '../store/sample-stores.js';
import { sheetOf, signed, startDuel } from './secretary.js';

/** A secretary works on one book, a spectator follows on another, and the backup opens in a third. */
async function expectLeagueOn(store: string | undefined) {
  const data = scratchFolder();
  const { book, night, correct, send, table } = await startDuel(
    { establishedAfter: 3 },
    await openBook({ store, data }),
  );
  const spectator = await openBook({ store, data });
  let seen: LeagueTable | undefined;
  spectator.watchLeague('L').subscribe(each => (seen = each));

  await book.import(sheetOf('1,Owls,Larks,Anne,150,160,170', '1,Larks,Owls,Di,140,140,140'), {
    league: 'L',
    answers: { 'name:Anne': 'new' },
  });
  await night(2, { Owls: 'Ann 150 a 150', Larks: 'Di 150 150 150' });
  await send({ type: 'RenameBowler', bowler: 'Anne', name: 'Ann', ...signed });
  await correct('Ann', 1, 2, 190);
  const expected = await table();
  expect(expected.bowlers[0]).toMatchObject({ name: 'Ann', pins: 810, weeks: [{ handicap: 50 }, { handicap: 30 }] });
  await eventually(() => expect(seen).toEqual(expected));
  expect(await spectator.leagues.list()).toMatchObject([{ name: 'L', week: 2, teams: 2 }]);
  expect((await spectator.leagues.audit('L')).ok).toBe(true);

  const restored = await openBook();
  await restored.import(Buffer.from(await exportOf(book)));
  expect(await restored.league('L')).toEqual(expected);
}

test('a league works on SQLite, and is in its backup', () => expectLeagueOn(undefined));

test('a league works on EventStoreDB, and is in its backup', async () => expectLeagueOn((await standIn()).direct));

describeWithPostgres('on PostgreSQL', cluster => {
  test('a league works, and is in the backup', async () => expectLeagueOn(await cluster().newDatabase()));
});
