import { expect, test } from 'vitest';
import { departureFromScores, departureOf } from '../../src/audit/versions.js';
import { builtIn } from '../../src/games/stream-types.js';
import { canonical } from '../../src/history/chain.js';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { forge, parseHistory } from '../forge.js';

const linesOf = (text: string | Buffer) => parseHistory(String(text)).map(canonical);

async function bowled(...balls: number[]) {
  const book = await openBook();
  const game = await bowl(book, ...balls);
  const history = await book.export(game);
  const lines = linesOf(history);
  return { book, game, history, lines, against: (now: string[]) => departureOf(builtIn, game, lines, now) };
}

test('a history that has only grown departs from nothing', async () => {
  const { book, game, lines, against } = await bowled(7, 2);
  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 1, balls: [7, 3], reason: 'Misread', by: 'Desk' });
  expect(against(lines)).toBeUndefined();
  expect(against(linesOf(await book.export(game)))).toBeUndefined();
});

test('lost balls are counted and named, with what they did to the score', async () => {
  const { lines, against } = await bowled(10, 10, 7, 2);
  expect(against(lines.slice(0, 3))).toMatchObject({
    how: 'cut',
    summary: 'The last 2 balls are gone: A had 55 and now has 30.',
    details: ["A's first ball in frame 3 was 7 and is gone.", "A's second ball in frame 3 was 2 and is gone."],
    scores: [{ name: 'A', was: 55, now: 30 }],
    revision: 3,
  });
  expect(against(lines.slice(0, 4))?.summary).toBe('The last ball is gone: A had 55 and now has 51.');
  expect(against([])).toMatchObject({ how: 'gone', summary: 'The game is gone: A had 55.' });
});

test('one changed ball is named, whether or not the hashes were made to fit', async () => {
  const { history, lines, against } = await bowled(10, 7, 2, 5);
  const rehashed = linesOf(forge(history, events => (events[3].data.pins = events[3].command.body.pins = 1)));
  const summary = "A's second ball in frame 2 was 2 and is now 1: A had 33 and now has 31.";
  expect(against(rehashed)).toMatchObject({ how: 'rewritten', summary, revision: 3 });
  expect(against(lines.with(3, lines[3].replaceAll('"pins":2', '"pins":1')))?.summary).toBe(summary);
});

test('balls that were lost and then bowled otherwise are told apart', async () => {
  const { history, against } = await bowled(10, 7, 2, 5, 4);
  const replayed = forge(history, events => {
    events.length = 4;
    events[3].data.pins = 3;
  });
  expect(against(linesOf(replayed))?.summary).toBe('1 ball is changed and 2 balls are gone: A had 37 and now has 30.');
});

test('a lost event that is no ball is told in its own sentence', async () => {
  const { book, game, lines } = await bowled(7);
  await book.send(game, { type: 'OpenDispute', by: 'A', against: 'A', reason: 'It was 8' });
  const departure = departureOf(builtIn, game, linesOf(await book.export(game)), lines);
  expect(departure).toMatchObject({
    summary: 'The last event is gone.',
    details: [expect.stringMatching(/^Gone: A .*It was 8/)],
  });
});

test('a changed time, a garbled line and a game of an unknown kind are each reported', async () => {
  const { game, history, lines, against } = await bowled(7, 2);
  const later = linesOf(forge(history, events => (events[2].at = '2999-01-01T00:00:00.000Z')));
  expect(against(later)?.summary).toBe('The order, the times or the senders of its events were changed.');
  expect(against(lines.with(2, '{"cut'))?.summary).toBe(
    "A's second ball in frame 1 was 2 and is gone: A had 9 and now has 7.",
  );
  expect(departureOf([], game, lines, lines.slice(0, 2))?.details).toEqual([
    'Gone: Ball rolled: bowler A, frame 1, pins 2.',
  ]);
});

test('with only a receipt, the signed scores stand beside the present ones', async () => {
  const { book, game, lines } = await bowled(10, 7, 2);
  expect(departureFromScores(builtIn, await book.receipt(game), lines.slice(0, 2)).summary).toBe(
    'Its end is gone: A had 28 and now has 10.',
  );
});

test('a changed total is named', async () => {
  const { book, game } = await bowled();
  await book.send(game, { type: 'RecordTotal', bowler: 'A', total: 137 });
  const history = await book.export(game);
  const raised = linesOf(history.replaceAll('"total":137', '"total":300'));
  expect(departureOf(builtIn, game, linesOf(history), raised)?.summary).toBe(
    "A's total was 137 and is now 300: A had 137 and now has 300.",
  );
});

async function signed() {
  const secret = 'one secret for the store and for its restored copy';
  const [book, restored] = [
    await openBook({ store: ':memory:', secret }),
    await openBook({ store: ':memory:', secret }),
  ];
  const game = await bowl(book, 10, 10, 7, 2);
  const [history, receipt, key] = [await book.export(game), await book.receipt(game), await book.publicKey()];
  const audit = (file: string | Buffer) => auditFile(Buffer.from(file), { receipt, key });
  return { restored, game, history, audit };
}

test('two signed versions have one finding, which tells the change forwards', async () => {
  const { restored, game, history, audit } = await signed();
  await restored.import(forge(history, events => (events.length = 3)));
  await restored.send(game, { type: 'RollBall', pins: 5 });
  const { verdict, games } = await audit(history + (await restored.evidence(game)));
  expect(verdict).toBe('failed');
  expect(games.flatMap(({ findings }) => findings.map(({ message }) => message))).toEqual([
    expect.stringMatching(/^1 ball is changed and 1 ball is gone: A had 55 and now has 45\..* signed both\.$/),
  ]);
  expect(games[1]).toMatchObject({ signedScores: { A: 55 }, scores: { A: 45 }, checks: { receipt: 'failed' } });
});

test('a history that cannot be read to its end is not said to stop there', async () => {
  const { history, audit } = await signed();
  const { games } = await audit(linesOf(history).toSpliced(2, 1).join('\n'));
  expect(games[0].findings.at(-1)?.message).toMatch(/^A had 55 when the receipt was signed/);
});

test('a rehashed ball is placed at its own revision', async () => {
  const { history, audit } = await signed();
  const { games } = await audit(forge(history, events => (events[3].data.pins = events[3].command.body.pins = 6)));
  expect(games[0].findings).toMatchObject([{ revision: 4, editedRevision: 3 }]);
});

test('a forgery does not escape its receipt by posing as a newer release', async () => {
  const { history, audit } = await signed();
  const posing = forge(history, events => (events[0].data.rulesVersion = 99));
  expect(await audit(posing)).toMatchObject({ verdict: 'failed', games: [{ checks: { receipt: 'failed' } }] });
  await expect(auditFile(posing)).rejects.toMatchObject({ code: 'history.too-new' });
});
