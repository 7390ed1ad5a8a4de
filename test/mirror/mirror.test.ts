import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { canonical } from '../../src/history/chain.js';
import { auditFile, openScorebook } from '../../src/index.js';
import { serve } from '../../src/server/index.js';
import { bowl, exportOf, openBook } from '../books.js';
import { openTerminal, patiently } from '../cli/terminal.js';
import { forge, parseHistory } from '../forge.js';
import { startLeague } from '../league/secretary.js';
import { clientOf, hostMatch, otherSite, roll, serveInProcess } from '../server/serving.js';

const secret = 'the secret of the source, which is long enough';
const source = (options = {}) => serveInProcess(options, { secret });

async function copyIn(data: string) {
  const book = await openScorebook({ data });
  return exportOf(book).finally(() => book.close());
}

/** The same server, as it would be if its store held these lines. */
async function sourceHolding(history: string | Buffer, options = {}) {
  const server = await source(options);
  const events = parseHistory(String(history));
  for (const game of new Set(events.map(event => event.game)))
    await server.store.append(game, 0, events.filter(event => event.game === game).map(canonical));
  return server;
}

/** A mirror that has copied one game, in which A has 55. */
async function mirrored() {
  const [server, terminal] = [await source(), openTerminal()];
  const game = await bowl(server.book, 10, 10, 7, 2);
  const mirror = (url = server.url, ...flags: string[]) => terminal.scorebook('mirror', url, '--once', ...flags);
  expect(await mirror()).toMatchObject({ code: 0 });
  return { ...terminal, server, game, mirror, history: await server.book.export(game) };
}

test('it copies games, matches and leagues byte for byte, and then only what is new', async () => {
  const { server, game, mirror, data, scorebook, file } = await mirrored();
  const league = await startLeague({}, server.book);
  await league.enter({ Owls: 'Ann 150', Larks: 'Ben 160' });
  await league.pair(1, ['Owls', 'Larks']);
  await league.night(1, { Owls: 'Ann 150 160 170', Larks: 'Ben 140 150 160' });
  await hostMatch(server.client, ['Cy']);
  expect(await mirror()).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^8 games and 1 league are as/),
    err: '',
  });
  await server.book.send(game, roll(5));
  expect((await mirror()).out).toContain('with 1 new event.');
  expect(await copyIn(data)).toBe(await exportOf(server.book));

  const receipts = (await scorebook('mirror', '--receipts')).out;
  expect(parseHistory(receipts)).toHaveLength(10);
  expect(parseHistory(receipts)).toContainEqual(await server.book.receipt(game));
  const audit = await scorebook('audit', file('receipts.jsonl', receipts), '--key', await server.book.publicKey());
  expect(audit.code).toBe(0);
});

test('a server on its store shows everything and changes nothing', async () => {
  const { server, game, data, scorebook, file, history } = await mirrored();
  const book = await openBook({ data });
  const copy = await serve(book, { port: 0, log: { write() {} } });
  const client = clientOf(copy.url);
  expect(await client.view(game)).toEqual(await server.book.view(game));
  const refusal = { code: 'mirror.read-only' };
  await expect(client.send(game, roll(5), { token: copy.operatorToken })).rejects.toMatchObject(refusal);
  await expect(client.create({ type: 'StartBowling', bowlers: ['B'] })).rejects.toMatchObject(refusal);
  await expect(client.leagues.start({ name: 'L' }, { token: copy.operatorToken })).rejects.toMatchObject(refusal);
  expect((await scorebook('import', file('sheet.csv', 'Bowler,Date,Score\nAnn,2026-01-08,150\n'))).out).toContain(
    'read-only',
  );
  expect(await (await fetch(`${copy.url}/api/server`)).json()).toMatchObject({ mirror: true });
  expect(await exportOf(book)).toBe(history);
  await copy.close();
});

describe('a changed past is named, and the copy is kept', () => {
  const eighth = (events: { data: { pins: number } }[]) => (events[3].data.pins = 8);
  test.each([
    [
      'an older backup',
      (text: string) => forge(text, events => (events.length = 3)),
      'The last 2 balls are gone: A had 55 and now has 30.',
    ],
    [
      'a rehashed ball',
      (text: string) => forge(text, eighth),
      "A's first ball in frame 3 was 7 and is now 8: A had 55 and now has 58.",
    ],
    [
      'a ball that was edited under its hash',
      (text: string) => text.replaceAll('"pins":7', '"pins":8'),
      'was 7 and is now 8',
    ],
    ['an edit that moves no score', (text: string) => text.replace('"at":"2', '"at":"1'), 'the times'],
  ])('%s', async (_, change, words) => {
    const { mirror, data, history, game, server } = await mirrored();
    const other = await sourceHolding(change(history));
    const { code, out } = await mirror(other.url);
    expect(code).toBe(1);
    expect(out).toContain(`Game ${game}: `);
    expect(out).toContain(words);
    expect(await copyIn(data)).toBe(history);
    const evidence = readFileSync(/\S+evidence-\w+\.jsonl/.exec(out)![0], 'utf8');
    expect(evidence.startsWith(await server.book.evidence(game))).toBe(true);
    expect(evidence).toContain(canonical(parseHistory(String(change(history))).at(-1)));
    expect(await mirror(other.url)).toMatchObject({ code, out });
  });

  test('a dropped game comes back from the evidence', async () => {
    const { mirror, history, game } = await mirrored();
    const other = await source();
    await bowl(other.book, 3);
    const report = JSON.parse((await mirror(other.url, '--json')).out);
    expect(report).toMatchObject({ ok: false, games: 1, changed: [{ game, how: 'gone' }] });
    await other.book.import(report.evidence);
    expect(await other.book.export(game)).toBe(history);
    expect(await mirror(other.url)).toMatchObject({ code: 0 });
  });

  test("a league's lost ruling", async () => {
    const { server, mirror } = await mirrored();
    const league = await startLeague({}, server.book);
    await league.enter({ Owls: 'Ann' });
    await league.enter({ Larks: 'Ben' });
    await league.pair(1, ['Owls', 'Larks']);
    await league.night(1, { Owls: 'Ann 150 160 170', Larks: 'Ben 140 150 160' });
    const before = await exportOf(server.book);
    await league.send({ type: 'AdjustPoints', team: 'Owls', week: 1, points: 2, by: 'Kim', reason: 'Bonus' });
    await mirror();
    const { out } = await mirror((await sourceHolding(before)).url);
    expect(out).toContain('The league L: The last event is gone.\n  Gone: Kim gives 2 points to Owls in week 1');
    const report = await auditFile(/\S+evidence-\w+\.jsonl/.exec(out)![0], { key: await server.book.publicKey() });
    expect(report.verdict).toBe('passed');
    expect(report.games.at(-1)?.warnings).toEqual([expect.stringContaining('The last event is gone')]);
  });
});

