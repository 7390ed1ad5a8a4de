import { expect, test } from 'vitest';
import { auditFile, type GameAudit, type ImportOptions } from '../../src/index.js';
import { openBook } from '../books.js';
import { referencePath } from './data.js';

const club = referencePath('bowling/club-sheet.csv');
const tournament = referencePath('bowling/tournament-export.csv');
const wrongTotals = [71, 91, 136, 159, 166, 170, 186];

const failing = (games: readonly GameAudit[], check: string) =>
  games.filter(({ findings }) => findings.some(finding => finding.check === check));

test("the club's sheet has seven wrong totals, three impossible rows and ten bare totals", async () => {
  const { games, skipped } = await auditFile(club);
  expect(failing(games, 'score').map(({ line }) => line)).toEqual(wrongTotals);
  expect(failing(games, 'rules').map(({ line }) => line)).toEqual([81, 82, 204]);
  expect(games.filter(({ checks }) => checks.score === 'passed')).toHaveLength(225);
  expect(games.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect(skipped).toHaveLength(10);
});

test("once stored, the club's games show the same seven, and are not stored twice", async () => {
  const book = await openBook();
  const { games } = await book.import(club);
  const audits: GameAudit[] = [];
  for await (const audit of book.auditAll()) audits.push(audit);

  expect(audits).toHaveLength(242);
  const failed = audits.filter(({ findings }) => findings.length > 0).map(({ game }) => game);
  expect(games.filter(({ game }) => failed.includes(game)).map(({ line }) => line)).toEqual(wrongTotals);
  const again = await book.import(club, { update: true });
  expect(again.games.filter(({ outcome }) => outcome === 'unchanged')).toHaveLength(242);
});

test("the tournament's games all agree, and its summary row is no game", async () => {
  const { games, skipped } = await auditFile(tournament);
  expect(games.map(({ checks, warnings }) => [checks.score, warnings])).toEqual(Array(67).fill(['passed', []]));
  expect(skipped).toMatchObject([{ line: 3 }]);
});

test("the tournament has 53 splits, 22 games of one bowler and 45 of the team's", async () => {
  const book = await openBook();
  const { games } = await book.import(tournament);
  const views = await Promise.all(games.map(({ game }) => book.view<'bowling'>(game!)));
  const lines = views.flatMap(({ bowlers }) => bowlers);

  expect(
    lines.flatMap(({ frames }) => frames.flatMap(({ boxes }) => boxes)).filter(({ ball }) => ball.split),
  ).toHaveLength(53);
  expect(lines.filter(({ name, team }) => name.startsWith('Bowler') && !team)).toHaveLength(22);
  expect(lines.filter(({ name, team }) => name === 'Team A' && team)).toHaveLength(45);
  expect((await book.import(tournament)).games.map(({ outcome }) => outcome)).toEqual(Array(67).fill('unchanged'));
});

test('the marked games agree as a sheet of plain text', async () => {
  const { games } = await auditFile(referencePath('bowling/marked-games.tsv'));
  expect(games.map(({ checks }) => checks.score)).toEqual(Array(18).fill('passed'));
});

async function imported(name: string, options?: ImportOptions) {
  const book = await openBook();
  const { ok, games, skipped } = await book.import(referencePath(name), options);
  expect([ok, skipped]).toEqual([true, []]);
  const again = await book.import(referencePath(name), { ...options, update: true });
  expect(again.games.map(({ game, outcome }) => [game, outcome])).toEqual(games.map(({ game }) => [game, 'unchanged']));
  const views = await Promise.all(games.map(({ game }) => book.view<'bowling'>(game!)));
  const absent = views.filter(({ bowlers }) => bowlers[0]?.absent);
  return { games, views, absent, bowlers: (await book.standings()).bowlers };
}

test.each([
  ['games-across.csv', [{ games: 6, pins: 825, average: 137, highSeries: 420 }]],
  [
    'recap.csv',
    [
      { games: 6, average: 156, highSeries: 480 },
      { games: 3, average: 120 },
    ],
  ],
  ['two-sets.csv', [{ games: 6, average: 182, highSeries: 615 }]],
  ['one-bowler-by-place.csv', [{ name: 'Bowler', games: 3, average: 126 }]],
  ['absent-zero-series.csv', [{ games: 6, average: 162 }]],
  ['blind.csv', [{ games: 2, average: 185 }]],
])('%s gives its standings', async (name, bowlers) => {
  expect((await imported(`sheets/${name}`)).bowlers).toMatchObject(bowlers);
});

test.each(['season-summary.csv', 'log.yaml', 'side-tables.csv'])('%s is refused whole', async name => {
  await expect(auditFile(referencePath(`sheets/${name}`))).rejects.toMatchObject({ code: 'sheet.unknown-layout' });
});

test('side-tables.csv gets no hint, and with its columns named gives only its games', async () => {
  const [book, path] = [await openBook(), referencePath('sheets/side-tables.csv')];
  expect(await book.import(path).catch((error: unknown) => error)).not.toHaveProperty('questions');
  const columns = { name: 'Navn', game1: '1 G', game2: '2 G', game3: '3 G', game4: '4 G' };
  await expect(book.import(path, { columns })).rejects.toMatchObject({ questions: [{ id: 'line-12' }] });
  expect((await book.import(path, { columns, answers: { 'line-12': 'skip' } })).games).toHaveLength(12);
});

test.each([
  ['numbered-bowlers.csv', { columns: { name: 'ID' } }, Array(4).fill({ games: 2 })],
  ['school-marks.csv', { answers: { bowling: 'yes' } }, Array(4).fill({ games: 1 })],
])('%s is stored only once its question is answered', async (name, options, bowlers) => {
  const book = await openBook();
  await expect(book.import(referencePath(`sheets/${name}`))).rejects.toMatchObject({
    questions: [{ choices: expect.arrayContaining([expect.objectContaining({ options })]) }],
  });
  expect(await book.list()).toEqual([]);
  expect((await imported(`sheets/${name}`, options)).bowlers).toMatchObject(bowlers);
});

test('the table of second-table.csv ends before the pins over base', async () => {
  const book = await openBook();
  expect((await book.import(referencePath('sheets/second-table.csv'))).games).toHaveLength(9);
  expect((await book.standings()).bowlers[0]).toMatchObject({ name: 'Orla', games: 3, average: 194 });
});

test('a growing file under a new title adds only its new week', async () => {
  const book = await openBook();
  await book.import(referencePath('sheets/growing-1.csv'));
  const { games } = await book.import(referencePath('sheets/growing-2.csv'));
  expect(games.map(({ outcome }) => outcome)).toEqual([...Array(6).fill('unchanged'), ...Array(6).fill('added')]);
});

test('match-date.csv has four dated games', async () => {
  const { views } = await imported('sheets/match-date.csv');
  expect(views.map(({ playedOn }) => playedOn)).toEqual(['2026-08-15', '2026-08-15', '2026-08-22', '2026-08-22']);
});

test('the balls that lost a comma are named', async () => {
  const { games } = await auditFile(referencePath('sheets/missing-comma.txt'));
  expect(games.map(({ findings }) => findings[0]?.message.slice(0, 4))).toEqual(['"01"', '"19"']);
});

test("the team league's 448 games come in with their teams and matches, and five blinds count for nobody", async () => {
  const columns = {
    name: 'JUGADOR',
    team: 'EQUIPO',
    match: 'EQUIPOS',
    handicap: 'HANDI',
    total: 'PUNTOS',
    game: 'LINEA',
    absent: 'CIEGO',
    week: 'JORNADA',
    date: 'FECHA',
  };
  const { games, views, absent, bowlers } = await imported('bowling/team-league.csv', { columns });
  expect(games.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect([views.length, absent.length, bowlers.reduce((sum, each) => sum + each.games, 0)]).toEqual([448, 5, 443]);
  expect(new Set(views.map(({ bowlers: [line] }) => line?.teamName)).size).toBe(14);
  expect(new Set(views.map(({ week, match }) => `${week} ${match}`)).size).toBe(14);
});

test("the three seasons' sums all agree, and five absent nights count for nobody", async () => {
  const { games, absent, bowlers } = await imported('bowling/recap-handicaps.csv');
  expect(games.flatMap(({ warnings }) => warnings)).toEqual([]);
  expect([games.length, absent.length, bowlers.reduce((sum, each) => sum + each.games, 0)]).toEqual([258, 15, 243]);
  expect(await auditFile(referencePath('bowling/recap-handicaps.csv'))).toMatchObject({ ok: true, skipped: [] });
});
