import { describe, expect, test } from 'vitest';
import { isSameName, mayBeSlip, wordsOf } from '../../src/domain/league/spelling.js';
import { questionsOf, withAnswer, type Answers } from '../../src/errors/question.js';
import { formatLeagueCsv } from '../../src/files/league-csv.js';
import { exportOf, openBook } from '../books.js';
import { linesOf, sheetOf, signed, startDuel, startLeague, uneven } from './secretary.js';

type League = Awaited<ReturnType<typeof startLeague>>;
type Call<Result> = (options: { answers?: Answers }) => Promise<Result>;

/** Expects one question and an untouched store, and then makes the call again with the choice of that label. */
async function answering<Result>({ book }: League, label: string, call: Call<Result>): Promise<Result> {
  const before = await exportOf(book);
  const questions = await call({}).then(() => [], questionsOf);
  expect(questions).toHaveLength(1);
  expect(await exportOf(book)).toBe(before);
  expect(questions[0]!.choices.map(each => each.label)).toContain(label);
  return call(
    withAnswer(
      {},
      questions[0]!.choices.find(each => each.label === label)!,
    ),
  );
}

const gamesOf = async ({ table }: League) =>
  Object.fromEntries((await table()).bowlers.map(({ name, games }) => [name, games]));
const rostersOf = async ({ table }: League) =>
  Object.fromEntries((await table()).teams.map(({ name, roster }) => [name, roster]));
const importing =
  ({ book }: League, rows: string[], update = false) =>
  (options = {}) =>
    book.import(sheetOf(...rows), { league: 'L', update, ...options });
const recapping =
  ({ book }: League, week: number, team: string, text: string) =>
  (options = {}) =>
    book.leagues.recap('L', { week, lines: linesOf(team, text) }, options);
const outcomesOf = ({ games }: { games: readonly { outcome: string }[] }) => [...new Set(games.map(it => it.outcome))];

test.each([
  ['Nell.', 'nell', 'the same'],
  ['Ｎｅｌｌ', 'Nell', 'the same'],
  ["Pat O'Dea", 'Pat O’Dea', 'the same'],
  ['Mary-Lou', 'Mary Lou', 'the same'],
  ['Mary-Lou', 'Marylou', 'the same'],
  ['Ann A.', 'Anna', 'a slip'],
  ['Benn', 'Ben', 'a slip'],
  ['Bne', 'Ben', 'a slip'],
  ['Jan', 'Jon', 'a slip'],
  ['José', 'Jose', 'a slip'],
  ['Lee, Ann', 'Ann Lee', 'a slip'],
  ['Catrin Roe', 'Katrin Roe', 'a slip'],
  ['Kim', 'Tim', 'another'],
  ['Al', 'Ali', 'another'],
  ['Ann B', 'Ann C', 'another'],
  ['Bowler 101', 'Bowler 102', 'another'],
  ['Pair 1-2', 'Pair 12', 'a slip'],
  ['?', '-', 'another'],
])('%s beside %s is %s', (one, other, expected) => {
  const slip = mayBeSlip(wordsOf(one), wordsOf(other)) ? 'a slip' : 'another';
  expect(isSameName(one, other) ? 'the same' : slip).toBe(expected);
});

