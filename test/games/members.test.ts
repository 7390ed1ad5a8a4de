import { readFileSync } from 'node:fs';
import { firstValueFrom } from 'rxjs';
import { expect, test, vi } from 'vitest';
import { auditFile, type AuditReport, type Scorebook } from '../../src/index.js';
import { audit as auditInBrowser } from '../../src/web/checker/audit-task.js';
import { bowl, openBook, openBookAndStore } from '../books.js';
import { jsonLines, openTerminal } from '../cli/terminal.js';
import { roll, serveInProcess, until } from '../server/serving.js';
import { folder, openFolder } from './folder.js';

const games = [folder];
const gamesIn = (text: string) => [...new Set(jsonLines(text).flatMap(line => (line.type ? line.game : [])))];
const without = (text: string, isDropped: (line) => boolean) =>
  Buffer.from(
    text
      .split(/^/m)
      .filter(line => !(line.includes('"type"') && isDropped(JSON.parse(line))))
      .join(''),
  );
const findingsOf = ({ games: audits }: AuditReport) =>
  audits.flatMap(({ game, findings }) => findings.map(({ message }) => [game, message]));
const nowhere = 'f'.repeat(16);

/** A folder that names a game, and the first game of a night of two. */
async function furnish(book: Scorebook) {
  const [single, first] = [await bowl(book, 1, 2), await bowl(book, ...Array(12).fill(10))];
  const { game: second } = await book.next(first);
  await book.send(second, roll(5));
  const whole = await openFolder(book, single, first);
  return { whole, single, first, second, all: [whole, single, first, second], key: await book.publicKey() };
}

test('export, receipt, evidence and audit cover the members and their series', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, single, first, all, key } = await furnish(book);
  expect(gamesIn(await book.export(whole))).toEqual(all);
  expect(gamesIn(await book.export(whole, { members: false }))).toEqual([whole]);
  expect(await book.history(whole)).toHaveLength(1);

  const receipt = await book.receipt(whole);
  expect(receipt).toMatchObject({ v: 3, game: whole, revision: 0, scores: { Games: 2 } });
  expect(receipt.members?.map(({ game }) => game)).toEqual(all.slice(1));
  const report = await book.audit(whole, { receipt, claims: { Games: 2 } });
  expect([report.verdict, report.games.map(({ game }) => game)]).toEqual(['passed', all]);
  expect(report.games[0].members).toEqual([single, first]);
  expect((await auditFile(Buffer.from(await book.evidence(whole)), { games, key })).verdict).toBe('passed');
});

test.each(['history', 'packed'] as const)('an export as %s is whole in a fresh store', async format => {
  const [book, fresh] = [await openBook({ store: ':memory:', games }), await openBook({ store: ':memory:', games })];
  const { whole, key } = await furnish(book);
  await fresh.import(Buffer.from(await book.export(whole, { format })));
  expect(await fresh.export(whole)).toBe(await book.export(whole));
  expect((await fresh.audit(whole, { receipt: await book.receipt(whole), key })).verdict).toBe('passed');
});

test('evidence fails if any game is missing or cut short, with the definition or without', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, all, key } = await furnish(book);
  await book.send(whole, { type: 'FileGames', games: [] });
  const evidence = await book.evidence(whole);
  const verdicts = async (file: Buffer) => [
    (await auditFile(file, { games, key })).verdict,
    (await auditFile(file, { key })).verdict,
    (await auditInBrowser({ file: new Blob([file]), key }, () => {})).verdict,
  ];
  expect(await verdicts(Buffer.from(evidence))).toEqual(['passed', 'unproved', 'unproved']);
  for (const game of all) {
    const { revision } = await book.view(game);
    const missing = without(evidence, line => line.game === game);
    expect(await verdicts(missing)).toEqual(['failed', 'failed', 'failed']);
    const cutShort = without(evidence, line => line.game === game && line.revision === revision);
    expect(await verdicts(cutShort)).toEqual(['failed', 'failed', 'failed']);
  }
});

test('the terminal audits evidence without the plug-in, and says what it could not check', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, second, key } = await furnish(book);
  const { scorebook, file } = openTerminal();
  const evidence = await book.evidence(whole);
  const sound = await scorebook('audit', file('sound.jsonl', evidence), '--key', key);
  expect(sound).toMatchObject({ code: 3, out: expect.stringContaining('--plugin') });
  const lacking = without(evidence, ({ game }) => game === second);
  const failed = await scorebook('audit', file('lacking.jsonl', lacking), '--key', key);
  expect(failed).toMatchObject({ code: 1, out: expect.stringContaining(`game ${second}, which is not among these`) });
});

