import { expect, test } from 'vitest';
import type { LeagueRules } from '../../src/index.js';
import { exportOf } from '../books.js';
import { linesOf, signed, startDuel } from './secretary.js';

const sentencesOf = (changes: readonly { sentence: string }[]) => changes.map(({ sentence }) => sentence);

/** In week 2 Ann wins game 1 by a pin, with a handicap of 50. */
async function twoWeeks(rules: Partial<LeagueRules> = {}) {
  const league = await startDuel({ establishedAfter: 3, ...rules });
  await league.night(1, { Owls: 'Ann 140 170 140', Larks: 'Di 150 150 150' });
  await league.night(2, { Owls: 'Ann 151 200 200', Larks: 'Di 150 150 150' });
  return league;
}

test('a correction tells what it changes: before, as it is made, and afterwards', async () => {
  const { book, correct, points } = await twoWeeks();
  const before = await exportOf(book);
  const preview = await correct('Ann', 1, 2, 180, { dryRun: true });
  expect(await exportOf(book)).toBe(before);
  expect(sentencesOf(preview.changes)).toEqual([
    "Ann's game 2 of week 1 goes from 170 to 180.",
    'Owls win the series of week 1.',
    'Larks lose the series of week 1.',
    "Ann's week 2 average goes from 150 to 153.",
    "Ann's week 2 handicap goes from 50 to 47.",
    'Larks win game 1 of week 2.',
    'Owls lose game 1 of week 2.',
    "Ann's week 3 average goes from 166 to 168.",
    "Ann's week 3 handicap goes from 34 to 32.",
    'Owls go from 5.5 to 5 points.',
    'Larks go from 2.5 to 3 points.',
  ]);

  expect(await correct('Ann', 1, 2, 180)).toEqual(preview);
  expect(await points()).toEqual({ Owls: 5, Larks: 3 });
  const [amendment, ...others] = await book.leagues.amendments('L');
  expect([amendment, others]).toMatchObject([signed, []]);
  expect(await book.leagues.changes('L', amendment!)).toEqual(preview.changes);
});

test.each(['through the league', 'in the game'])('where handicaps stand, a correction %s leaves them', async way => {
  const { book, correct, lineOf, bowler, points } = await twoWeeks({ handicapsStand: true });
  if (way === 'through the league') await correct('Ann', 1, 2, 180);
  else await book.send((await lineOf('Ann', 1, 2)).game, { type: 'RecordTotal', bowler: 'Ann', total: 180, ...signed });
  expect(await bowler('Ann')).toMatchObject({ handicap: 32, weeks: [{ handicap: 50 }, { handicap: 50 }] });
  expect(await points()).toEqual({ Owls: 6, Larks: 2 });
  expect((await book.leagues.bowler('L', 'Ann')).nights[1]!.explanation.average).toBe(
    '150 was bowled with, and stands (now 460 pins in 3 games: 153)',
  );
});

test('a total beside balls is recorded, with a warning that the balls count', async () => {
  const { book, correct } = await startDuel();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann'], week: 1 });
  for (let frame = 0; frame < 10; frame++) await book.send(game, { type: 'RecordFrame', balls: [9, 0] });
  await book.leagues.take('L', { games: [game] });
  expect(await correct('Ann', 1, 1, 100)).toMatchObject({
    changes: [],
    warnings: [expect.stringContaining('give 90')],
  });

  const frame = { type: 'CorrectFrame', bowler: 'Ann', frame: 1, balls: [9, 1], ...signed } as const;
  expect((await book.leagues.correct('L', game, frame)).changes).toMatchObject([{ was: 90, now: 100 }]);
});

test('a recap that is sent again adds nothing, and a changed one needs who and why', async () => {
  const { book, night, refuses, bowler } = await twoWeeks();
  const before = await exportOf(book);
  await night(1, { Owls: 'Ann 140 170 140' });
  expect(await exportOf(book)).toBe(before);

  await refuses(() => night(1, { Owls: 'Ann 140 171 140' }), 'league.reason-needed', "Ann's game 2 of week 1");
  await night(1, { Owls: 'Ann 140 171 a' }, signed);
  expect((await bowler('Ann')).weeks[0]!.scores).toEqual([140, 171]);
  await night(1, { Owls: 'Ann 140 170 140' }, signed);
  expect((await bowler('Ann')).weeks[0]!.scores).toEqual([140, 170, 140]);
});