describe('spellings', () => {
  test('punctuation and width make no new bowler or team, and the tidy spelling is the name', async () => {
    const league = await startLeague();
    const rows = [
      '1,Owls,Larks,Nell.,120,120,120',
      '2,Owls.,Larks,Nell,150,150,150',
      '3,Owls,Larks,Ｎｅｌｌ,180,180,180',
    ];
    await importing(league, rows)();
    expect(await league.bowler('Nell')).toMatchObject({ games: 9, average: 150 });
    expect(await rostersOf(league)).toEqual({ Owls: ['Nell'], Larks: [] });
    expect(outcomesOf(await importing(league, rows)())).toEqual(['unchanged']);
    await league.night(4, { Owls: 'Nell* 150 150 150' });
    expect(await gamesOf(league)).toEqual({ Nell: 12 });
  });

  test('a slip is asked about once, in a recap, a sheet, a line-up, the roster and stored games', async () => {
    const league = await startDuel();
    const { book } = league;
    await answering(league, 'This is Ann', recapping(league, 1, 'Owls', 'Annn 150 150 150'));
    await answering(league, 'This is Ann', importing(league, ['2,Owls,Larks,Anne,150,150,150']));
    const lanes = { week: 4, team: 'Owls', number: 1, lines: [{ bowler: 'Amn', team: 'Owls' }] };
    const { game } = await answering(league, 'This is Ann', options => book.leagues.openLanes('L', lanes, options));
    expect(await book.view(game)).toMatchObject({ bowlers: [{ name: 'Ann', handicap: 50 }] });
    await answering(league, 'This is Ann', options =>
      book.leagues.send('L', { type: 'EnterBowler', bowler: 'Anm' }, options),
    );
    await book.import(Buffer.from('Week,Bowler,G1,G2,G3\n3,Nan,150,150,150\n'));
    const games = (await book.list({ name: 'Nan' })).map(each => each.game);
    await answering(league, 'This is Ann', options => book.leagues.take('L', { games }, options));

    await recapping(league, 1, 'Owls', 'Anne 150 150 150')();
    expect(await gamesOf(league)).toEqual({ Ann: 9, Di: 0 });
    expect((await book.leagues.audit('L')).ok).toBe(true);
  });

  test('close names that are two people are asked about once, and not at all if they bowl side by side', async () => {
    const league = await startDuel();
    await answering(league, 'Anna is someone else', recapping(league, 1, 'Owls', 'Anna 150 150 150'));
    await league.night(2, { Owls: 'Anna 150 150 150', Larks: 'Jan 150 150 150, Jon 150 150 150' });
    await league.night(3, { Owls: 'Ann 150 150 150' });
    expect(await gamesOf(league)).toEqual({ Ann: 3, Anna: 6, Di: 0, Jan: 3, Jon: 3 });
  });

  test('two spellings within a first sheet are asked about, and a wrong answer can be undone', async () => {
    const league = await startLeague();
    const rows = ['1,Owls,Larks,Jon,100,100,100', '2,Owls,Larks,Jan,200,200,200', '3,Owls,Larks,Jan,200,200,200'];
    await answering(league, 'This is Jan', importing(league, rows));
    expect(await gamesOf(league)).toEqual({ Jan: 9 });
    await league.send({ type: 'SeparateBowler', bowler: 'Jon', ...signed });
    expect(outcomesOf(await importing(league, rows)())).toEqual(['unchanged']);
    expect(await gamesOf(league)).toEqual({ Jan: 6, Jon: 3 });
  });

  test("a bowler's name is not given to another as a spelling", async () => {
    const { send } = await startDuel();
    await expect(send({ type: 'AddSpelling', bowler: 'Ann', spelling: 'di' })).rejects.toMatchObject({
      code: 'league.name-taken',
    });
  });
});

describe('a name that is mended in the sheet', () => {
  const rowsWith = (name: string, second = name) => [
    `1,Owls,Larks,${name},150,160,170`,
    '1,Owls,Larks,Bo,140,140,140',
    '1,Larks,Owls,Di,190,190,190',
    `2,Owls,Larks,${second},151,161,171`,
    '2,Owls,Larks,Bo,140,140,140',
    '2,Larks,Owls,Di,190,190,190',
  ];
  const rename = { type: 'RenameBowler', bowler: 'Lenna', name: 'Lena', ...signed } as const;
  const mended = rowsWith('Lena');

  test.each<[string, (league: League) => Promise<unknown>]>([
    ['the answer says so', league => answering(league, 'Lenna is really called Lena', importing(league, mended))],
    ['its changes are to be recorded', league => importing(league, mended, true)()],
    ['the league was told first', league => league.send(rename).then(() => importing(league, mended)())],
    ['the league is told afterwards', league => importing(league, mended, true)().then(() => league.send(rename))],
  ])('is a rename when %s', async (_, mend) => {
    const league = await startLeague();
    await league.enter({ Owls: 'Lenna 120' });
    await importing(league, rowsWith('Lenna'))(uneven);
    const [points, before] = [await league.points(), await league.bowler('Lenna')];
    await mend(league);
    expect(await league.bowler('Lena')).toEqual({ ...before, name: 'Lena' });
    expect([await league.points(), await gamesOf(league)]).toEqual([points, { Lena: 6, Bo: 6, Di: 6 }]);
    for (const rows of [mended, rowsWith('Lenna')])
      expect(outcomesOf(await importing(league, rows)())).toEqual(['unchanged']);

    const corrected = mended.map(row => row.replace('171', '181'));
    expect(outcomesOf(await importing(league, corrected, true)())).toEqual(['unchanged', 'updated']);
    expect((await league.bowler('Lena')).pins).toBe(before.pins + 10);
  });

  test('on one night only gives that night to the other bowler, and adds no line', async () => {
    const league = await startLeague();
    await importing(league, rowsWith('Lena'))(uneven);
    expect(outcomesOf(await importing(league, rowsWith('Lena', 'Zoe'))())).toEqual(['unchanged', 'changed']);
    expect(await gamesOf(league)).toEqual({ Lena: 6, Bo: 6, Di: 6 });
    await importing(league, rowsWith('Lena', 'Zoe'), true)();
    expect(outcomesOf(await importing(league, rowsWith('Lena', 'Zoe'))())).toEqual(['unchanged']);
    expect(await gamesOf(league)).toEqual({ Lena: 3, Zoe: 3, Bo: 6, Di: 6 });
  });
});

