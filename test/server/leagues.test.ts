import { describe, expect, test } from 'vitest';
import type { LeagueTable } from '../../src/client/index.js';
import { containerOf } from '../../src/library/scorebook.js';
import { LeagueService } from '../../src/services/leagues/service.js';
import { ask, listen, serveInProcess, until } from './serving.js';
import { firstNight, signed, startDuos } from './duos.js';

const code = (expected: string) => ({ code: expected });
const pointsOf = ({ teams }: LeagueTable) => Object.fromEntries(teams.map(({ name, points }) => [name, points]));
const lines = [
  { bowler: 'Ann', team: 'Pin Pals' },
  { bowler: 'Cy', team: 'Gutter Kings' },
];

async function served() {
  const server = await serveInProcess();
  return { ...server, leagues: server.client.leagues, token: await startDuos(server) };
}

describe('a league over HTTP', () => {
  test('anyone reads it, and only its own secretary or the operator writes', async () => {
    const { url, client, leagues, token, operatorToken } = await served();
    const other = await leagues.start({ name: 'Others' }, { token: operatorToken });
    const before = await client.league('Duos');
    const writes = [
      (given?: string) => leagues.send('Duos', { type: 'EnterTeam', team: 'Strangers' }, { token: given }),
      (given?: string) => leagues.recap('Duos', firstNight, { token: given }),
      (given?: string) => leagues.take('Duos', {}, { token: given }),
      (given?: string) => leagues.import('Duos', Buffer.from('name,week,total\nZed,1,100\n'), { token: given }),
      (given?: string) => leagues.openLanes('Duos', { week: 1, team: 'Pin Pals', number: 1, lines }, { token: given }),
      (given?: string) => leagues.token('Duos', {}, { token: given }),
    ];
    for (const write of writes) {
      await expect(write()).rejects.toMatchObject(code('access.token-needed'));
      await expect(write(other.token)).rejects.toMatchObject(code('access.invalid-token'));
    }
    await expect(leagues.start({ name: 'Mine' }, { token })).rejects.toMatchObject(code('access.forbidden'));
    expect((await ask(`${url}/api/games`, { body: { type: 'StartLeague', name: 'Mine' } })).status).not.toBe(201);

    const stranger = await client.create({ type: 'StartBowling', bowlers: ['Ann'], league: 'Duos', week: 1 });
    await client.send(stranger.game, { type: 'RecordTotal', bowler: 'Ann', total: 300 }, { token: stranger.token });
    expect(await client.league('duos')).toEqual(before);
    expect(await leagues.leagueOf(stranger.game)).toBeUndefined();
    await expect(leagues.token('Duos', { game: stranger.game }, { token })).rejects.toMatchObject(
      code('access.forbidden'),
    );
    expect((await leagues.list()).map(({ name }) => name)).toEqual(['Duos', 'Others']);

    await leagues.take('Duos', {}, { token });
    expect(await leagues.leagueOf(stranger.game)).toBeUndefined();
    await leagues.take('Duos', { games: [stranger.game] }, { token });
    expect(await leagues.leagueOf(stranger.game)).toEqual({ name: 'Duos', week: 1 });
    expect(await leagues.token('Duos', {}, { token: operatorToken })).toBe(token);
  });

  test("a secretary cannot take another league or game by sending to their league's stream", async () => {
    const { url, client, leagues, operatorToken } = await served();
    const mine = await leagues.start({ name: 'Mine' }, { token: operatorToken });
    const { game } = await client.create({ type: 'StartBowling', bowlers: ['Ann'] });

    for (const wanted of [(await client.league('Duos')).stream, game]) {
      const body = {
        type: 'TakeGames',
        week: 1,
        games: [{ game: wanted, number: 1, lines: [{ name: 'Ann', team: null }] }],
      };
      const taken = await ask(`${url}/api/games/${mine.stream}/commands`, { body, token: mine.token });
      expect(taken.status).toBe(404);
      await expect(leagues.token('Mine', { game: wanted }, { token: mine.token })).rejects.toMatchObject(
        code('access.forbidden'),
      );
    }
  });

  test('a correction is previewed, made once, and reaches a socket and a stream', async () => {
    const { url, client, book, leagues, token } = await served();
    await leagues.recap('Duos', firstNight, { token });
    const seen: LeagueTable[] = [];
    client.watchLeague('Duos').subscribe(table => seen.push(table));
    const stream = await listen(`${url}/api/leagues/Duos/live`);
    await until(() => expect([seen.length, stream.data().length]).toEqual([1, 1]));
    expect(seen[0]).toEqual(await book.league('Duos'));
    expect(pointsOf(seen[0]!)).toEqual({ 'Pin Pals': 1, 'Gutter Kings': 3 });

    const { game } = (await leagues.bowler('Duos', 'Ann')).nights[0]!.lines[1]!;
    const command = { type: 'RecordTotal', bowler: 'Ann', total: 180, ...signed } as const;
    const preview = await leagues.correct('Duos', game, command, { token, dryRun: true });
    expect(preview.changes[0]?.sentence).toBe("Ann's game 2 of week 1 goes from 170 to 180.");
    expect(await client.league('Duos')).toEqual(seen[0]);

    const sending = { token, commandId: 'once' };
    expect(await leagues.correct('Duos', game, command, sending)).toEqual(preview);
    await leagues.correct('Duos', game, command, sending);
    await until(() => expect(pointsOf(seen.at(-1)!)).toEqual({ 'Pin Pals': 3, 'Gutter Kings': 1 }));
    await until(() => expect(stream.data().at(-1)).toEqual(seen.at(-1)));
    const { amendments } = await leagues.record('Duos');
    expect(amendments).toMatchObject([signed]);
    expect(await leagues.changes('Duos', amendments[0]!)).toEqual(preview.changes);
    expect((await leagues.audit('Duos')).ok).toBe(true);
    const receipt = await leagues.receipt('Duos');
    const { games } = await client.auditFile(Buffer.from(await leagues.export('Duos')), { receipt });
    expect(games.at(-1)).toMatchObject({ kind: 'league', findings: [], checks: { receipt: 'passed' } });
  });

  test("a lane's token scores its own match and nothing else, and two phones get one game", async () => {
    const { client, leagues, token: secretary } = await served();
    const match = { week: 1, team: 'Pin Pals' };
    const token = await leagues.token('Duos', match, { token: secretary });
    const open = (game: object) => leagues.openLanes('Duos', { ...match, number: 1, lines, ...game }, { token });
    await expect(open({ week: 2 })).rejects.toMatchObject(code('access.forbidden'));
    await expect(leagues.recap('Duos', firstNight, { token })).rejects.toMatchObject(code('access.forbidden'));
    await expect(leagues.token('Duos', {}, { token })).rejects.toMatchObject(code('access.forbidden'));
    await expect(open({ lines: [lines[0], { bowler: 'ann', team: 'Gutter Kings' }] })).rejects.toThrow(/Ann.*twice/i);
    await expect(open({ lines: [{ bowler: 'Ann', team: 'Nobody' }] })).rejects.toThrow('Nobody is not in the match');
    await expect(open({ number: 4 })).rejects.toThrow('no game 4');
    expect(await client.list()).toEqual([]);

    const [one, two] = await Promise.all([open({}), open({ lines: lines.toReversed() })]);
    expect(two).toEqual(one);
    expect(await leagues.games('Duos')).toEqual([one.game]);
    expect(await client.list()).toHaveLength(1);
    await client.send(one.game, { type: 'RollBall', bowler: 'Ann', pins: 7 }, { token: one.token });
    const { matches, bowlers } = await client.league('Duos', match);
    expect(bowlers).toEqual([]);
    expect(matches[0]?.sides.find(({ team }) => team === 'Pin Pals')?.lines).toMatchObject([
      { bowler: 'Ann', score: 7, handicap: 45 },
    ]);

    await client.send(one.game, { type: 'AbandonGame', reason: 'Wrong line-up' }, { token: one.token });
    expect((await open({})).game).not.toBe(one.game);
  });

  test("a lane's link goes on working when its team is renamed", async () => {
    const { client, leagues, token: secretary } = await served();
    const match = { week: 1, team: 'Pin Pals' };
    const token = await leagues.token('Duos', match, { token: secretary });
    const first = await leagues.openLanes('Duos', { ...match, number: 1, lines }, { token });
    await leagues.send('Duos', { type: 'RenameTeam', team: 'Pin Pals', name: 'Pals', ...signed }, { token: secretary });
    expect((await client.league('Duos', match)).matches.map(({ teams }) => teams)).toEqual([
      expect.arrayContaining(['Pals']),
    ]);
    expect(await leagues.openLanes('Duos', { ...match, number: 1 }, { token })).toEqual(first);
    const second = await leagues.openLanes('Duos', { ...match, number: 2, lines }, { token });
    expect(await leagues.games('Duos')).toEqual([first.game, second.game]);
  });

  test('a correction by sheet is recorded as sent by whoever sent the sheet', async () => {
    const { client, book, leagues, token, operatorToken } = await served();
    const sheet = (total: number) => Buffer.from(`week,team,name,game,total\n1,Pin Pals,Ann,1,${total}\n`);
    await leagues.import('Duos', sheet(100), { token });
    await leagues.import('Duos', sheet(110), { token, update: true });
    await client.import(sheet(120), { token: operatorToken, league: 'Duos', update: true });
    await book.import(sheet(130), { league: 'Duos', update: true });
    const [game, ...others] = await leagues.games('Duos');
    expect(others).toEqual([]);
    const { corrections } = (await book.audit(game!)).games[0]!;
    expect(corrections.map(({ sender }) => sender)).toEqual(['host', 'operator', 'local']);
  });

  test("a game's host cannot move it in the league, and a team's name matches in any letter case", async () => {
    const { client, leagues, token: secretary } = await served();
    const token = await leagues.token('Duos', { week: 1, team: 'Pin Pals' }, { token: secretary });
    const shouted = lines.map(line => ({ ...line, team: line.team.toUpperCase() }));
    const lane = await leagues.openLanes('Duos', { week: 1, team: 'pin pals', number: 1, lines: shouted }, { token });
    expect((await client.league('Duos', { week: 1, team: 'pin pals' })).matches).toHaveLength(1);
    const before = await client.league('Duos');
    for (const move of [
      { bowler: 'Ann', teamName: 'Strangers' },
      { bowler: 'Ann', teamName: 'Pin Pals' },
      { week: 2 },
      { gameNumber: 3 },
    ]) {
      const outcome = await leagues.correct(
        'Duos',
        lane.game,
        { type: 'AmendGame', ...move, ...signed },
        { token: lane.token },
      );
      expect(outcome).toMatchObject({
        revision: before.revision,
        changes: [],
        warnings: [expect.stringContaining('keeps its week')],
      });
    }
    await leagues.correct('Duos', lane.game, { type: 'AmendGame', week: 3, ...signed }, { token: secretary });
    expect(await leagues.leagueOf(lane.game)).toEqual({ name: 'Duos', week: 3 });
  });

  test("a secretary's token reaches neither another league's games nor anyone's own", async () => {
    const { client, leagues, token, operatorToken } = await served();
    const other = await leagues.start({ name: 'Others' }, { token: operatorToken });
    const sheet = (total: number) => Buffer.from(`league,week,name,game,total\nOthers,1,Zed,1,${total}\n`);
    await leagues.import('Others', sheet(100), { token: other.token });
    const own = await client.create({ type: 'StartBowling', bowlers: ['Eve'] });
    const before = await client.league('Others');
    const forbidden = code('access.forbidden');
    for (const [game, name] of [
      [own.game, 'Eve'],
      [(await leagues.games('Others'))[0]!, 'Zed'],
    ] as const) {
      await expect(leagues.take('Duos', { games: [game], week: 1 }, { token })).rejects.toMatchObject(forbidden);
      const byId = Buffer.from(`scorebook id,week,name,game,total\n${game},1,${name},1,50\n`);
      await expect(leagues.import('Duos', byId, { token, update: true })).rejects.toMatchObject(forbidden);
    }

    await leagues.import('Duos', sheet(100), { token });
    await leagues.import('Duos', sheet(200), { token, update: true });
    expect(await client.league('Others')).toEqual(before);
    expect(await leagues.games('Duos')).not.toContain((await leagues.games('Others'))[0]);

    const taking = { games: [own.game], week: 1 };
    await leagues.take('Duos', taking, { token: operatorToken });
    await leagues.send('Duos', { type: 'ReleaseGames', games: [own.game], ...signed }, { token });
    await leagues.take('Duos', taking, { token });
    expect(await leagues.games('Duos')).toContain(own.game);
  });

  test('a sheet brings its teams, and says what it changes', async () => {
    const { client, operatorToken } = await serveInProcess();
    const { leagues } = client;
    const { token } = await leagues.start({ name: 'Solo', games: 1 }, { token: operatorToken });
    const sheet = Buffer.from('week,team,opponent,name,game,total\n1,A,B,Ann,1,150\n1,B,A,Ben,1,140\n');
    await expect(leagues.import('Sole', sheet, { token: operatorToken })).rejects.toMatchObject(code('league.unknown'));
    const preview = await leagues.import('Solo', sheet, { token, dryRun: true });
    expect(await client.list()).toEqual([]);
    expect((await leagues.import('solo', sheet, { token })).changes).toEqual(preview.changes);
    expect(pointsOf(await client.league('Solo'))).toEqual({ A: 2, B: 0 });
    const history = Buffer.from(await leagues.export('Solo'));
    await expect(leagues.import('Solo', history, { token })).rejects.toMatchObject(code('access.forbidden'));
  });

  test.each(['Mon/Wed 50% "Früh" #1?', '...', 'ü'.repeat(120)])('a league may be called %s', async name => {
    const { url, client, operatorToken } = await serveInProcess();
    const { token } = await client.leagues.start({ name }, { token: operatorToken });
    await client.leagues.send(name, { type: 'EnterTeam', team: '=A' }, { token });
    expect((await client.league(name)).name).toBe(name);
    const csv = await ask(`${url}/api/leagues/%20${encodeURIComponent(name)}?format=csv`);
    expect(csv.headers['content-disposition']).toMatch(/^attachment; filename(\*=UTF-8''|=")[\w%.-]+\.csv"?$/);
    expect(csv.body).toContain("'=A");
  });

  test('a stored league called .. can still be reached', async () => {
    const { book, client } = await serveInProcess();
    await containerOf(book).get(LeagueService).start({ name: '..' }, { sender: 'local' });
    expect((await client.league('..')).name).toBe('..');
  });

  test('bad input is refused by name', async () => {
    const { url, token, operatorToken } = await served();
    const refusals = [
      ['/Nobody', {}, 404, 'Nobody'],
      ['/Nobody/live', {}, 404, 'Nobody'],
      ['/Duos?week=x', {}, 400, 'week'],
      ['/Duos/bowler?bowler=Zed', {}, 422, 'Zed'],
      ['', { token: operatorToken, body: { name: 'New', percentage: 900 } }, 400, 'percentage'],
      ['', { token: operatorToken, body: { name: 'duos', games: 4 } }, 422, 'Duos'],
      ['/Duos/commands', { token, body: { type: 'ForfeitMatch', week: 1, team: 'Nope', ...signed } }, 422, 'Nope'],
      ['/Duos/commands', { token, body: { type: 'TakeGames', week: 1, games: [] } }, 400, 'TakeGames'],
      ['/Duos/recaps', { token, body: { week: 1, lines: [{ ...lines[0], scores: [301] }] } }, 400, 'scores'],
    ] as const;
    for (const [path, asking, status, word] of refusals) {
      const { json } = await ask(`${url}/api/leagues${path}`, asking);
      expect.soft(json, `${path}`).toMatchObject({ status, detail: expect.stringContaining(word) });
    }
  });
});
