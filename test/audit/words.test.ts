import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { auditFile, type Scorebook } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { rounds } from '../effort.js';
import { fileOf, forge, parseHistory } from '../forge.js';

type Events = ReturnType<typeof parseHistory>;

/** Pat and Vic each bowl seven frames of 6 and 3, for 63. */
async function bowled(how: 'balls' | 'tied balls' | 'frames' = 'balls') {
  const book = await openBook();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['Pat', 'Vic'] });
  for (let frame = 1; frame <= 7; frame++) {
    for (const bowler of ['Pat', 'Vic']) {
      if (how === 'frames') await book.send(game, { type: 'RecordFrame', balls: [6, 3] });
      for (const [index, pins] of how === 'frames' ? [] : [6, 3].entries()) {
        const tie = how === 'tied balls' && { bowler, frame, ball: index + 1, was: [6].slice(0, index) };
        await book.send(game, { type: 'RollBall', pins, ...tie });
      }
    }
  }
  return { history: await book.export(game), receipt: await book.receipt(game), key: await book.publicKey() };
}

function edited(history: string, change: (events: Events) => unknown) {
  const events = parseHistory(history);
  change(events);
  return fileOf(events);
}

const setPins = (revision: number, pins: number) => (events: Events) =>
  (events[revision].data.pins = events[revision].command.body.pins = pins);
const auditOf = async (file: Uint8Array, options = {}) => (await auditFile(file, options)).games[0]!;
const messagesOf = async (file: Uint8Array, options = {}) =>
  (await auditOf(file, options)).findings.map(({ message }) => message);