describe('namesakes', () => {
  const weekOf = (week: number) => [
    `${week},Owls,Larks,Max Orr,200,200,200`,
    `${week},Larks,Owls,Di,150,150,150`,
    `${week},Wrens,Jays,Max Orr,100,100,100`,
    `${week},Jays,Wrens,Cy,150,150,150`,
  ];
  const another = 'This is another Max Orr, to be listed as Max Orr (Wrens)';

  test('are told apart by their teams from then on, through renames and a new store', async () => {
    const league = await startLeague();
    await answering(league, another, importing(league, weekOf(1)));
    const { id } = await league.bowler('Max Orr (Wrens)');
    await importing(league, [...weekOf(1), ...weekOf(2)])();
    await league.send({ type: 'RenameBowler', bowler: 'Max Orr (Wrens)', name: 'Young Max', ...signed });
    await league.send({ type: 'RenameBowler', bowler: 'Max Orr', name: 'Old Max', ...signed });
    await importing(league, [...weekOf(1), ...weekOf(2), ...weekOf(3)])();
    await recapping(league, 4, 'Wrens', 'Max_Orr 100 100 100')();
    expect(await league.bowler('Old Max')).toMatchObject({ team: 'Owls', games: 9, average: 200 });
    expect(await league.bowler('Young Max')).toMatchObject({ id, team: 'Wrens', games: 12, average: 100 });

    const copy = await openBook();
    await copy.import(Buffer.from(await exportOf(league.book)));
    expect(await copy.league('L')).toEqual(await league.table());
    expect((await copy.leagues.audit('L')).ok).toBe(true);
  });

  test('are asked about when one stands in for a third team', async () => {
    const league = await startLeague();
    await answering(league, another, importing(league, weekOf(1)));
    await answering(league, 'This is Max Orr (Wrens)', importing(league, ['2,Jays,Owls,Max Orr,100,100,100']));
    expect(await gamesOf(league)).toMatchObject({ 'Max Orr': 3, 'Max Orr (Wrens)': 6 });
  });

  test('may be one bowler in two matches, which is asked once', async () => {
    const league = await startLeague();
    await answering(league, 'This is Max Orr of Owls', importing(league, weekOf(1)));
    await importing(league, weekOf(2))();
    expect(await league.bowler('Max Orr')).toMatchObject({ games: 12, average: 150 });
  });

  test('that share their games are parted by mending the sheet, and stay apart', async () => {
    const league = await startLeague();
    await league.send({ type: 'EnterBowler', bowler: 'Max Orr', team: null });
    await importing(league, weekOf(1))();
    await importing(league, weekOf(1).with(2, '1,Wrens,Jays,Max Orr (Wrens),100,100,100'), true)();
    await importing(league, [...weekOf(1), ...weekOf(2)])();
    expect(await league.bowler('Max Orr')).toMatchObject({ games: 6, average: 200 });
    expect(await league.bowler('Max Orr (Wrens)')).toMatchObject({ games: 6, average: 100 });
  });

  test('may meet in a match', async () => {
    const league = await startDuel();
    const lines = ['Owls', 'Larks'].map(team => ({ bowler: 'Ann', team }));
    const lanes = { week: 1, team: 'Owls', number: 1, lines };
    const label = 'This is another Ann, to be listed as Ann (Larks)';
    const { game } = await answering(league, label, options => league.book.leagues.openLanes('L', lanes, options));
    expect(await league.book.view(game)).toMatchObject({ bowlers: [{ name: 'Ann' }, { name: 'Ann (Larks)' }] });
  });

  test('an entry for one who has bowled needs a reason, unless it is for another of that name', async () => {
    const league = await startLeague();
    const { book, send, refuses } = league;
    await importing(league, ['1,Larks,Owls,Ann,180,180,180', '1,Owls,Larks,Di,150,150,150'])();
    const entry = { type: 'EnterBowler', bowler: 'Ann', team: 'Owls', average: 90 } as const;
    await refuses(() => send(entry), 'league.reason-needed', 'Ann has bowled with no entering average');

    const label = 'This is another one, to be listed as Ann (Owls)';
    await answering(league, label, options => book.leagues.send('L', entry, options));
    for (const again of [entry, { ...entry, namesake: true }]) expect((await send(again)).recorded).toEqual([]);
    await answering(league, 'This is Ann', options => book.leagues.send('L', { ...entry, bowler: 'Anm' }, options));
    expect(await league.bowler('Ann')).toMatchObject({ team: 'Larks', games: 3, average: 180 });
    expect(await league.bowler('Ann (Owls)')).toMatchObject({ team: 'Owls', games: 0, average: 90 });

    await send({ ...entry, team: 'Larks', ...signed });
    expect((await league.bowler('Ann')).enteringAverage).toBe(90);
    expect(await book.leagues.amendments('L')).toMatchObject([signed]);
  });

  test('in one team are numbered, and a move to another team is pointed out', async () => {
    const league = await startDuel();
    await league.send({ type: 'EnterBowler', bowler: 'Ann', team: 'Owls', namesake: true });
    await league.night(1, { Owls: 'Ann 150 150 150' });
    expect(await gamesOf(league)).toEqual({ Ann: 3, 'Ann (2)': 0, Di: 0 });
    const { warnings } = await league.send({ type: 'EnterBowler', bowler: 'Di', team: 'Owls' });
    expect(warnings).toEqual([expect.stringContaining('Di moves from Larks to Owls')]);
  });
});

