import { expect, test } from 'vitest';
import { IntegrityCheck } from '../../src/audit/integrity.js';
import { Signer } from '../../src/audit/signer.js';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { fileOf, forge, parseHistory } from '../forge.js';

/** Revision 0 starts the game, 1 is a strike, 2 and 3 are one command, and 4 is a last ball. */
async function bowled() {
  const book = await openBook();
  const game = await bowl(book, 10);
  await book.send(game, { type: 'RecordFrame', balls: [3, 6] });
  await book.send(game, { type: 'RollBall', pins: 4 });
  return book.export(game);
}

/** Revision 1 joins, 2 starts the match, and at 3 the rules deal. */
async function dealt() {
  const book = await openBook();
  const { game } = await book.create({ type: 'HostMatch', players: 1, tickMs: 60_000 });
  await book.send(game, { type: 'JoinMatch', player: 'A' });
  return book.export(game);
}

const audit = async (file: Uint8Array, options = {}) => (await auditFile(file, options)).games[0];
const finding = (check: string, revision: number, words: string) => ({
  check,
  revision,
  detail: expect.stringContaining(words),
});
const shifted = (at: string, ms: number) => new Date(Date.parse(at) + ms).toISOString();

test.each([
  [
    'an event a millisecond later than its command',
    events => (events[3].at = events[4].at = shifted(events[2].at, 1)),
    finding('integrity', 3, 'has another time than the command that caused it'),
  ],
  [
    'a command a millisecond earlier than the one before',
    events => (events[4].at = shifted(events[3].at, -1)),
    finding('integrity', 4, 'before the event that it follows'),
  ],
  [
    'a command that begins inside another',
    events => events.splice(3, 1),
    finding('integrity', 2, 'a command of 2 events, but the history holds only 1'),
  ],
  [
    'a command of no events',
    events => (events[4].command.events = 0),
    finding('integrity', 4, 'command.events must be at least 1'),
  ],
  [
    'a played time in a game with no clock',
    events => (events[1].command.time = 0),
    finding('rules', 1, 'bowling has no clock'),
  ],
  [
    'a game that is started twice',
    events => (events[4] = { ...events[0], at: events[4].at }),
    finding('rules', 4, 'a game begins with StartBowling, once'),
  ],
])('the audit catches %s under recomputed hashes', async (_, change, found) => {
  expect((await audit(forge(await bowled(), change))).findings).toMatchObject([found]);
});

test('a random draw may be one below its bound, and not the bound itself', async () => {
  const history = await dealt();
  const dealing = async (drawn: number) =>
    JSON.stringify(await audit(forge(history, events => (events[3].command.draws[0] = drawn))));
  expect(await dealing(6)).not.toContain('out of range');
  expect(await dealing(7)).toContain('out of range');
});

test("another command cannot stand in for the rules' own", async () => {
  const forged = forge(await dealt(), events => (events[3].command.body = { type: 'PauseMatch' }));
  expect((await audit(forged)).findings).toMatchObject([finding('rules', 3, 'but the rules first send')]);
});

test('a match that was cut off before its deal is dealt with the next command, and passes', async () => {
  const book = await openBook();
  const events = parseHistory(await dealt()).slice(0, 3);
  const { game } = events[0];
  await book.import(fileOf(events));
  await book.send(game, { type: 'HardDrop', player: 'A' });
  expect(parseHistory(await book.export(game))[3]).toMatchObject({ type: 'StonesDealt', command: { sender: 'rules' } });
  expect(await book.audit(game)).toMatchObject({ ok: true });
});

test("a sound history that is stored under another game's id is caught", async () => {
  const [first] = (await bowled()).split('\n');
  const check = new IntegrityCheck('another');
  check.add(first);
  expect(check.fault).toMatchObject({ revision: 0, detail: `Revision 0 belongs to game ${JSON.parse(first).game}.` });
});

test('the rules go no further than a command that they refuse, and a claim is then not judged', async () => {
  const forged = forge(await bowled(), events => (events[2].command.body.balls = [7, 7]));
  const { checks, scores, warnings } = await audit(forged, { claims: { A: 32 } });
  expect({ checks, scores, warnings }).toEqual({
    checks: { integrity: 'passed', rules: 'failed' },
    scores: { A: 10 },
    warnings: ['The replay could not reach the end, so the scores stand where it stopped.'],
  });
});

test('of two forged balls the first is named', async () => {
  const forged = forge(await bowled(), events => (events[1].data.pins = events[4].data.pins = 9));
  expect((await audit(forged)).findings).toMatchObject([{ check: 'rules', revision: 1 }]);
});

/** A true signature on whatever is stated of the last event. */
function signed(events, scores: Record<string, number>) {
  const { game, revision, hash } = events.at(-1);
  const signer = new Signer(new Uint8Array(32));
  return { receipt: signer.sign({ game, revision, hash, scores }), key: signer.key };
}

test('a signature does not make a wrong score right', async () => {
  const events = parseHistory(await bowled());
  expect((await audit(fileOf(events), signed(events, { A: 32 }))).findings).toEqual([]);
  expect((await audit(fileOf(events), signed(events, { A: 33 }))).findings).toMatchObject([
    finding('receipt', 4, 'states the scores'),
  ]);
});

test('a receipt does not vouch for an event that was edited under its old hash', async () => {
  const events = parseHistory(await bowled());
  events[4].command.sender = 'host';
  expect((await audit(fileOf(events), signed(events, { A: 32 }))).findings).toMatchObject([
    finding('integrity', 4, 'does not match its hash'),
    finding('receipt', 4, 'the sound part of this history ends at revision 3'),
  ]);
});
