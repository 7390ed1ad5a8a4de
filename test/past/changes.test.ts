import { expect, test } from 'vitest';
import { candlepin } from '../../examples/candlepin/candlepin.js';
import type { Scorebook } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { darts, throwDarts } from '../games/darts.js';
import { signed } from '../league/secretary.js';
import { giveUp, host } from '../series/playing.js';
import { handClock } from './clock.js';

const told = async (book: Scorebook, game: string, from?: number, to?: number) =>
  (await book.changes(game, { from, to })).map(({ sentence }) => sentence);

test('a correction is the ball that it changed, and the score that followed', async () => {
  const book = await openBook();
  const game = await bowl(book, 10, 7, 2);
  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [7, 3], ...signed });
  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [7, 2], ...signed });

  expect(await book.changes(game, { from: 3, to: 4 })).toEqual([
    {
      figure: 'ball',
      name: 'A',
      frame: 2,
      ball: 2,
      was: { pins: 2 },
      now: { pins: 3 },
      sentence: "A's second ball in frame 2 was 2 and is now 3.",
    },
    { figure: 'score', name: 'A', was: 28, now: 30, sentence: 'A had 28 and now has 30.' },
  ]);
  expect(await told(book, game, 0, 1)).toEqual([
    "A's first ball in frame 1 was not bowled and is now 10.",
    'A had 0 and now has 10.',
  ]);
  // It was corrected and corrected back.
  expect(await told(book, game, 3)).toEqual([]);
  expect(await told(book, game, 2, 2)).toEqual([]);
});

test('a line is followed through renames, though two bowlers swap names and a third comes between them', async () => {
  const book = await openBook();
  const bowlers = [
    { name: 'Ann', teamName: 'Owls' },
    { name: 'Ben', teamName: 'Larks' },
  ];
  const { game } = await book.create({ type: 'StartBowling', bowlers });
  for (const pins of [10, 4]) await book.send(game, { type: 'RollBall', pins });
  for (const [bowler, name] of ['Ann X', 'Ben Ann', 'X Ben'].map(pair => pair.split(' ')))
    await book.send(game, { type: 'AmendGame', bowler, name, ...signed });
  await book.send(game, { type: 'AdmitBowler', bowler: 'Cy', teamName: 'Owls', ...signed });
  await book.send(game, { type: 'AmendGame', bowler: 'Ann', handicap: 12, title: 'Final', ...signed });
  await book.send(game, { type: 'CorrectFrame', bowler: 'Ann', frame: 1, balls: [], ...signed });
  await book.send(game, { type: 'OpenDispute', against: 'Ben', ...signed });
  await book.send(game, { type: 'AbandonGame', reason: 'A power cut' });

  expect(await told(book, game, 2)).toEqual([
    'The title went from none to Final.',
    "Ann's line is now Ben's.",
    'Cy is new in the game.',
    "Ben's line is now Ann's.",
    "Ann's handicap went from 0 to 12.",
    "Ann's first ball in frame 1 was 4 and is gone.",
    'Ann had 4 and now has 0.',
    "Kim's dispute 1 over the score of Ben is new, and is open.",
    'The game was in play and is now abandoned.',
  ]);
});

test('who comes and goes is told in the words of the lanes', async () => {
  const book = await openBook();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Ann', 'Ben', 'Cy'] });
  await book.send(game, { type: 'RollBall', pins: 10 });
  for (const type of ['WithdrawBowler', 'AdmitBowler'])
    for (const bowler of ['Ann', 'Ben']) await book.send(game, { type, bowler, ...signed });
  expect(await told(book, game, 1, 3)).toEqual(['Ann has left the game.', 'Ben is now absent.']);
  expect(await told(book, game, 3)).toEqual(['Ann is back in the game.', 'Ben is no longer absent.']);
});

test("a match's changes are each player's, and then the result", async () => {
  const book = await openBook({ store: ':memory:', clock: handClock() });
  const game = await host(book, ['Ann', 'Ben'], { seed: 1, countdownMs: 0 });
  const { revision } = await book.view(game);
  const dropped = await book.send(game, { type: 'HardDrop', player: 'Ann' });
  await giveUp(book, game, 'Ben');
  await book.send(game, { type: 'AwardMatch', player: 'Ben', ...signed });

  expect(await told(book, game, 0, 1)).toEqual(['Ann is new in the game.']);
  expect(await told(book, game, revision, dropped.revision)).toMatchInlineSnapshot(`
    [
      "Ann's stone 2, I, is now falling.",
      "Ann's field differs in 2 rows.",
      "Ann's locked stones went from 0 to 1.",
      "Ann had 0 and now has 38.",
      "Ben's place went from 1 to 2.",
    ]
  `);
  expect(await told(book, game, dropped.revision)).toMatchInlineSnapshot(`
    [
      "Ann has no falling stone now.",
      "Ann's place went from 1 to 2.",
      "Ben has no falling stone now.",
      "Ben's place went from 2 to 1.",
      "Ben is out: they left.",
      "Kim awards the round to Ben: the recap sheet says so",
      "The winners went from none to Ben.",
      "The game was in play and is now over.",
    ]
  `);
});

test("a game of one's own is told by its scores, and by whatever its view adds", async () => {
  const book = await openBook({ store: ':memory:', games: [darts, candlepin] });
  expect(await told(book, await throwDarts(book, 20, 5, 1), 1)).toEqual([
    'Ann had 20 and now has 26.',
    'The game was in play and is now over.',
  ]);

  const { game } = await book.create({ type: 'StartCandlepin', bowlers: ['Ann', 'Ben'] });
  for (const pins of [4, 3, 1]) await book.send(game, { type: 'RollBall', pins });
  expect(await told(book, game, 2)).toMatchInlineSnapshot(`
    [
      "The up bowler went from Ann to Ben.",
      "The up standing went from 3 to 10.",
      "Ann's frame 1 (entry 3) went from none to 1.",
      "Ann's total 1 went from 7 to 8.",
      "Ann had 7 and now has 8.",
    ]
  `);
});

test('revisions that are not there, or not in order, are refused', async () => {
  const book = await openBook();
  const game = await bowl(book, 10, 7);
  await expect(told(book, game, 2, 1)).rejects.toMatchObject({
    code: 'query.invalid',
    message: expect.stringContaining('2 is after 1'),
  });
  await expect(told(book, game, 3)).rejects.toMatchObject({ code: 'game.unknown-revision' });
  await expect(told(book, game, 0, 3)).rejects.toMatchObject({ code: 'game.unknown-revision' });
});

test('the terminal prints the sentences', async () => {
  const { scorebook, startBowling } = openTerminal();
  const game = await startBowling('Pat');
  await scorebook('send', game, '{"type":"RollBall","pins":7}');
  expect((await scorebook('changes', game.slice(0, 6))).out).toBe(
    "Pat's first ball in frame 1 was not bowled and is now 7.\nPat had 0 and now has 7.\n",
  );
  expect((await scorebook('changes', game, '--from', '1')).out).toBe('Nothing differs.\n');
});
