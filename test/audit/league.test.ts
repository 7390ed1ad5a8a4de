import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { auditFile, type AuditReport } from '../../src/index.js';
import { openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { forge } from '../forge.js';
import { ask, serveInProcess } from '../server/serving.js';
import { bowlWeek, lowered, season } from './season.js';

const audit = (text: string, options = {}) => auditFile(Buffer.from(text), options);
const messagesOf = ({ games }: AuditReport) => games.flatMap(({ findings }) => findings.map(({ message }) => message));

test("a league's tables come from its export alone, in any order, and from the store", async () => {
  const { book, own, best, others, receipt, key } = await season();
  const table = await book.league('Thursday');
  expect(table.teams.map(({ name, points }) => `${name} ${points}`)).toEqual(['Aces 4', 'Bees 0']);
  for (const report of [
    await audit(own + others + best),
    await audit(best + own + others, { receipt, key }),
    await book.leagues.audit('thursday', { receipt, key }),
  ]) {
    expect([report.ok, report.games.length]).toEqual([true, receipt.games.length]);
    expect(report.games.at(-1)?.table).toEqual(table);
  }
  await expect(audit(own + others + best, { claims: { Aces: 9 } })).rejects.toThrow('nobody of that name played');
});

test('a game that was dropped, swapped or rewritten is named, with its week and its bowler', async () => {
  const { own, best, others, id, receipt, key } = await season();
  const swapped = forge((await season()).best, events => events.forEach(event => (event.game = id))).toString();
  const place = "Ann's game 1 of week 2";
  expect(messagesOf(await audit(own + others))).toEqual([`${place} is missing.`]);
  expect(messagesOf(await audit(own + others, { receipt, key }))).toEqual([
    `${place} is missing.`,
    `The receipt of the league "Thursday" is for game ${id}, which is not among these.`,
  ]);
  for (const changed of [swapped, lowered(best)]) {
    expect((await audit(own + others + changed)).ok).toBe(true);
    expect(messagesOf(await audit(own + others + changed, { receipt, key }))).toEqual([
      expect.stringMatching(/^Ann now has 171. The history was rewritten|^Ann's total was 171 and is now 101/),
      `${place} fails its audit, and counts in the tables as it reads now.`,
    ]);
  }
  expect(messagesOf(await audit(own + best + others + lowered(best)))).toEqual([
    expect.stringMatching(/Ann had 171 and now has 101. The file holds this history more than once/),
    `${place} fails its audit, and is left out of the tables.`,
  ]);
  expect(messagesOf(await audit(own + best + others + `${best.split('\n')[0]}\n`))).toEqual([]);
  const edited = await audit(own + others + best.replaceAll('"total":171', '"total":300'));
  expect(messagesOf(edited).at(-1)).toBe(`${place} fails its audit, and is left out of the tables.`);
  expect(edited.games.at(-1)?.table?.bowlers.find(({ name }) => name === 'Ann')?.pins).toBe(150);
});

test("a week that was cut from the league's own history, with its games, is caught", async () => {
  const { own, others, receipt, key } = await season();
  const cut = forge(own, events => events.pop()).toString();
  expect((await audit(cut + others)).ok).toBe(true);
  const { games } = await audit(cut + others, { receipt, key });
  expect(games.find(({ kind }) => kind === 'league')?.checks.receipt).toBe('failed');
});

test('the receipt outlasts a correction and another week, whose games are audited with it', async () => {
  const { book, id, receipt, key } = await season();
  await book.send(id, { type: 'RecordTotal', bowler: 'Ann', total: 117, by: 'Kim', reason: 'Swapped digits' });
  await bowlWeek(book, 3, 100, 200);
  const report = await book.audit(id, { receipt, key });
  expect([report.ok, report.games.length]).toEqual([true, (await book.leagues.receipt('Thursday')).games.length]);
  expect(report.games.at(-1)?.table).toEqual(await book.league('Thursday'));
});

test('a game that is audited with its league’s receipt fails in the league too', async () => {
  const [{ own, others, best, id, receipt, key }, book] = [await season(), await openBook()];
  await book.import(Buffer.from(own + others + lowered(best)));
  expect(messagesOf(await book.audit(id, { receipt, key }))).toEqual([
    "Ann's total was 171 and is now 101: Ann had 171 and now has 101.",
    "Ann's game 1 of week 2 fails its audit, and counts in the tables as it reads now.",
  ]);
});

test('a receipt that says nothing of a league does not pass for it', async () => {
  const { book, id, key } = await season();
  await book.leagues.start({ name: 'Friday' });
  const friday = await book.leagues.audit('Thursday', { receipt: await book.leagues.receipt('Friday'), key });
  expect(messagesOf(friday)).toEqual([
    expect.stringMatching(/^The receipt of the league "Friday" is for .*, not for /),
  ]);
  expect((await book.leagues.audit('Thursday', { receipt: await book.receipt(id), key })).verdict).toBe('unproved');
});

test('no receipt is signed for a league that lacks a game', async () => {
  const [{ own, others, id }, book] = [await season(), await openBook()];
  await book.import(Buffer.from(own + others));
  await expect(book.leagues.receipt('Thursday')).rejects.toThrow(`Game ${id} counts in Thursday, but is not in`);
  expect((await book.leagues.audit('Thursday')).ok).toBe(false);
  await expect(book.leagues.audit('Friday')).rejects.toMatchObject({ code: 'league.unknown' });
});

test('the terminal prints the tables of an export, and checks a receipt alone against the store', async () => {
  const { own, best, others } = await season();
  const [here, there] = [openTerminal(), openTerminal()];
  await here.scorebook('import', here.file('league.jsonl', own + others + best));
  const { out: receipt } = await here.scorebook('league', 'receipt', 'Thursday');
  const { out: exported } = await here.scorebook('league', 'export', 'Thursday');
  expect((await here.scorebook('league', 'evidence', 'Thursday')).out).toBe(exported + receipt);

  const sheet = (await here.scorebook('league', 'show', 'Thursday')).out;
  const passed = { code: 0, out: `${sheet}\n4 games and 1 league checked: 5 passed, 0 with findings.\n` };
  const flags = ['--receipt', here.file('receipt.json', receipt), '--key', (await here.json('key')).key];
  expect(await there.scorebook('audit', there.file('league.jsonl', exported), ...flags)).toMatchObject(passed);
  expect(existsSync(there.data)).toBe(false);
  for (const call of [
    ['audit', ...flags.slice(1)],
    ['audit', '--all'],
    ['league', 'audit', 'Thursday', ...flags],
  ])
    expect(await here.scorebook(...call)).toMatchObject(passed);
});

test("the server gives a league's receipt, and its evidence", async () => {
  const { url, book } = await serveInProcess();
  const { receipt, key } = await season(book);
  expect((await ask(`${url}/api/leagues/thursday/receipt`)).json).toEqual(receipt);
  const { ok, games } = await audit((await ask(`${url}/api/leagues/thursday/evidence`)).body, { key });
  expect([ok, new Set(games.map(({ checks }) => checks.receipt))]).toEqual([true, new Set(['passed'])]);
  expect((await ask(`${url}/api/leagues/friday/evidence`)).json.code).toBe('league.unknown');
});
