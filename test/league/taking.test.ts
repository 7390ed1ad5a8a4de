import { firstValueFrom } from 'rxjs';
import { expect, test } from 'vitest';
import type { Scorebook } from '../../src/index.js';
import { exportOf, openBook } from '../books.js';
import { sheetOf, signed, startDuel, startLeague, uneven } from './secretary.js';

const week1 = ['1,Owls,Larks,Ann,150,160,170', '1,Larks,Owls,Di,140,140,140'];
const into = { league: 'L' };

async function storeTotal(book: Scorebook, bowler: string, total: number, details: object) {
  const { game } = await book.create({ type: 'StartBowling', bowlers: [bowler], league: 'L', ...details });
  await book.send(game, { type: 'RecordTotal', bowler, total });
  return game;
}

test('a sheet brings its teams, pairings and byes, and adds nothing when it is imported again', async () => {
  const { book, table } = await startLeague({ percentage: 0 });
  const sheet = sheetOf(...week1, '1,Wrens,BYE,Flo,100,100,100');
  await book.import(sheet, { league: 'l' });
  expect((await table()).matches).toMatchObject([
    { teams: ['Owls', 'Larks'], sides: [{ points: 4 }, { points: 0 }] },
    { teams: ['Wrens'], sides: [{ points: 4 }] },
  ]);
  const before = await exportOf(book);
  await book.import(sheet, { ...into, update: true });
  expect(await exportOf(book)).toBe(before);
});

test('a mark with no number is an absence or a vacancy, which a mended sheet can make or undo', async () => {
  const { book, table } = await startDuel();
  const sheet = (ann: string) =>
    sheetOf(`1,Owls,Larks,Ann,${ann}`, '1,Owls,Larks,Vacant,v,V,-', '1,Larks,Owls,Di,abs,blind,A');
  const scores = async () =>
    Object.fromEntries(
      (await table()).matches[0]!.sides.map(it => [it.team, it.lines.map(line => line.score).sort((a, b) => a - b)]),
    );
  await book.import(sheet('150,a,170'), { ...into, ...uneven });
  expect(await scores()).toEqual({ Owls: [120, 120, 140, 150, 170], Larks: [140, 140, 140] });
  const before = await exportOf(book);
  await book.import(sheet('150,a,170'), { ...into, update: true });
  expect(await exportOf(book)).toBe(before);
  await book.import(sheet('A,165,170'), { ...into, update: true });
  expect(await scores()).toEqual({ Owls: [120, 120, 140, 165, 170], Larks: [140, 140, 140] });
  expect((await book.leagues.audit('L')).ok).toBe(true);
});

test('a mended sheet is a correction, which a dry run shows first', async () => {
  const { book, bowler } = await startLeague();
  await book.import(sheetOf(...week1), into);
  const mended = sheetOf('1,Owls,Larks,Ann,150,166,170', week1[1]!);
  const told: string[] = [];
  for (const dryRun of [true, false]) {
    expect((await bowler('Ann')).pins).toBe(480);
    await book.import(mended, {
      ...into,
      update: true,
      dryRun,
      onChanges: all => told.push(...all.map(it => it.sentence)),
    });
  }
  expect((await bowler('Ann')).pins).toBe(486);
  expect(told.filter(each => each === "Ann's game 2 of week 1 goes from 160 to 166.")).toHaveLength(2);
});

test('dates stand for weeks, and a make-up a day later is in the same one', async () => {
  const { book, table } = await startLeague();
  const rows = ['2026-01-15,Ann,150', '2026-01-08,Ann,140', '2026-01-16,Di,130'];
  await book.import(Buffer.from(['Date,Bowler,Score', ...rows].join('\n')), into);
  expect((await table()).bowlers.map(({ name, weeks }) => [name, weeks.map(({ week }) => week)])).toEqual([
    ['Ann', [1, 2]],
    ['Di', [2]],
  ]);
});

test('of a file with several leagues, each takes its own rows', async () => {
  const { book, bowler, refuses } = await startLeague();
  const sheet = (own: string) => Buffer.from(`League,Week,Bowler,Game,Score\n${own},1,Ann,1,150\nM,1,Ann,1,99\n`);
  await refuses(() => book.import(sheet('N'), into), 'league.other-leagues', '2 leagues (N, M), and none is L');
  expect((await book.import(sheet('L'), into)).skipped).toEqual([{ line: 3, reason: 'This row is of M, not of L.' }]);
  expect((await bowler('Ann')).pins).toBe(150);
});

test('a sheet may list a night that was typed in, but not contradict it', async () => {
  const { book, night, bowler, refuses } = await startDuel();
  await night(1, { Owls: 'Ann 150 160 170' });
  const other = sheetOf('1,Owls,Larks,Ann,150,161,170');
  await refuses(() => book.import(other, into), 'league.bowled-twice', 'Ann has two scores in game 2 of week 1');
  expect((await book.import(sheetOf(...week1), into)).skipped).toHaveLength(3);
  expect([(await bowler('Ann')).games, (await bowler('Di')).games]).toEqual([3, 3]);
});

test('a stranger who names the league changes nothing, even with games like those of a sheet to come', async () => {
  const { book, table, bowler } = await startDuel();
  const before = await table();
  for (const [index, total] of [150, 160, 300].entries())
    await storeTotal(book, 'Anne', total, { week: 1, gameNumber: index + 1 });
  expect(await table()).toEqual(before);

  const { games } = await book.import(sheetOf(...week1), into);
  expect(games.map(({ outcome }) => outcome)).toEqual(Array(6).fill('added'));
  expect((await bowler('Ann')).pins).toBe(480);
});

