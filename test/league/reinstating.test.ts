import { expect, test } from 'vitest';
import { openTerminal } from '../cli/terminal.js';
import { firstNight, signed, startDuos } from '../server/duos.js';
import { bowling, roll, serveInProcess } from '../server/serving.js';

const abandon = { type: 'AbandonGame', reason: 'A slip of the thumb' } as const;
const reinstate = { type: 'ReinstateGame', by: 'Kim', reason: 'It was bowled' } as const;
const forbidden = { code: 'access.forbidden' };

/** Game 1 of week 1, bowled at the lanes and then voided from there. */
async function voidedMatch() {
  const served = await serveInProcess();
  const { book, client } = served;
  const secretary = { token: await startDuos(served) };
  async function bowl(scores: Record<string, number>) {
    const lines = Object.keys(scores).map((bowler, at) => ({ bowler, team: ['Pin Pals', 'Gutter Kings'][at] }));
    const lane = await book.leagues.token('Duos', { week: 1, team: 'Pin Pals' });
    const asked = { week: 1, team: 'Pin Pals', number: 1, lines };
    const { game, token } = await client.leagues.openLanes('Duos', asked, { token: lane });
    for (const [bowler, total] of Object.entries(scores)) await book.send(game, { type: 'RecordTotal', bowler, total });
    return { game, host: { token } };
  }
  const tables = async () => {
    const { teams, bowlers } = await book.league('Duos', { week: 1 });
    return { teams, bowlers, standings: await book.standings({ league: 'Duos' }) };
  };
  const { game, host } = await bowl({ Ann: 200, Cy: 120 });
  const before = await tables();
  await client.send(game, abandon, host);
  expect(await tables()).not.toEqual(before);
  return { ...served, secretary, game, host, bowl, tables, before };
}

test('a secretary undoes a void, and the tables, record, log, results and audit follow', async () => {
  const { book, client, secretary, game, tables, before } = await voidedMatch();
  const preview = await client.leagues.correct('Duos', game, reinstate, { ...secretary, dryRun: true });
  const made = await client.leagues.correct('Duos', game, reinstate, secretary);
  expect(made).toEqual(preview);
  expect(made.recorded).toEqual(['Kim reinstates the game: It was bowled']);
  expect(await tables()).toEqual(before);

  expect((await book.leagues.amendments('Duos')).map(({ by }) => by)).toEqual(['Kim', null]);
  expect((await book.log(game)).at(-1).sentence).toMatch(/^Kim reinstates the game: It was bowled \[.*secretary/);
  const statuses = [];
  for await (const { summary } of book.results()) if (statuses.push(summary.status) === 3) break;
  expect(statuses).toEqual(['over', 'abandoned', 'over']);
  const audit = await book.audit(game);
  expect(audit.ok).toBe(true);
  expect(audit.games[0].corrections).toMatchObject([{ now: 'reinstated', by: 'Kim', sender: 'secretary' }]);
  expect((await book.leagues.audit('Duos')).ok).toBe(true);
});

test('no host can, by any way in, and no secretary of another league', async () => {
  const { book, client, game, host } = await voidedMatch();
  await expect(client.send(game, reinstate, host)).rejects.toMatchObject(forbidden);
  await expect(client.leagues.correct('Duos', game, reinstate, host)).rejects.toMatchObject(forbidden);
  await expect((await client.play(game, host.token)).send(reinstate)).rejects.toMatchObject(forbidden);
  const { token } = await book.leagues.start({ name: 'Others' });
  await expect(client.leagues.correct('Others', game, reinstate, { token })).rejects.toMatchObject({
    code: 'league.unknown-game',
  });
  expect((await book.view(game)).status).toBe('abandoned');
});

test.each([
  ['the same bowlers', { Ann: 100, Cy: 150 }],
  ['other bowlers', { Ben: 100, Di: 150 }],
])('a game that was started again with %s must be voided first', async (_, scores) => {
  const { book, client, secretary, game, bowl, tables, before } = await voidedMatch();
  const again = await bowl(scores);
  await expect(client.leagues.correct('Duos', game, reinstate, secretary)).rejects.toMatchObject({
    code: 'league.replaced',
    message: `Game ${again.game} counts in its place, as game 1 of week 1. Void that game first.`,
  });
  expect((await book.view(game)).status).toBe('abandoned');

  await client.leagues.correct('Duos', again.game, abandon, secretary);
  const { recorded } = await client.leagues.correct('Duos', game, reinstate, secretary);
  expect(recorded.at(-1)).toBe('Kim reinstates the game: It was bowled');
  expect(await book.leagues.games('Duos')).toEqual([game]);
  expect(await tables()).toEqual(before);
  expect((await book.leagues.audit('Duos')).ok).toBe(true);
});

test("a score that was struck from a recap comes back beside its team-mates'", async () => {
  const served = await serveInProcess();
  const { book } = served;
  await startDuos(served);
  await book.leagues.recap('Duos', firstNight);
  const { teams } = await book.league('Duos');
  const lines = firstNight.lines.with(0, { ...firstNight.lines[0], scores: [175, 170, null] });
  await book.leagues.recap('Duos', { week: 1, lines, ...signed });
  const [{ game }] = await book.list({ status: 'abandoned' });
  // As after a crash between the two steps.
  await book.send(game, reinstate);
  await book.leagues.correct('Duos', game, reinstate);
  expect((await book.league('Duos')).teams).toEqual(teams);
});

test('the operator brings back any bowling game, which goes on where it stopped', async () => {
  const { client, operatorToken } = await serveInProcess();
  const { game, token } = await client.create(bowling);
  await client.send(game, roll(7), { token });
  await expect(client.send(game, reinstate, { token: operatorToken })).rejects.toMatchObject({
    code: 'bowling.not-abandoned',
  });
  await client.send(game, abandon, { token });
  await client.send(game, reinstate, { token: operatorToken });
  await client.send(game, roll(3), { token });
  expect(await client.view(game)).toMatchObject({ status: 'playing', up: { frame: 2 } });
});

test('the terminal reinstates a game, and tells its league what changed', async () => {
  const { scorebook, json } = openTerminal();
  const opener = JSON.stringify({ ...bowling, league: 'Solo', week: 1 });
  const { game } = await json('send', 'new', opener);
  await scorebook('send', game, '{"type":"RecordTotal","bowler":"A","total":150}');
  const voidAndUndo = async () => {
    await scorebook('abandon', game, '--reason', 'a slip');
    return json('reinstate', game, '--by', 'Kim', '--reason', 'it was bowled');
  };
  expect(await voidAndUndo()).toMatchObject({ status: 'over' });
  await scorebook('league', 'start', 'Solo');
  await scorebook('league', 'take', 'Solo');
  expect(await voidAndUndo()).toMatchObject({ recorded: ['Kim reinstates the game: it was bowled'] });
});