describe('a walk-in', () => {
  test.each([true, false])('is a substitute, and in no later line-up (with a roster: %s)', async hasRoster => {
    const league = await startLeague();
    if (hasRoster) await league.enter({ Owls: 'Ann, Ben' });
    await importing(league, ['1,Owls,Larks,Ann,150,150,150', '1,Owls,Larks,Ben,150,150,150'])();
    await league.night(2, { Owls: 'Ann 150 150 150, Zed 150 150 150' });
    expect((await rostersOf(league)).Owls).toEqual(['Ann', 'Ben']);
    expect((await league.book.leagues.lineUps('L', 3)).bowlers.at(-1)).toMatchObject({ name: 'Zed', team: null });
  });
});

test('three who take turns in two places are all of the team', async () => {
  const league = await startLeague();
  const pairs = ['Ann Ben', 'Ben Cy', 'Cy Ann', 'Ann Ben', 'Ben Cy'];
  await importing(
    league,
    pairs.flatMap((pair, at) => pair.split(' ').map(name => `${at + 1},Owls,Larks,${name},150,15${at},150`)),
  )();
  expect((await rostersOf(league)).Owls).toEqual(['Ann', 'Ben', 'Cy']);
});

test('an adjustment shows who really sent it', async () => {
  const { book, night, table } = await startDuel();
  await night(1, { Owls: 'Ann 150 150 150' });
  await book.leagues.send('L', { type: 'AdjustPoints', team: 'Owls', week: 1, points: 1, ...signed }, { actor: 'Mo' });
  expect((await table()).adjustments).toMatchObject([{ by: 'Kim', sender: 'local', actor: 'Mo' }]);
  expect(formatLeagueCsv(await table())).toContain('sent by ""Mo""');
});

test('a recap that leaves out a game with balls says that it still counts', async () => {
  const { book, night } = await startDuel();
  const lines = [
    { bowler: 'Ann', team: 'Owls' },
    { bowler: 'Di', team: 'Larks' },
  ];
  await book.leagues.openLanes('L', { week: 1, team: 'Owls', number: 1, lines });
  const { warnings } = await night(1, { Owls: 'Ann - 150 150' });
  expect(warnings).toEqual([
    expect.stringContaining("Ann's game 1 of week 1 was scored ball by ball, so it still counts"),
  ]);
});
