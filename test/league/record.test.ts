import { expect, test } from 'vitest';
import { signed, startDuel } from './secretary.js';

const { reason } = signed;
const sentencesOf = (items: readonly { sentence: string }[]) => items.map(({ sentence }) => sentence);
const lanes = {
  week: 1,
  team: 'Owls',
  number: 1,
  lines: [
    { bowler: 'Ann', team: 'Owls' },
    { bowler: 'Di', team: 'Larks' },
  ],
};

async function startWithRecord(rules = {}) {
  const league = await startDuel(rules);
  const { leagues } = league.book;
  /** The oldest first. */
  const record = async () => {
    const entries = (await leagues.amendments('L')).toReversed();
    return Promise.all(entries.map(async it => ({ ...it, moved: sentencesOf(await leagues.changes('L', it)) })));
  };
  return { ...league, record };
}

test('190 typed over an absence is one entry, which says what moved then, whatever came later', async () => {
  const { book, night, record } = await startWithRecord();
  await night(1, { Owls: 'Ann 150 a 150', Larks: 'Di 140 150 160' });
  const token = await book.leagues.token('L');
  const lines = [{ bowler: 'Ann', team: 'Owls', scores: [150, 190, 150] }];
  const { changes } = await book.leagues.recap('L', { week: 1, lines, ...signed }, { token, actor: 'Front desk' });
  await night(2, { Owls: 'Ann 100 100 100', Larks: 'Di 200 200 200' });

  const [entry, ...others] = await record();
  expect(others).toEqual([]);
  expect(entry).toMatchObject({ ...signed, sender: 'host', actor: 'Front desk', startedAt: entry.at });
  expect(entry.sentence).toBe(`Kim changes Ann's game 2 of week 1 from absent to 190: ${reason}`);
  expect(entry.moved).toEqual(sentencesOf(changes));
  expect(entry.moved).toEqual(
    expect.arrayContaining([
      "Ann's absent score in game 2 of week 1 goes from 140 to 190.",
      'Owls win game 2 of week 1.',
    ]),
  );
});

test('a wrong name that is replaced in three games is one entry', async () => {
  const { night, enter, record } = await startWithRecord();
  await enter({ Owls: 'Zoe 120' });
  await night(1, { Owls: 'Ann 150 160 170', Larks: 'Di 140 150 160' });
  await night(1, { Owls: 'Zoe 150 160 170' }, signed);
  expect(sentencesOf(await record())).toEqual([
    "Kim changes Ann's games 1, 2, 3 of week 1 from 150, 160, 170 to no score; " +
      `Zoe's games 1, 2, 3 of week 1 from no score to 150, 160, 170: ${reason}`,
  ]);
});

test('a single correction says which game it was', async () => {
  const { book, night, record } = await startWithRecord();
  await night(1, { Owls: 'Ann 150 160 170', Larks: 'Di 140 150 160' });
  const { game } = (await book.leagues.bowler('L', 'Ann')).nights[0].lines[1];
  await book.leagues.correct('L', game, { type: 'RecordTotal', bowler: 'Ann', total: 165, ...signed });
  expect(sentencesOf(await record())).toEqual([
    `Week 1, game 2. Kim records a total of 165 for Ann, in place of 160: ${reason}`,
  ]);
});

test('a void and its undoing say whose game it was', async () => {
  const { book, night, record } = await startWithRecord();
  await night(1, { Owls: 'Ann 150 160 170', Larks: 'Di 140 150 160' });
  const { game } = (await book.leagues.bowler('L', 'Ann')).nights[0].lines[1];
  await book.leagues.correct('L', game, { type: 'AbandonGame', reason });
  await book.leagues.correct('L', game, { type: 'ReinstateGame', ...signed });
  expect(sentencesOf(await record())).toEqual([
    `A correction changes Ann's game 2 of week 1 from 160 to no score: ${reason}`,
    `Kim changes Ann's game 2 of week 1 from no score to 160: ${reason}`,
  ]);
});

test('a void stays in the record once the game is started again', async () => {
  const { book, record } = await startWithRecord();
  const lane = { token: await book.leagues.token('L', { week: 1, team: 'Owls' }) };
  const { game, token } = await book.leagues.openLanes('L', lanes, lane);
  for (const bowler of ['Ann', 'Di']) await book.send(game, { type: 'RecordTotal', bowler, total: 150 }, { token });
  await book.send(game, { type: 'AbandonGame', reason: 'We lost.' }, { token });
  await book.leagues.openLanes('L', lanes, lane);
  expect(await record()).toMatchObject([
    {
      stream: game,
      reason: 'We lost.',
      actor: expect.stringContaining('Owls'),
      moved: expect.arrayContaining(["Ann's game 1 of week 1, 150, no longer counts."]),
    },
  ]);
});

test('twelve balls that make 300 of a finished 120 are one entry', async () => {
  const { book, night, lineOf, record } = await startWithRecord();
  await night(1, { Owls: 'Ann 120 150 150', Larks: 'Di 140 150 160' });
  const { game } = await lineOf('Ann', 1, 1);
  for (let ball = 0; ball < 12; ball++)
    await book.send(game, { type: 'RollBall', bowler: 'Ann', pins: 10 }, { actor: 'Ann' });
  expect(await record()).toMatchObject([
    {
      actor: 'Ann',
      by: null,
      reason: '',
      sentence: "Scores change, with no reason given: Ann's game 1 of week 1 from 120 to 300.",
      moved: expect.arrayContaining(["Ann's game 1 of week 1 goes from 120 to 300.", 'Owls win game 1 of week 1.']),
    },
  ]);
});

test('scoring a game is in no record, but its last ball cannot be bowled again unseen', async () => {
  const { book, record } = await startWithRecord({ games: 1 });
  const { game } = await book.leagues.openLanes('L', lanes);
  const undo = (bowler: string, frame: number) =>
    book.send(game, { type: 'CorrectFrame', bowler, frame, balls: [], ...signed });
  const bowl = (...balls: number[]) => book.send(game, { type: 'RecordFrame', balls });
  await bowl(1, 1);
  await undo('Ann', 1);
  for (let turn = 0; turn < 20; turn++) await bowl(9, 0);
  await book.send(game, { type: 'RecordTotal', bowler: 'Di', total: 90 });
  expect(await record()).toEqual([]);
  await undo('Di', 10);
  await bowl(10, 10, 10);
  expect((await record())[1].sentence).toBe(
    "Scores change, with no reason given: Di's game 1 of week 1 from no score to 111.",
  );
});

test('scores that come in late are an entry only if they move a finished match', async () => {
  for (const establishedAfter of [3, 9]) {
    const { night, record } = await startWithRecord({ establishedAfter });
    await night(2, { Owls: 'Ann 150 150 150', Larks: 'Di 140 150 160' });
    await night(1, { Owls: 'Ann 200 200 200' });
    const sentence = "Scores come in late: Ann's games 1, 2, 3 of week 1 from no score to 200, 200, 200.";
    const moved = expect.arrayContaining(["Ann's week 2 handicap goes from 50 to 0."]);
    expect(await record()).toMatchObject(establishedAfter === 3 ? [{ sentence, moved }] : []);
  }
});