test('games that were stored before the league began can be taken, by their dates', async () => {
  const book = await openBook();
  for (const total of [150, 160]) await storeTotal(book, 'Ann', total, { playedOn: '2026-01-16' });
  await storeTotal(book, 'Ann', 99, { playedOn: '2026-01-16', league: 'M' });
  const { bowler } = await startDuel({}, book);
  await book.leagues.take('L');
  expect((await bowler('Ann')).weeks).toMatchObject([{ week: 2, scores: expect.arrayContaining([150, 160]) }]);
  expect((await bowler('Ann')).games).toBe(2);
  expect((await book.leagues.take('L')).recorded).toEqual([]);
});

test('stored games line up as the roster does, in every game of the night', async () => {
  const { book, enter } = await startDuel();
  await enter({ Owls: 'Zoe, Ben' });
  for (const [index, order] of ['Ben Ann Zoe', 'Zoe Ben Ann'].entries())
    for (const bowler of order.split(' ')) await storeTotal(book, bowler, 100, { week: 1, gameNumber: index + 1 });
  await book.leagues.take('L');
  const { lines } = (await book.leagues.match('L', 'Owls')).sides.find(({ team }) => team === 'Owls')!;
  expect(lines.map(({ bowler }) => bowler).join(' ')).toBe('Ann Zoe Ben Ann Zoe Ben');
});

test('a handicap that the averages do not give is in the audit, and counts only if the league says so', async () => {
  const sheet = Buffer.from('Week,Team,Bowler,Game,Score,Handicap\n1,Owls,Ann,1,150,61\n');
  for (const sheetHandicaps of [false, true]) {
    const { book, bowler } = await startDuel({ sheetHandicaps });
    await book.import(sheet, into);
    expect((await bowler('Ann')).weeks[0]!.handicap).toBe(sheetHandicaps ? 61 : 50);
    expect((await book.leagues.audit('L')).games.flatMap(({ warnings }) => warnings)).toContainEqual(
      expect.stringContaining("Ann's handicap in week 1 is stated as 61, but an average of 150 gives 50"),
    );
  }
});

test('an import into a league that was never started says so, where others were', async () => {
  const { book } = await startLeague();
  const { sheet } = await book.import(sheetOf(...week1), { league: 'M', dryRun: true });
  expect(sheet!.notes).toContainEqual(expect.stringContaining('No league called M has been started'));
});

test('bad input is refused by name, and stores nothing', async () => {
  const { book, send, night, pair, refuses } = await startDuel();
  const imports =
    (...rows: string[]) =>
    () =>
      book.import(sheetOf(...rows), into);
  const bothSides = imports('1,Owls,Larks,Ann,150,,', '1,Larks,Owls,Ann,,140,');
  await refuses(bothSides, 'league.both-sides', 'Ann is on both sides of Owls against Larks in week 1');
  await refuses(imports(...week1, '1,Wrens,Owls,Flo,1,2,3'), 'league.paired-twice', 'Owls is paired twice in week 1');
  await refuses(imports(...week1, '200,Owls,Larks,Ann,1,2,3'), 'league.no-week', 'week 200');
  await refuses(() => night(1, { Owls: 'Ann 1 - -', Larks: 'Ann - 2 -' }), 'league.both-sides', 'Ann');
  await refuses(() => night(1, { Owls: 'Ann 1 2 3', Wrens: 'Flo 1 2 3' }), 'league.unknown-team', 'Wrens');
  await refuses(() => night(1, { Owls: 'Ann 1 2 3 4' }), 'league.game-number', 'game 4');
  await refuses(() => night(1, { Owls: 'Ann 1 2 301' }), 'command.invalid', 'scores');
  await refuses(() => pair(2, ['Owls', 'Owls']), 'league.paired-twice', 'Owls');
  await refuses(() => pair(2, ['Owls', 'Wrens']), 'league.unknown-team', 'Wrens');
  await refuses(() => book.leagues.start({ name: 'M', percentage: 101 }), 'command.invalid', 'percentage');
  await refuses(() => book.leagues.start({ name: ' l ' }), 'league.exists', 'L');
  await refuses(() => send({ type: 'TakeGames', week: 1, games: [] } as never), 'command.invalid', 'TakeGames');
  await refuses(() => book.leagues.take('L', { games: ['ffff'] }), 'game.unknown', 'ffff');
  await refuses(() => book.leagues.send('M', { type: 'EnterTeam', team: 'T' }), 'league.unknown', 'M');
  await night(1, { Owls: 'Ann 1 2 3', Larks: 'Di 1 2 3' });
  await refuses(() => send({ type: 'RenameBowler', bowler: 'Ann', name: 'Di', ...signed }), 'league.both-sides', 'Ann');
  await refuses(() => send({ type: 'RemoveTeam', team: 'Owls' }), 'league.has-bowled', 'Owls');
  await refuses(() => send({ type: 'EnterBowler', bowler: 'Ann', average: 1 }), 'league.reason-needed', '150');
  expect(await book.list()).toHaveLength(6);
});

test('programs that know only games never meet a league', async () => {
  const { book, table } = await startDuel();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['A'] });
  expect((await book.list()).map(each => each.game)).toEqual([game]);
  expect((await firstValueFrom(book.events())).game).toBe(game);
  const { stream } = await table();
  for (const type of ['AbandonGame', 'OpenDispute'])
    await expect(book.send(stream, { type, reason: 'mischief' } as never)).rejects.toMatchObject({
      code: 'game.unknown',
    });
});