test('two devices that send one recap together store it once', async () => {
  const { night, book } = await startDuel();
  await Promise.all([1, 2].map(() => night(1, { Owls: 'Ann 140 170 140' })));
  expect(await book.list()).toHaveLength(3);
});

test('a misspelt bowler is merged without touching a game, and can be separated again', async () => {
  const { book, night, send, table, lineOf, bowler } = await startDuel({ establishedAfter: 3 });
  await night(1, { Owls: 'Ann 180 180 180' });
  const lines = linesOf('Owls', 'Anne 120 120 120');
  await book.leagues.recap('L', { week: 2, lines }, { answers: { 'name:Anne': 'new' } });
  const { game } = await lineOf('Anne', 2, 1);
  const [history, { bowlers }] = [await book.export(game), await table()];

  const { changes } = await send({ type: 'RenameBowler', bowler: 'Anne', name: 'Ann', ...signed });
  expect(sentencesOf(changes)).toContain("Ann's week 2 handicap goes from 80 to 20.");
  expect(await bowler('Ann')).toMatchObject({ games: 6, average: 150 });
  expect(await bowler('Anne')).toBeUndefined();
  expect(await book.export(game)).toBe(history);

  await send({ type: 'SeparateBowler', bowler: 'Anne', ...signed });
  expect((await table()).bowlers).toEqual(bowlers);
});

test('a renamed bowler keeps their entering average, and is still found under the old name', async () => {
  const { night, send, bowler } = await startDuel();
  await send({ type: 'RenameBowler', bowler: 'Ann', name: 'Annie', ...signed });
  await night(1, { Owls: 'Ann 100 100 100' });
  expect(await bowler('Annie')).toMatchObject({ team: 'Owls', games: 3, enteringAverage: 150 });
});

test('to undo a rename gives the roster back as it was, however many renames followed', async () => {
  const { send, table } = await twoWeeks();
  const { teams, bowlers } = await table();
  await send({ type: 'RenameBowler', bowler: 'Ann', name: 'Annie', ...signed });
  await send({ type: 'RenameBowler', bowler: 'Annie', name: 'Nan', ...signed });
  await send({ type: 'SeparateBowler', bowler: 'Ann', ...signed });
  expect(await table()).toMatchObject({ teams, bowlers });
});

test('a point that becomes worth more is not said to be won anew', async () => {
  const { changes } = await (await twoWeeks()).send({ type: 'AmendRules', seriesPoints: 2, ...signed });
  expect(sentencesOf(changes)).toContain('Owls take 2 points for the series of week 2.');
});

test('a renamed team keeps its points', async () => {
  const { send, points } = await twoWeeks();
  const { changes } = await send({ type: 'RenameTeam', team: 'Owls', name: 'Hawks', ...signed });
  expect([changes, await points()]).toEqual([[], { Hawks: 5.5, Larks: 2.5 }]);
});

test('amended rules reach back to week 1, and a game that is released or abandoned stops counting', async () => {
  const { book, send, lineOf, bowler } = await twoWeeks();
  await send({ type: 'AmendRules', percentage: 50, ...signed });
  expect((await bowler('Ann')).weeks[0]!.handicap).toBe(25);
  await send({ type: 'ReleaseGames', games: [(await lineOf('Ann', 1, 1)).game], ...signed });
  await book.send((await lineOf('Ann', 1, 3)).game, { type: 'AbandonGame', reason: 'a practice game' });
  expect((await bowler('Ann')).weeks[0]!.scores).toEqual([170]);
});

test("a dispute in one of its games is among the league's protests", async () => {
  const { book, lineOf } = await twoWeeks();
  const { game } = await lineOf('Ann', 1, 2);
  await book.send(game, { type: 'OpenDispute', by: 'Di', against: 'Ann', reason: 'it was 160' });
  expect(await book.leagues.protests('L')).toMatchObject([{ game, week: 1, by: 'Di', status: 'open' }]);
});

test('a score that happens to equal the absent score of a live game is not passed over in silence', async () => {
  const { book, night, refuses, lineOf } = await startDuel();
  const lines = [
    { bowler: 'Ann', team: 'Owls', absent: true },
    { bowler: 'Di', team: 'Larks' },
  ];
  await book.leagues.openLanes('L', { week: 1, team: 'Owls', number: 1, lines });
  expect((await lineOf('Ann', 1, 1)).score).toBe(140);
  await refuses(() => night(1, { Owls: 'Ann 140' }, signed), 'league.has-balls', "Ann's game 1 of week 1");
});
