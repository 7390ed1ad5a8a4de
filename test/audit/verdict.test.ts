import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { formatReceipt } from '../../src/audit/receipt.js';
import { Signer } from '../../src/audit/signer.js';
import { auditFile, type AuditReport } from '../../src/index.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { parseHistory } from '../forge.js';
import { ask, serveInProcess } from '../server/serving.js';
import { bowlWeek, lowered, season } from './season.js';

const audit = (text: string, options = {}) => auditFile(Buffer.from(text), options);
const gapsOf = ({ games }: AuditReport) => games.flatMap(({ coverage }) => coverage?.gap ?? []);
const gift = { type: 'AdjustPoints', team: 'Bees', week: 2, points: 20, by: 'Kim', reason: 'Goodwill' } as const;

describe("a league's evidence", () => {
  test("with a game rewritten is unproved under another game's receipt, and says what is not signed", async () => {
    const { book, own, best, others, key } = await season();
    const receipt = await book.receipt(parseHistory(others)[0].game);
    const report = await audit(own + others + lowered(best), { receipt, key });
    expect(report).toMatchObject({ ok: true, verdict: 'unproved' });
    expect(gapsOf(report)).toContain('No receipt covers this game, in which Ann has 101.');
    expect(gapsOf(report).at(-1)).toMatch(
      /^No receipt of the league covers its teams.* Ann's game 1 of week 2 \(101\)/,
    );
  });

  test('with a ruling added after its receipt names the ruling', async () => {
    const { book, receipt, key } = await season();
    await book.leagues.send('Thursday', gift);
    const report = await audit(await book.leagues.export('Thursday'), { receipt, key });
    expect([report.verdict, ...gapsOf(report)]).toEqual([
      'unproved',
      'Signed up to week 2. Unsigned since: Kim gives 20 points to Bees in week 2: Goodwill.',
    ]);
  });

  test('with its receipt removed is unproved if a key is given', async () => {
    const { own, best, others, key } = await season();
    expect((await audit(own + others + best, { key })).verdict).toBe('unproved');
    expect((await audit(own + others + best)).verdict).toBe('passed');
  });

  test('is not signed by a receipt of its own and a later one of one game', async () => {
    const { book, id, receipt, key } = await season();
    await book.send(id, { type: 'RecordTotal', bowler: 'Ann', total: 117, by: 'Kim', reason: 'Swapped digits' });
    const receipts = [receipt, await book.receipt(id)].map(formatReceipt).join('\n');
    const report = await audit(await book.leagues.export('Thursday'), { receipt: receipts, key });
    expect([report.verdict, ...gapsOf(report)]).toEqual([
      'unproved',
      "No receipt of the league covers the end of Ann's game 1 of week 2 (117).",
    ]);
  });
});

describe('a store', () => {
  test('trusts its own key, and vouches for what it has added to the same subject', async () => {
    const { book, id, receipt } = await season();
    const ofGame = await book.receipt(id);
    await book.send(id, { type: 'RecordTotal', bowler: 'Ann', total: 117, by: 'Kim', reason: 'Swapped digits' });
    await bowlWeek(book, 3, 100, 200);
    expect((await book.leagues.audit('Thursday', { receipt })).verdict).toBe('passed');
    expect((await book.leagues.audit('Thursday', { receipt: ofGame })).verdict).toBe('unproved');
    expect(await book.audit(id, { receipt: ofGame })).toMatchObject({
      verdict: 'passed',
      games: [{ scores: { Ann: 117 }, signedScores: { Ann: 171 } }],
    });
    expect((await book.audit(await bowl(book, 3), { receipt: ofGame })).verdict).toBe('failed');
    expect((await book.auditFile(Buffer.from(await book.leagues.evidence('Thursday')))).verdict).toBe('passed');
  });

  test("vouches for nothing beyond another store's receipt, even if a forgery was imported into it", async () => {
    const [{ book, receipt, key }, copy] = [await season(), await openBook()];
    await book.leagues.send('Thursday', gift);
    await copy.import(Buffer.from(await book.leagues.export('Thursday')));
    await copy.publicKey();
    expect((await copy.leagues.audit('Thursday', { receipt, key })).verdict).toBe('unproved');
  });
});

test('a self-made key is unproved by the library, over HTTP and in the terminal', async () => {
  const { url, book } = await serveInProcess();
  const game = await bowl(book, ...Array(12).fill(10));
  const { revision, hash, scores } = await book.receipt(game);
  const receipt = formatReceipt(new Signer(new Uint8Array(32)).sign({ game, revision, hash, scores }));
  const history = await book.export(game);
  expect((await book.audit(game, { receipt })).verdict).toBe('unproved');
  const answer = await ask(`${url}/api/games/${game}/audit`, { method: 'POST', body: { receipt } });
  expect(answer.json).toMatchObject({ ok: true, verdict: 'unproved' });

  const { scorebook, file, data } = openTerminal();
  const selfMade = file('self-made.jsonl', history + receipt);
  expect(await scorebook('audit', selfMade)).toMatchObject({ code: 3, out: expect.stringContaining('Not proved') });
  expect(existsSync(data)).toBe(false);
  await scorebook('import', selfMade);
  const honest = file('honest.jsonl', (await scorebook('evidence', game)).out);
  expect((await scorebook('audit', honest)).code).toBe(0);
  const { code, out } = await scorebook('audit', selfMade, '--json');
  expect([code, JSON.parse(out)]).toMatchObject([3, { ok: true, verdict: 'unproved' }]);
});

test('a sheet of which no row was checked exits with 3', async () => {
  const { scorebook, file } = openTerminal();
  expect(await scorebook('audit', file('totals.csv', 'bowler,total\nCy,120\n'))).toMatchObject({
    code: 3,
    out: expect.stringContaining('Nothing was checked.'),
  });
});

test("a recap's wrong series is a fault of the series, and of none of its games", async () => {
  const { verdict, games } = await audit('name,g1,g2,g3,series\nAnn,150,160,170,490\n');
  expect(verdict).toBe('failed');
  expect(games.filter(({ findings }) => findings.length > 0)).toMatchObject([
    { series: true, scores: { Ann: 480 }, findings: [{ recorded: 490, computed: 480 }] },
  ]);
});

test('an older and a newer export in one file are imported and replayed in either order', async () => {
  const book = await openBook();
  const game = await bowl(book, 10, 7);
  const older = await book.export(game);
  await book.send(game, { type: 'RollBall', pins: 2 });
  const newer = await book.export(game);
  for (const text of [older + newer, newer + older]) {
    const restored = await openBook();
    await restored.import(Buffer.from(older));
    await restored.import(Buffer.from(text));
    expect(await restored.export(game)).toBe(newer);
    const { json, file } = openTerminal();
    expect((await json('replay', file('both.jsonl', text))).revision).toBe(3);
    expect((await audit(text)).games).toMatchObject([
      { findings: [], warnings: [expect.stringContaining('The last ball is gone: A had 28 and now has 24.')] },
    ]);
  }
});