test('receipts of the single games do not prove the whole, from which the end of a series could be dropped', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, single, first, key } = await furnish(book);
  let pieces = '';
  for (const game of [whole, single, first]) pieces += await book.evidence(game, { members: false });
  const report = await auditFile(Buffer.from(pieces), { games, key });
  expect(report.verdict).toBe('unproved');
  expect(report.games[0].coverage?.gap).toMatch(/No one receipt covers/);
  expect((await book.audit(whole, { receipt: await book.receipt(single) })).verdict).toBe('unproved');
});

test('a store vouches for the members gained since its receipt, and a file does not', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, key } = await furnish(book);
  const receipt = await book.receipt(whole);
  await book.send(whole, { type: 'FileGames', games: [await openFolder(book, await bowl(book, 3))] });
  for (const report of [
    await book.audit(whole, { receipt }),
    await book.auditFile(Buffer.from(JSON.stringify(receipt))),
  ])
    expect([report.verdict, report.games.length]).toEqual(['passed', 6]);
  expect((await auditFile(Buffer.from(await book.export(whole)), { games, receipt, key })).verdict).toBe('unproved');
});

test('members that are repeated, nested or circular come once each', async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, single, first, second } = await furnish(book);
  const outer = await openFolder(book, second, whole, whole);
  await book.send(whole, { type: 'FileGames', games: [outer, whole, single] });
  const all = [outer, first, second, whole, single];
  const starts = jsonLines(await book.export(outer)).filter(({ revision }) => revision === 0);
  expect(starts.map(({ game }) => game)).toEqual(all);
  const report = await book.audit(outer, { receipt: await book.receipt(outer) });
  expect([report.verdict, report.games.map(({ game }) => game)]).toEqual(['passed', all]);
});

test("the series of a game with members covers each game's members", async () => {
  const { book } = await openBookAndStore({ games });
  const { whole, all, key } = await furnish(book);
  await book.send(whole, { type: 'AbandonGame', reason: 'Again' });
  const { game: next } = await book.next(whole);
  const evidence = await book.seriesEvidence(whole);
  expect(gamesIn(evidence)).toEqual([whole, next, ...all.slice(1)]);
  expect((await auditFile(Buffer.from(evidence), { games, key })).verdict).toBe('passed');
});

test.each([nowhere, 'No id!', '', 'league-x'])('the member %j is missing wherever it is looked for', async member => {
  const { book } = await openBookAndStore({ games });
  const there = await bowl(book, 1);
  const whole = await openFolder(book, member, there);
  const message = `Game ${member} is a member of game ${whole}, but is missing.`;
  await expect(book.receipt(whole)).rejects.toMatchObject({ code: 'game.unknown', message });
  const onWarning = vi.fn();
  const [exported, evidence] = [await book.export(whole, { onWarning }), await book.evidence(whole, { onWarning })];
  expect([gamesIn(exported), evidence]).toEqual([[whole, there], exported]);
  expect(onWarning.mock.calls.flat()).toEqual([message, `The file has no receipt. ${message}`]);
  expect(findingsOf(await book.audit(whole))).toEqual([[member, message]]);
  expect(findingsOf(await auditFile(Buffer.from(exported), { games }))).toEqual([[member, message]]);
  const failing: unknown[] = [];
  for await (const { game, findings } of book.auditAll()) if (findings.length > 0) failing.push(game);
  expect(failing).toEqual([member]);
});

test('a damaged member fails the audit, and so does a damaged whole, whose lines can still be exported', async () => {
  const { book, store } = await openBookAndStore({ games });
  const { whole, first } = await furnish(book);
  const read = store.read.bind(store);
  const damage = (damaged: string, from: string, to: string) =>
    vi.spyOn(store, 'read').mockImplementation(async function* (game, revision) {
      for await (const page of read(game, revision))
        yield game === damaged ? page.map(line => line.replace(from, to)) : page;
    });
  damage(first, '"A"', '"B"');
  const report = await book.audit(whole);
  expect([report.verdict, findingsOf(report)[0][0]]).toEqual(['failed', first]);

  damage(whole, first, nowhere);
  const later = await openBook({ store, games, secret: 'x'.repeat(32), data: openTerminal().data });
  const onWarning = vi.fn();
  expect(gamesIn(await later.export(whole, { onWarning }))).toEqual([whole]);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/are not known.*damaged/));
  expect((await later.audit(whole)).verdict).toBe('failed');
});