test('a history whose links do not hold is not copied, and the others are', async () => {
  const { history, game } = await mirrored();
  const server = await sourceHolding(history.replaceAll('"pins":7', '"pins":8'));
  const sound = await bowl(server.book, 3);
  const { scorebook, data } = openTerminal();
  expect(await scorebook('mirror', server.url, '--once')).toMatchObject({
    code: 1,
    out: expect.stringContaining(`Game ${game} was not brought up to date`),
  });
  expect(await copyIn(data)).toBe(await server.book.export(sound));
});

test.each([
  ['a line', (text: string) => text.replace('\\"pins\\":5', '\\"pins\\":6')],
  ['the signed score', (text: string) => text.replace('"A":60', '"A":61')],
])('%s that is changed on the way is not stored', async (_, change) => {
  const { server, game, mirror, data, history } = await mirrored();
  await server.book.send(game, roll(5));
  const { origin } = await otherSite(async (request, response) => {
    const body = request.method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
    const headers = { 'content-type': 'application/json' };
    const answer = await fetch(server.url + request.url, { method: request.method, headers, body });
    response.end(change(await answer.text()));
  });
  expect(await mirror(origin)).toMatchObject({ code: 1 });
  expect(await copyIn(data)).toBe(history);
});

test('a mirror that an earlier release made is still one, with its receipts', async () => {
  const { scorebook } = openTerminal();
  await scorebook('restore', 'test/golden/mirror-1/mirror.backup');
  expect(parseHistory((await scorebook('mirror', '--receipts')).out)).toMatchObject([{ scores: { Ann: 28 } }]);
  expect((await scorebook('bowl', 'start', 'Ben')).err).toContain('read-only copy');
  expect((await scorebook('mirror', (await source()).url, '--once')).err).toContain('may be another server');
});

test('another key is refused until it is given', async () => {
  const { mirror, history } = await mirrored();
  const other = await serveInProcess();
  await other.book.import(Buffer.from(history));
  const key = await other.book.publicKey();
  expect(await mirror(other.url)).toMatchObject({ code: 1, err: expect.stringContaining(`key is ${key}, not`) });
  expect(await mirror(other.url, '--key', key)).toMatchObject({ code: 0 });
  expect(await mirror(other.url)).toMatchObject({ code: 0 });
});

test('a hidden game is named and kept, and is no change of the past', async () => {
  const { server, game, mirror, data, history } = await mirrored();
  await server.book.hide(game, { reason: 'A rude name' });
  expect(await mirror()).toMatchObject({ code: 0, out: expect.stringContaining(`Game ${game} is hidden`) });
  expect(await copyIn(data)).toBe(history);
});

test('a private server takes a token, and a store with games of its own is no place for a mirror', async () => {
  const server = await source({ access: 'private' });
  await bowl(server.book, 7);
  const { scorebook, data, folder } = openTerminal();
  expect(await scorebook('mirror', server.url, '--once')).toMatchObject({
    code: 1,
    err: expect.stringContaining('--token'),
  });
  expect(await scorebook('mirror', server.url, '--once', '--token', server.operatorToken)).toMatchObject({ code: 0 });
  expect(await copyIn(data)).toBe(await exportOf(server.book));

  await scorebook('bowl', 'start', 'Ann', '--data', folder);
  expect((await scorebook('mirror', server.url, '--once', '--data', folder)).err).toContain('games of its own');
});

test('it follows live, waits for a server that is away, and ends when that comes back with less', async () => {
  const [server, { start, data }] = [await source(), openTerminal()];
  const running = start(['mirror', server.url]);
  await expect.poll(() => running.seen.out, patiently).toContain('0 games');
  const game = await bowl(server.book, 10, 10);
  const older = await exportOf(server.book);
  await server.book.send(game, roll(7));
  await startLeague({}, server.book);
  await expect.poll(() => copyIn(data), patiently).toBe(await exportOf(server.book));

  await server.close();
  await expect.poll(() => running.seen.err, patiently).toContain('Trying again.');
  const restored = await openBook({ store: ':memory:', secret });
  await restored.import(Buffer.from(older));
  const again = await serve(restored, { port: server.port, log: { write() {} } });
  const { code, out } = await running.ended;
  await again.close();
  expect(code).toBe(1);
  expect(out).toContain('The last ball is gone: A had 51 and now has 30.');
  expect(out).toContain('The league is gone.');
});
