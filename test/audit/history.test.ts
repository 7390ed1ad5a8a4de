import { describe, expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { fileOf, forge, parseHistory } from '../forge.js';

async function bowled() {
  const book = await openBook();
  const game = await bowl(book, 10, 7, 2);
  await book.send(game, { type: 'RecordFrame', balls: [3, 6] });
  return book.export(game);
}

/** A match on a field so narrow that a few plain drops clear a line. */
async function played() {
  const book = await openBook();
  for (;;) {
    const { game } = await book.create({ type: 'HostMatch', players: 1, width: 4, tickMs: 60_000 });
    await book.send(game, { type: 'JoinMatch', player: 'A' });
    while ((await book.view(game)).status === 'playing') await book.send(game, { type: 'HardDrop', player: 'A' });
    const { score } = (await book.view(game)).players[0];
    if (score > 0) return { history: await book.export(game), score };
  }
}

const findings = async (file: Uint8Array) => (await auditFile(file)).games.flatMap(game => game.findings);

describe('integrity', () => {
  test.each([
    ['an edited event', events => void (events[2].data.pins = 8), 2, 'does not match its hash'],
    ['a dropped event', events => events.splice(2, 1), 2, 'in its place stands revision 3'],
    ['a dropped start', events => events.shift(), 0, 'in its place stands revision 1'],
    ['an inserted event', events => events.splice(2, 0, events[1]), 2, 'in its place stands revision 1'],
    ['reordered events', events => events.splice(1, 2, events[2], events[1]), 1, 'out of order'],
    ['half a command', events => events.pop(), 4, 'a command of 2 events, but the history holds only 1'],
    ['a damaged version', events => void (events[1].v = 2), 1, 'does not match its hash'],
    ['a damaged type', events => void (events[0].type = 'Novel'), 0, 'does not match its hash'],
  ])('catches %s', async (_, change, revision, words) => {
    const events = parseHistory(await bowled());
    change(events);
    const [first] = await findings(fileOf(events));
    expect(first).toMatchObject({ check: 'integrity', revision, detail: expect.stringContaining(words) });
  });

  test.each([
    ['an event of no command', events => delete events[2].command, 2, 'belongs to no command'],
    ['time running backwards', events => (events[2].at = '2001-01-01T00:00:00.000Z'), 2, 'before the event'],
    ['an unknown field', events => (events[2].bonus = 1), 2, 'has no field "bonus"'],
    ['an unknown sender', events => (events[2].command.sender = 'me'), 2, 'command.sender is not a known sender'],
  ])('catches %s even under recomputed hashes', async (_, change, revision, words) => {
    expect(await findings(forge(await bowled(), change))).toMatchObject([
      { check: 'integrity', revision, detail: expect.stringContaining(words), explanations: [] },
    ]);
  });

  test('a check that could not run to the end has no verdict', async () => {
    const [audit] = (await auditFile(fileOf(parseHistory(await bowled()).slice(0, -1)), { claims: { A: 37 } })).games;
    expect(audit.checks).toEqual({ integrity: 'failed' });
    expect(audit.warnings).toEqual(['The replay could not reach the end, so the scores stand where it stopped.']);
  });
});

describe('rules, with every hash recomputed', () => {
  test('an edited ball is named with what the rules give', async () => {
    expect(await findings(forge(await bowled(), events => (events[3].data.pins = 3)))).toEqual([
      {
        check: 'rules',
        revision: 3,
        name: 'A',
        frame: 2,
        ball: 2,
        message: expect.stringMatching(/^A's second ball in frame 2 .* As recorded A has 42, and by the rules 37.$/),
        detail: 'Revision 3 records BallRolled with pins 3, but the rules give pins 2.',
        recorded: 3,
        computed: 2,
        explanations: [],
      },
    ]);
  });

  test.each([
    [9, 'Only 3 pins are standing in frame 2'],
    [11, 'pins must be at most 10, not 11'],
  ])('an impossible ball of %i fails at its revision', async (pins, words) => {
    const forged = forge(await bowled(), events => (events[3].data.pins = events[3].command.body.pins = pins));
    expect(await findings(forged)).toMatchObject([
      { check: 'rules', revision: 3, detail: expect.stringContaining(words) },
    ]);
  });

  test('inflated points fail at their revision, and the score is the true one', async () => {
    const { history, score } = await played();
    const { revision, data } = parseHistory(history).find(({ type }) => type === 'LinesCleared');
    const [audit] = (await auditFile(forge(history, events => (events[revision].data.points = 9000)))).games;
    expect(audit.findings).toMatchObject([{ check: 'rules', revision, recorded: 9000, computed: data.points }]);
    expect(audit).toMatchObject({ scores: { A: score }, checks: { integrity: 'passed', rules: 'failed' } });
  });

  // Revision 1 joins, 3 deals by the rules, and 5 is the first drop.
  test.each([
    ['a move sent by the host', events => (events[5].command.sender = 'host'), 5, "the player's own token"],
    ['a move passed off as the rules', events => (events[5].command.sender = 'rules'), 5, 'they send nothing here'],
    ['a deal that waited', events => (events[3].command.sender = 'local'), 3, 'the rules first send'],
    ['a draw out of range', events => (events[3].command.draws[0] += 7), 3, 'out of range'],
    ['a draw too many', events => events[3].command.draws.push(0), 3, 'with 6 random draws, but the rules make 5'],
    ['a draw too few', events => events[3].command.draws.pop(), 3, 'with 4 random draws, but the rules make 5'],
    ['time that outran the wall clock', events => (events[5].command.time += 50_000), 5, 'but the match clock gives'],
    ['time that ran in the lobby', events => (events[1].command.time = 1), 1, 'clock gives 0 ms'],
    ['no time', events => delete events[5].command.time, 5, 'with no played time'],
  ])('catches %s', async (_, change, revision, words) => {
    expect(await findings(forge((await played()).history, change))).toMatchObject([
      { check: 'rules', revision, detail: expect.stringContaining(words) },
    ]);
  });

  test('catches an event slipped into a command, and one left out', async () => {
    const history = await bowled();
    const slipped = forge(history, events => (events[4].command.events = events.push(events[5]) - 4));
    expect(await findings(slipped)).toMatchObject([{ check: 'rules', revision: 6 }]);
    const short = forge(history, events => (events.pop(), (events[4].command.events = 1)));
    expect(await findings(short)).toMatchObject([{ check: 'rules', revision: 4 }]);
  });
});

test.each([
  ['format', events => (events[2].v = 2), 'Revision 2 of game \\w+ is in history format 2'],
  ['event type', events => (events[2].type = 'BallTeleported'), 'Revision 2 .* unknown event type "BallTeleported"'],
  ['kind of game', events => (events[0].type = 'DartsStarted'), 'Revision 0 .* kind of game .* "DartsStarted"'],
  ['version of the rules', events => (events[0].data.rulesVersion = 2), 'Revision 0 .* version 2 of the rules'],
])('a newer %s is refused by name, and is no finding', async (_, change, words) => {
  await expect(auditFile(forge(await bowled(), change))).rejects.toMatchObject({
    code: 'history.too-new',
    message: expect.stringMatching(words),
  });
});

describe('claims', () => {
  test('are compared with the score now', async () => {
    const file = Buffer.from(await bowled());
    expect((await auditFile(file, { claims: { A: 37 } })).ok).toBe(true);
    const { ok, games } = await auditFile(file, { claims: { A: 73 } });
    expect([ok, games[0].findings]).toMatchObject([false, [{ check: 'score', recorded: 73, computed: 37 }]]);
  });

  test.each([
    [{ B: 37 }, 'audit.unknown-name'],
    [{ A: 3.7 }, 'audit.invalid-claim'],
  ])('%j cannot be answered', async (claims, code) => {
    await expect(auditFile(Buffer.from(await bowled()), { claims })).rejects.toMatchObject({ code });
  });
});