test.each([
  [() => JSON.parse('{'), /JSON/],
  [() => [1], /list of games' ids/],
  [async () => [], /list of games' ids/],
  [() => Array.from({ length: 10_001 }, (_, index) => `${index}`), /10000 members at most/],
])('members that fail are named as the cause, and harm no play (%#)', async (members, why) => {
  const { book } = await openBookAndStore({ games: [{ ...folder, members }] });
  const whole = await openFolder(book);
  const message = expect.stringMatching(why);
  await expect(book.receipt(whole)).rejects.toMatchObject({ code: 'game.rules-failed', message });
  expect(findingsOf(await book.audit(whole))).toEqual([[whole, message]]);
  const onWarning = vi.fn();
  expect(gamesIn(await book.export(whole, { onWarning }))).toEqual([whole]);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(message);
});

test('a book without the definition warns that an export may lack members', async () => {
  const { book, store } = await openBookAndStore({ games });
  const { whole } = await furnish(book);
  const onWarning = vi.fn();
  const bare = await openBook({ store, data: openTerminal().data });
  expect(gamesIn(await bare.export(whole, { onWarning }))).toEqual([whole]);
  expect(onWarning).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('--plugin'));
});

const ways = ['export', 'receipt', 'evidence', 'audit', 'seriesReceipt', 'seriesEvidence'] as const;
const outcomes = (client, game: string, token?: string) =>
  Promise.all(
    ways.map(way =>
      client[way](game, { token }).then(
        () => 'given',
        ({ code }) => code,
      ),
    ),
  );

test('nobody reads a hidden game by naming it, its series or a game that has it as a member', async () => {
  const { book, client, operatorToken } = await serveInProcess({ rateLimit: 'off' }, { games });
  const { whole, first, second } = await furnish(book);
  const own = await openFolder(client);
  const earlier = JSON.stringify(await client.receipt(own));
  await book.send(own, { type: 'FileGames', games: [second] });
  await book.hide(second, { reason: 'A name' });
  for (const member of [second, first, whole]) {
    const strangers = await openFolder(client, member);
    for (const way of ways) await expect(client[way](strangers)).rejects.toMatchObject({ code: 'game.hidden' });
    expect(await client.history(strangers)).toHaveLength(1);
  }
  await expect(client.auditFile(Buffer.from(earlier))).rejects.toMatchObject({ code: 'game.hidden' });
  await expect(firstValueFrom(client.live.receipt(own))).rejects.toMatchObject({ code: 'query.invalid' });
  expect(await outcomes(client, whole, operatorToken)).toEqual(ways.map(() => 'given'));
  expect(await outcomes(book, whole)).toEqual(ways.map(() => 'given'));
});

test("on a private server a game's link does not open its members", async () => {
  const { book, client } = await serveInProcess({ access: 'private', rateLimit: 'off' }, { games });
  const { game, token } = await book.create({ type: 'OpenFolder', games: [await bowl(book, 1)] });
  expect(await outcomes(client, game, token)).toEqual(ways.map(() => 'access.forbidden'));
  const member = await book.grants.create({ role: 'member', label: 'Desk' });
  expect(await outcomes(client, game, member.token)).toEqual(ways.map(() => 'given'));
});

test('a watched receipt is worked out again only for its own game', async () => {
  const { book, store } = await openBookAndStore();
  const [game, other] = [await bowl(book), await bowl(book)];
  const revisions: number[] = [];
  book.live.receipt(game).subscribe(({ revision }) => revisions.push(revision));
  await until(() => expect(revisions).toEqual([0]));
  const read = vi.spyOn(store, 'read');
  await book.send(other, roll(1));
  await firstValueFrom(book.live.view(other));
  await book.send(game, roll(1));
  await until(() => expect(revisions).toEqual([0, 1]));
  expect(read.mock.calls.filter(([each]) => each === game)).toHaveLength(1);
});

test('evidence with a receipt in format 3 still passes, and fails without a member', async () => {
  const evidence = readFileSync('test/golden/members-1/evidence.jsonl', 'utf8');
  const { key, members } = jsonLines(evidence).at(-1);
  const { verdict, games: audits } = await auditFile(Buffer.from(evidence), { games, key });
  expect([verdict, audits.map(({ scores }) => scores)]).toEqual(['passed', [{ Games: 1 }, { A: 300 }, { A: 5 }]]);
  const lacking = without(evidence, ({ game }) => game === members.at(-1).game);
  expect((await auditFile(lacking, { games, key })).verdict).toBe('failed');
});
