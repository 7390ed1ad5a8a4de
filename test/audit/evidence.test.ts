import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatReceipt } from '../../src/audit/receipt.js';
import { Signer } from '../../src/audit/signer.js';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { forge, parseHistory } from '../forge.js';
import { ask, serveInProcess } from '../server/serving.js';

const rewrite = (history: string) =>
  forge(history, events => (events[2].data.pins = events[2].command.body.pins = 8)).toString();

async function setUp() {
  const book = await openBook();
  const game = await bowl(book, 10, 7, 2);
  const receipt = `${formatReceipt(await book.receipt(game))}\n`;
  return { book, game, receipt, key: await book.publicKey(), history: await book.export(game) };
}

const verdictOf = async (text: string, options = {}) => (await auditFile(Buffer.from(text), options)).verdict;

test('a receipt is checked wherever it stands in the file, and its signer only against a trusted key', async () => {
  const { history, receipt, key } = await setUp();
  for (const join of [(text: string) => text + receipt, (text: string) => receipt + text]) {
    expect(await verdictOf(join(history), { key })).toBe('passed');
    expect(await verdictOf(join(history))).toBe('unproved');
    expect(await verdictOf(join(history), { key: 'a'.repeat(64) })).toBe('failed');
    expect(await verdictOf(join(rewrite(history)))).toBe('failed');
  }
});

test('a later receipt for the rewritten game does not excuse it', async () => {
  const { history, game } = await setUp();
  const signer = new Signer(new Uint8Array(32));
  const sign = (text: string, A: number) =>
    `${formatReceipt(signer.sign({ game, revision: 3, hash: parseHistory(text)[3].hash, scores: { A } }))}\n`;
  const forged = rewrite(history);
  expect(await verdictOf(forged + sign(forged, 30), { key: signer.key })).toBe('passed');
  expect(await verdictOf(forged + sign(forged, 30) + sign(history, 28), { key: signer.key })).toBe('failed');
});

test('a receipt that is cut short is refused, and not passed over beside a whole one', async () => {
  const { history, receipt, key } = await setUp();
  const cut = receipt.slice(0, 90);
  await expect(verdictOf(history + cut, { key })).rejects.toThrow('line 5 is cut short');
  await expect(verdictOf(history + receipt + cut)).rejects.toThrow('line 6 is cut short');
  await expect(verdictOf(history, { receipt: receipt + cut })).rejects.toMatchObject({ code: 'receipt.unreadable' });
});

test('bowlers called "signature", "type" and "data" confuse nothing', async () => {
  const book = await openBook();
  const { game } = await book.create({ type: 'StartBowling', bowlers: ['signature', 'type', 'data'] });
  const evidence = (await book.export(game)) + formatReceipt(await book.receipt(game));
  expect(await verdictOf(evidence, { key: await book.publicKey() })).toBe('passed');
});

test('evidence convicts with no store, and is replayed and imported like any history', async () => {
  const { history, receipt, key, game } = await setUp();
  const { scorebook, json, file, data } = openTerminal();
  const [honest, forged] = [file('a.jsonl', history + receipt), file('b.jsonl', rewrite(history) + receipt)];
  expect(await scorebook('audit', forged, '--key', key)).toMatchObject({
    code: 1,
    out: expect.stringMatching(/The audit has 1 finding\.\n[^]*receipt {4}FAILED[^]*rewritten/),
  });
  expect(await scorebook('replay', forged)).toMatchObject({ code: 1, err: expect.stringContaining('fails a receipt') });
  expect((await scorebook('replay', honest)).code).toBe(0);
  expect(existsSync(data)).toBe(false);
  expect((await json('import', honest)).games).toMatchObject([{ game, outcome: 'added' }]);
  expect((await scorebook('evidence', game)).out).toMatch(/"type":"BallRolled","v":1\}\n\{.*"signature".*\}\n$/);
});

test('receipts alone, however they were saved, are checked against the store', async () => {
  const [{ history, receipt, key }, other] = [await setUp(), await setUp()];
  const [honest, cheat] = [openTerminal(), openTerminal()];
  await honest.scorebook('import', honest.file('a.jsonl', history));
  await cheat.scorebook('import', cheat.file('a.jsonl', rewrite(history)));
  const mailed = `Here it is:\r\n${JSON.stringify(JSON.parse(receipt), null, 2)}\r\nThanks`;
  for (const text of [receipt, mailed]) {
    expect((await honest.scorebook('audit', honest.file('r.json', text), '--key', key)).code).toBe(0);
    expect((await cheat.scorebook('audit', cheat.file('r.json', text), '--key', key)).code).toBe(1);
  }
  expect(await honest.scorebook('audit', honest.file('all.jsonl', receipt + other.receipt))).toMatchObject({
    code: 1,
    out: expect.stringMatching(
      `game ${other.game}, which this store does not hold[^]*0 passed, 1 unproved, 1 with findings`,
    ),
  });
  expect((await honest.scorebook('import', honest.file('r.json', receipt))).err).toContain('a receipt');
});

test('the server gives the events after a revision with the receipt for the last', async () => {
  const { url, book } = await serveInProcess();
  const game = await bowl(book, 10, 7, 2);
  const [events, receipt] = [parseHistory(await book.export(game)), await book.receipt(game)];
  const evidence = async (query: string) => parseHistory((await ask(`${url}/api/games/${game}/evidence${query}`)).body);
  expect(await evidence('')).toEqual([...events, receipt]);
  expect(await evidence('?after=1')).toEqual([...events.slice(2), receipt]);
  expect(await evidence('?after=9')).toEqual([receipt]);
  expect((await ask(`${url}/api/games/none/evidence`)).json.code).toBe('game.unknown');
});

test('a sheet passes on the rows that can be checked, and is unproved if none can', async () => {
  const sheet = 'bowler,marks,total\nAnn,XXXXXXXXXXXX,300\n';
  expect(await verdictOf(sheet)).toBe('passed');
  expect(await verdictOf(`${sheet}Cy,,120\n`)).toBe('passed');
  expect(await verdictOf('bowler,total\nCy,120\n')).toBe('unproved');
});