describe('an edited ball', () => {
  const told = "Pat's second ball in frame 7 was 3 and is now 2: Pat had 63 and now has 62.";

  test('is named with its bowler, its frame, what it was and what that does', async () => {
    const { history } = await bowled();
    expect((await auditOf(edited(history, setPins(26, 2)))).findings).toMatchObject([
      { name: 'Pat', frame: 7, ball: 2, message: told, detail: expect.stringMatching(/^Revision 26 does not match/) },
    ]);
  });

  test('under new hashes is found from the receipt, whose scores stand beside the present ones', async () => {
    const { history, receipt, key } = await bowled();
    const file = forge(history, setPins(26, 2));
    expect(await auditOf(file, { receipt, key })).toMatchObject({
      findings: [{ check: 'receipt', message: told }],
      signedScores: { Pat: 63, Vic: 63 },
      scores: { Pat: 62, Vic: 63 },
    });
    const terminal = openTerminal();
    const evidence = terminal.file('evidence.jsonl', `${file.toString()}${JSON.stringify(receipt)}\n`);
    expect((await terminal.scorebook('audit', evidence, '--key', key)).out).toMatch(
      /receipt: Pat's second ball[^]*Name +Signed +Now\n +Pat +63 +62\n +Vic +63 +63\n$/,
    );
  });

  test('keeps the blame when it makes the next ball impossible', async () => {
    expect(await messagesOf(edited((await bowled()).history, setPins(25, 9)))).toEqual([
      expect.stringMatching(/^Pat's first ball in frame 7 was 6 and is now 9/),
      expect.stringMatching(/^With that change, the history also breaks the rules: Only 1 pin/),
    ]);
  });

  test.each(['balls', 'tied balls', 'frames'] as const)('is found wherever it is, in a game of %s', async how => {
    const { history, receipt, key } = await bowled(how);
    await fc.assert(
      fc.asyncProperty(fc.nat(27), fc.nat(2), fc.boolean(), async (index, pins, rehash) => {
        const [ball, head] = [index % 2, how === 'frames' ? index - (index % 2) + 1 : index + 1];
        function change(events: Events) {
          const { body } = events[head].command;
          events[index + 1].data.pins = pins;
          if (how === 'frames') body.balls[ball] = pins;
          else body.pins = pins;
          if (how === 'tied balls' && ball === 0) events[head + 1].command.body.was = [pins];
        }
        const [message] = await messagesOf((rehash ? forge : edited)(history, change), { receipt, key });
        const [name, was] = [index % 4 < 2 ? 'Pat' : 'Vic', ball === 0 ? 6 : 3];
        expect(message).toBe(
          `${name}'s ${ball === 0 ? 'first' : 'second'} ball in frame ${Math.floor(index / 4) + 1} was ${was} and is now ` +
            `${pins}: ${name} had 63 and now has ${63 - was + pins}.`,
        );
      }),
      { numRuns: rounds(15) },
    );
  });
});

test('two edited balls are both named, and under new hashes the audit says that it cannot know them', async () => {
  const { history, receipt, key } = await bowled();
  const change = (events: Events) => [setPins(2, 0)(events), setPins(27, 5)(events)];
  expect(await messagesOf(edited(history, change))).toEqual([
    "Pat's second ball in frame 1 was 3 and is now 0. Vic's first ball in frame 7 was 6 and is now 5: " +
      'Pat had 63 and now has 60; Vic had 63 and now has 62.',
  ]);
  expect(await messagesOf(forge(history, change), { receipt, key })).toEqual([
    expect.stringMatching(/^Pat had 63 and now has 60; Vic had 63 and now has 62\. .* cannot be told from the receipt/),
  ]);
});

test('inflated points in a match are named with their player and stone', async () => {
  const book = await openBook({ store: ':memory:', clock: false });
  const { game } = await book.create({ type: 'HostMatch', rules: 'guideline', players: 1, seed: 1, countdownMs: 0 });
  await book.send(game, { type: 'JoinMatch', player: 'Ann' });
  for (let stone = 0; stone < 3; stone++) await book.send(game, { type: 'HardDrop', player: 'Ann' });
  const [history, { scores }] = [await book.export(game), await book.receipt(game)];
  const inflate = (events: Events) => (events.filter(({ type }) => type === 'StoneDropped')[1].data.points += 500);
  const [was, now] = [scores.Ann!, scores.Ann! + 500];
  expect((await auditOf(edited(history, inflate))).findings[0]).toMatchObject({
    name: 'Ann',
    stone: 2,
    message: expect.stringMatching(`^Ann's stone 2 read “Ann hard-drops .*: Ann had ${was} and now has ${now}.$`),
  });
  expect(await messagesOf(forge(history, inflate))).toEqual([
    expect.stringMatching(`^Ann's stone 2 reads .* As recorded Ann has ${now}, and by the rules ${was}.$`),
  ]);
});

describe('a dispute', () => {
  async function disputed(book: Scorebook, outcome?: 'upheld' | 'rejected') {
    const game = await bowl(book, 10, 3, 5);
    await book.send(game, { type: 'OpenDispute', by: 'A', against: 'A', claimed: 28, reason: 'The 5 was a 6' });
    if (outcome) await book.send(game, { type: 'ResolveDispute', dispute: 1, outcome, by: 'Kim', note: 'So ruled' });
    return game;
  }

  test('that is open has its claim checked unasked, and fails nothing', async () => {
    const book = await openBook();
    const { verdict, games } = await book.audit(await disputed(book));
    expect([verdict, games[0]?.disputes]).toMatchObject([
      'passed',
      [
        {
          status: 'open',
          name: 'A',
          claimed: 28,
          computed: 26,
          explanations: [expect.stringContaining('36 in place of 35')],
        },
      ],
    ]);
  });

  test('that was upheld is a finding until the score is corrected', async () => {
    const book = await openBook();
    const game = await disputed(book, 'upheld');
    expect((await book.audit(game)).games[0]?.findings).toMatchObject([
      { message: expect.stringMatching(/^A has 26, though Kim upheld dispute 1 for 28: the ruling was never applied/) },
    ]);
    await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [3, 6], by: 'Kim', reason: 'Ruling' });
    expect(await book.audit(game)).toMatchObject({
      verdict: 'passed',
      games: [expect.not.objectContaining({ disputes: expect.anything() })],
    });
    await book.send(game, { type: 'RollBall', pins: 4 });
    expect((await book.audit(game)).games[0]).not.toHaveProperty('disputes');
    await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [3, 3], by: 'Lee', reason: 'Hmm' });
    expect((await book.audit(game)).games).toMatchObject([
      {
        findings: [],
        disputes: [{ message: 'A has 26, though Kim upheld dispute 1 for 28. The last correction made it 26.' }],
      },
    ]);
  });

  test('that was rejected is over', async () => {
    const book = await openBook();
    const { verdict, games } = await book.audit(await disputed(book, 'rejected'));
    expect([verdict, games[0]?.disputes]).toEqual(['passed', undefined]);
  });
});
