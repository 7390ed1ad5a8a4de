import { expect, test } from 'vitest';
import { leagueStream } from '../../src/history/league-stream.js';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { signed, startDuel } from '../league/secretary.js';
import { finish } from '../series/playing.js';
import { expectFailure } from '../store/sample-stores.js';
import { garble, openPlace } from './stores.js';

/** League L after one night. `reopen` gives a book that remembers nothing from before the damage. */
async function afterOneNight() {
  const { book, data } = await openPlace();
  const league = await startDuel({}, book);
  await league.night(1, { Owls: 'Ann 150 160 170', Larks: 'Di 140 150 160' });
  return { book, data, games: await book.leagues.games('L'), reopen: () => openBook({ data, clock: false }) };
}

test.each([
  [0, leagueStream('M')],
  [1, 'M'],
])('a league that is garbled at revision %i is listed as %s, and spoils no other', async (revision, name) => {
  const { book, data, games, reopen } = await afterOneNight();
  await book.leagues.start({ name: 'M' });
  await book.leagues.send('M', { type: 'EnterTeam', team: 'Wrens' });
  const { game: ofM } = await book.create({ type: 'StartBowling', bowlers: ['Cy'], league: 'M' });
  const ofNone = await bowl(book);
  garble(data, leagueStream('M'), revision);

  const { leagues } = await reopen();
  const problem = `Game ${leagueStream('M')} is damaged at revision ${revision}. An audit says how.`;
  expect(await leagues.list()).toMatchObject([
    { name: 'L', teams: 2 },
    { name, problem },
  ]);
  expect(await leagues.leagueOf(games[0])).toEqual({ name: 'L', week: 1 });
  expect(await leagues.leagueOf(ofNone)).toBeUndefined();
  await expectFailure(leagues.leagueOf(ofM), 'history.damaged');
  expect((await openTerminal().scorebook('league', 'list', '--data', data)).out).toContain(`${name}: ${problem}`);
});

test.each([0, 1])('a released game that is garbled at revision %i is named, and blocks no proof', async revision => {
  const { data, games, reopen } = await afterOneNight();
  garble(data, games[0], revision);
  const book = await reopen();
  await book.leagues.send('L', { type: 'ReleaseGames', games: [games[0]], ...signed });

  expect((await book.leagues.receipt('L')).games.map(({ game }) => game)).toEqual([
    leagueStream('L'),
    ...games.slice(1),
  ]);
  const warnings: string[] = [];
  const evidence = await book.leagues.evidence('L', { onWarning: warning => warnings.push(warning) });
  expect(warnings).toEqual([`Game ${games[0]} is damaged at revision ${revision}, and was left out.`]);
  expect((await auditFile(Buffer.from(evidence), { key: await book.publicKey() })).ok).toBe(true);
  expect((await (await openBook()).import(await book.leagues.export('L', { format: 'packed' }))).ok).toBe(true);
});

test.each([
  ["the second game's opener is cut", 1, 0, undefined],
  ["the last game's opener is cut", 2, 0, undefined],
  ['an opener has lost its link', 1, 0, `replace(line, '"follows"', '"fellows"')`],
  ['the line that a link names is cut', 0, 1, undefined],
])('a series is never shorter in silence when %s', async (_, index, revision, sql) => {
  const { book, data } = await openPlace();
  const games: string[] = [await bowl(book)];
  for (const at of [0, 1]) {
    await finish(book, games[at], { A: 100 });
    games.push((await book.next(games[at])).game);
  }
  garble(data, games[index], revision, sql);

  for (const game of games) {
    const other = await openBook({ data, clock: false });
    for (const asking of [() => other.series(game), () => other.seriesReceipt(game)]) {
      const answer = await asking().then(
        ({ games: found }) => found.length,
        (error: Error) => error.message,
      );
      expect([3, `Game ${games[index]} is damaged at revision ${revision}. An audit says how.`]).toContain(answer);
    }
  }
});
