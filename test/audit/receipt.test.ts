import { createHash, createPublicKey, verify } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatReceipt, parseReceipt } from '../../src/audit/receipt.js';
import { auditFile } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { rounds } from '../effort.js';
import { fileOf, forge, parseHistory } from '../forge.js';

async function setUp() {
  const book = await openBook();
  const game = await bowl(book, 10, 7, 2);
  const [receipt, key, history] = [await book.receipt(game), await book.publicKey(), await book.export(game)];
  const check = async (file: Uint8Array, options = {}) => (await auditFile(file, { receipt, key, ...options })).games;
  return { book, game, receipt, key, history, file: Buffer.from(history), check };
}

const failing = (words: string) => [{ findings: [{ check: 'receipt', message: expect.stringContaining(words) }] }];

test('a receipt states the game, fits in a message, and checks out with only the public key', async () => {
  const { game, receipt, history, file, check } = await setUp();
  expect(receipt).toMatchObject({ game, revision: 3, hash: parseHistory(history)[3].hash, scores: { A: 28 } });
  expect(formatReceipt(receipt).length).toBeLessThan(400);
  expect(await check(file)).toMatchObject([{ checks: { receipt: 'passed' }, findings: [], warnings: [] }]);
});

test('it stays valid after an honest correction', async () => {
  const { book, game, check } = await setUp();
  await book.send(game, { type: 'CorrectFrame', bowler: 'A', frame: 2, balls: [7, 3], reason: 'Misread', by: 'Desk' });
  expect(await check(Buffer.from(await book.export(game)))).toMatchObject([{ findings: [] }]);
});

test('it exposes a rewrite into another legal game, which passes the other checks', async () => {
  const { history, check } = await setUp();
  const rewritten = forge(history, events => (events[2].data.pins = events[2].command.body.pins = 8));
  expect((await auditFile(rewritten)).ok).toBe(true);
  expect(await check(rewritten)).toMatchObject(failing("A's first ball in frame 2 was 7 and is now 8"));
});

test('it exposes a cut tail', async () => {
  const { history, check } = await setUp();
  expect(await check(fileOf(parseHistory(history).slice(0, 3)))).toMatchObject(failing('A had 28 and now has 24'));
});

test('an edited receipt, another signer and another game all fail', async () => {
  const { receipt, file, check } = await setUp();
  const other = await setUp();
  expect(await check(file, { receipt: { ...receipt, scores: { A: 300 } } })).toMatchObject(failing('signature'));
  expect(await check(file, { key: other.key })).toMatchObject(failing('not with the trusted key'));
  expect(await check(other.file)).toMatchObject([{ findings: [] }, ...failing('not among these')]);
});

test('without a trusted key the signer is said to be unverified', async () => {
  const { file, check } = await setUp();
  expect(await check(file, { key: undefined })).toMatchObject([
    { warnings: [expect.stringContaining('not verified')] },
  ]);
});

test('a receipt survives being pasted into a mail', async () => {
  const { receipt } = await setUp();
  expect(parseReceipt(`Here it is:\r\n${formatReceipt(receipt).replace(/.{72}/g, '$&\r\n')}\r\nThanks`)).toEqual(
    receipt,
  );
});

test('a receipt in a newer format says so', async () => {
  const { receipt } = await setUp();
  expect(() => parseReceipt({ ...receipt, v: 2 })).toThrow('format 2');
});

test('any damage to a receipt gives a finding or a clear refusal', async () => {
  const { receipt, file, check } = await setUp();
  const text = formatReceipt(receipt);
  const spliced = fc
    .tuple(
      fc.integer({ min: 1, max: text.length - 2 }),
      fc.oneof(fc.constantFrom('0', 'f'), fc.string({ unit: 'binary' })),
    )
    .map(([at, put]) => text.slice(0, at) + put + text.slice(at + 1));
  const damaged = fc.oneof(spliced, fc.json(), fc.string({ unit: 'binary' })).filter(each => each !== text);
  await fc.assert(
    fc.asyncProperty(damaged, async receipt => {
      const outcome = await check(file, { receipt }).then(
        games => games.flatMap(({ findings }) => findings).at(0)?.check,
        error => error.code,
      );
      expect(outcome).toMatch(/^receipt/);
    }),
    { numRuns: rounds(300) },
  );
});

test('the manual is enough to verify a history and its receipt without Scorebook', async () => {
  const { history, receipt, key } = await setUp();
  const jcs = value => {
    if (Array.isArray(value)) return `[${value.map(jcs).join()}]`;
    if (value === null || typeof value !== 'object') return JSON.stringify(value);
    const members = Object.keys(value).sort();
    return `{${members.map(name => `${JSON.stringify(name)}:${jcs(value[name])}`).join()}}`;
  };

  const hashes: string[] = [];
  for (const line of history.trimEnd().split('\n')) {
    const { hash, ...event } = JSON.parse(line);
    expect(line).toBe(jcs({ ...event, hash }));
    const hashed = (hashes.at(-1) ?? '') + jcs(event);
    expect(createHash('sha256').update(hashed).digest('hex')).toBe(hash);
    hashes.push(hash);
  }

  const { signature, ...statement } = receipt;
  const der = Buffer.from(`302a300506032b6570032100${key}`, 'hex');
  const publicKey = createPublicKey({ key: der, format: 'der', type: 'spki' });
  expect(verify(null, Buffer.from(jcs(statement)), publicKey, Buffer.from(signature, 'hex'))).toBe(true);
  expect(hashes[receipt.revision]).toBe(receipt.hash);
});
