import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { lowered, season } from '../audit/season.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { launchServer } from '../e2e/server-process.js';
import { forge } from '../forge.js';
import { bowling, clientOf, hostMatch, roll, serveInProcess } from '../server/serving.js';
import {
  button,
  dropFile,
  eventually,
  expectText,
  inChromium,
  keptRevision,
  labelled,
  lanHost,
  link,
} from './browser.js';
import { contentOf, phone, scoreOf, visit } from './browser.js';

const rewrite = (history: string) =>
  forge(history, events => (events[2].data.pins = events[2].command.body.pins = 6)).toString();

async function saved(page: Page, control: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return String(await contentOf(download));
}

inChromium('receipts in the page', () => {
  test('a spectator on plain HTTP is told of a rewrite, and their evidence convicts it with no store', async () => {
    const server = await launchServer({ flags: ['--public-url', `http://${lanHost}`, '--access', 'open'] });
    const client = clientOf(server.url);
    const { game, token } = await client.create(bowling);
    const address = `http://${lanHost}:${server.port}/games/${game}`;
    const page = await visit(address, phone);
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    for (const pins of [10, 7, 2]) await client.send(game, roll(pins), { token });
    await eventually(() => keptRevision(page, game)).toBe(3);
    await page.goto('about:blank');

    const [key, history] = [await client.publicKey(), await client.export(game)];
    await server.stop();
    const file = new DatabaseSync(join(server.data, 'events.db'));
    const update = file.prepare('UPDATE lines SET line = ? WHERE revision = ?');
    for (const [revision, line] of rewrite(history).trimEnd().split('\n').entries()) update.run(line, revision);
    file.close();
    await server.relaunch();
    expect((await client.audit(game)).ok).toBe(true);

    await page.goto(address);
    const alarm = page.getByRole('alert');
    await expectText(alarm, 'This game’s history was rewritten');
    await expectText(alarm, "A's first ball in frame 2 was 7 and is now 6: A had 28 and now has 26.");
    expect(await scoreOf(page, 'A')).toBe(26);
    const evidence = await saved(page, button(alarm, 'Save the evidence'));
    await link(page, 'Audit').click();
    await expectText(page.locator('.verdict.bad'), 'The audit has 1 finding');

    const terminal = openTerminal();
    for (const flags of [[], ['--key', key]]) {
      expect(await terminal.scorebook('audit', terminal.file('evidence.jsonl', evidence), ...flags)).toMatchObject({
        code: 1,
        out: expect.stringContaining('was 7 and is now 6: A had 28 and now has 26. The file holds this history'),
      });
    }
    expect(existsSync(terminal.data)).toBe(false);
  });

  test('a display tells of a rewrite of the game that it shows, whatever its address', async () => {
    const { url, book } = await serveInProcess();
    const { game: first } = await book.create({ ...bowling, place: 'Lane 4' });
    await book.send(first, { type: 'RecordTotal', bowler: 'A', total: 100 });
    const { game } = await book.next(first);
    for (const pins of [10, 7, 2]) await book.send(game, roll(pins));
    const page = await visit(`${url}/display?place=Lane 4`);
    await eventually(() => keptRevision(page, game)).toBe(3);

    const body = rewrite(await book.export(game));
    await page.context().route(`**/${game}/evidence*`, route => route.fulfill({ body }));
    for (const path of ['display?place=Lane 4', `games/${first}/display`]) {
      await page.goto(`${url}/${path}`);
      await expectText(page.getByRole('alert'), 'This game’s history was rewritten');
      await button(page, 'Save the evidence').click({ trial: true });
    }
  });

  test('a browser that cannot store its receipt says so beside the game', async () => {
    const { url, book } = await serveInProcess();
    const page = await visit(url);
    await page.addInitScript(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException('Full', 'QuotaExceededError');
      };
    });
    await page.goto(`${url}/games/${await bowl(book, 3, 4)}`);
    await expectText(page.locator('.alarms'), 'This browser refuses to store receipts');
  });

  test('another store at the same address is told by its key and by the game that is gone', async () => {
    const server = await serveInProcess();
    const { game } = await hostMatch(server.client, ['Ann', 'Ben'], { players: 3 });
    const page = await visit(`${server.url}/games/${game}`, { tolerate: /status of 404/ });
    await eventually(() => keptRevision(page, game)).toBe(2);
    await page.goto('about:blank');
    await server.close();
    await serveInProcess({ port: server.port });

    await page.goto(server.url);
    await expectText(page.locator('main'), '1 game that you followed was changed or removed');
    await expectText(page.locator('main'), 'This server’s key has changed');
    await link(page, 'My receipts').click();
    await expectText(labelled(page, 'Receipts'), 'Gone');
    await button(page, 'Trust the new key').click();
    await labelled(page, 'Receipts').getByRole('link').click();
    await expectText(page.locator('.alarms'), 'This game is gone');
    expect(await page.locator('.alarms').innerText()).not.toContain('key');
  });

  test('"My receipts" checks them all after a correction, and saves a file that the page and the store pass', async () => {
    const { url, book } = await serveInProcess();
    const games = [await bowl(book, 3, 4), await bowl(book, 5, 2)];
    const page = await visit(url, { ...phone, viewport: { width: 320, height: 640 } });
    for (const game of games) {
      await page.goto(`${url}/games/${game}`);
      await eventually(() => keptRevision(page, game)).toBe(2);
    }
    await book.send(games[0]!, { type: 'CorrectFrame', bowler: 'A', frame: 1, balls: [3, 5], by: 'B', reason: 'C' });
    await link(page, 'My receipts').click();
    await expectText(page.locator('main'), '2 of 2 games as signed');
    await dropFile(page, 'mine.jsonl', await saved(page, button(page, 'Save as a file')));
    await expectText(page.locator('.verdict.good'), '2 games checked: 2 passed');
  });

  test("the page's verdict is the terminal's, whatever was forged or mixed", async () => {
    const book = await openBook();
    const [game, other] = [await bowl(book, 10, 7, 2), await bowl(book, 1, 2)];
    const [history, second, key] = [await book.export(game), await book.export(other), await book.publicKey()];
    const [receipt, stray] = [
      `${JSON.stringify(await book.receipt(game))}\n`,
      JSON.stringify(await book.receipt(other)),
    ];
    const renamed = forge(history, events => events.forEach(event => (event.game = 'renamed'))).toString();
    const sheet = 'bowler,marks,total\nAnn,XXXXXXXXXXXX,300\n';
    const league = await season(book);
    const [rest, joint] = [league.own + league.others, JSON.stringify(league.receipt)];
    const cases: [name: string, tone: string, file: string, asked?: { receipt?: string; key?: string }][] = [
      ['an honest history', 'good', history],
      ['two of them', 'good', history + second],
      ['with its receipt and key', 'good', history, { receipt, key }],
      ['evidence and its key', 'good', history + receipt, { key }],
      ['evidence from an unknown signer', 'caution', history + receipt],
      ['evidence under another key', 'bad', history + receipt, { key: 'a'.repeat(64) }],
      ['evidence of a rewrite', 'bad', rewrite(history) + receipt],
      ['a rewrite and its receipt', 'bad', rewrite(history), { receipt }],
      ["another game's receipt", 'bad', history, { receipt: stray }],
      ['a rewrite under another id', 'bad', renamed, { receipt, key }],
      ['a second game that was edited', 'bad', history + second.replace('"pins":2', '"pins":3')],
      ['an impossible ball', 'bad', forge(history, events => (events[2].data.pins = 11)).toString()],
      ['an edited receipt', 'bad', history, { receipt: receipt.replace('28', '30') }],
      ['a cut-off receipt', 'bad', history, { receipt: receipt.slice(0, 200) }],
      ['a key and no receipt', 'caution', history, { key }],
      ['a receipt for a game that is not here', 'bad', receipt],
      ['a league and its receipt', 'good', rest + league.best, { receipt: joint, key }],
      ['a league without one game', 'bad', rest],
      ['evidence of a rewrite in a league', 'bad', rest + lowered(league.best) + joint],
      ['a right sheet', 'good', sheet],
      ['a skipped row', 'good', `${sheet}Cy,,120\n`],
      ['a wrong sheet', 'bad', `${sheet}Ben,9-9-9-9-9-9-9-9-9-9-,99\n`],
    ];

    const terminal = openTerminal();
    const page = await visit((await serveInProcess()).url, { tolerate: /status of 4/ });
    const verdict = page.locator('.verdict:is(.good, .caution, .bad)');
    for (const [name, tone, text, asked] of cases) {
      const flags = [
        ...(asked?.receipt ? ['--receipt', terminal.file('receipt', asked.receipt)] : []),
        ...(asked?.key ? ['--key', asked.key] : []),
      ];
      const { code } = await terminal.scorebook('audit', terminal.file('file', text), ...flags);
      await dropFile(page, name, text);
      await page.getByRole('heading', { name, exact: true }).waitFor();
      if (page.url().endsWith('/replay')) await link(page, 'See the audit').click();
      if (asked) {
        await page.getByText('With a receipt').click();
        await labelled(page, 'Receipt').fill(asked.receipt?.trim() ?? '');
        await labelled(page, 'Signer’s public key').fill(asked.key ?? '');
        await verdict.waitFor();
        await button(page, 'Check').click();
      }
      expect([name, await verdict.getAttribute('class'), code]).toEqual([
        name,
        `verdict ${tone}`,
        // What cannot be read is wrong usage.
        { good: 0, caution: 3, bad: name === 'a cut-off receipt' ? 2 : 1 }[tone],
      ]);
    }
  });

  test('a file whose second game was edited says so above the replay, and opens on that game', async () => {
    const { url, book } = await serveInProcess();
    const [first, second] = [await book.export(await bowl(book, 1, 2)), await book.export(await bowl(book, 3, 4))];
    const page = await visit(url);
    await dropFile(page, 'two.jsonl', first + second.replaceAll('"pins":4', '"pins":5'));
    await expectText(
      page.getByRole('alert'),
      "1 of 2 games failed the audit. A's second ball in frame 1 was 4 and is now 5",
    );
    expect(await scoreOf(page, 'A')).toBe(8);

    await link(page, 'Audit').click();
    await labelled(page, 'Game').selectOption({ index: 0 });
    await labelled(page, 'Claimed score').fill('3');
    await button(page, 'Check').click();
    await page.getByText('The claim is right: A has 3.').waitFor();
    await expectText(page.locator('.verdict.bad'), '1 of 2 games failed');
    expect(await page.getByRole('article').count()).toBe(1);
  });

  test("a league's export opens on its tables, on a server that never had it", async () => {
    const { own, best, others } = await season();
    const page = await visit((await serveInProcess()).url);
    await dropFile(page, 'league.jsonl', own + others + best);
    await expectText(page.locator('.verdict.good'), '4 games and 1 league checked');
    await expectText(labelled(page, 'Standings'), 'Aces\n\t4\t0\t321');
    await link(page, 'Replay').click();
    expect(await scoreOf(page, 'Ann')).toBe(150);
  });

  test('a player in a running match keeps its receipt, and one click saves a whole series', async () => {
    const { url, book, client } = await serveInProcess();
    const { game } = await client.create({ type: 'HostMatch', players: 1, countdownMs: 0, tickMs: 60_000 });
    const page = await visit(`${url}/games/${game}`);
    await labelled(page, 'Your name').fill('Ann');
    await button(page, /^Join/).click();
    await eventually(() => keptRevision(page, game)).toBeGreaterThan(1);
    expect((await book.view(game)).status).toBe('playing');

    const first = await bowl(book, ...Array(12).fill(10));
    await book.next(first);
    await page.goto(`${url}/games/${first}/audit`);
    const evidence = await saved(page, button(page, 'Save it for the whole series'));
    const { games } = await auditFile(Buffer.from(evidence), { key: await book.publicKey() });
    expect(games.map(({ checks }) => checks.receipt)).toEqual(['passed', 'passed']);
  });

  test('a packed history is exported, and replayed and audited like any other', async () => {
    const { url, book } = await serveInProcess();
    const game = await bowl(book, 3, 4);
    const page = await visit(`${url}/games/${game}/replay`);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export packed').click()]);
    const buffer = await contentOf(download);
    expect(buffer).toEqual(Buffer.from(await book.export(game, { format: 'packed' })));
    await page.goto(`${url}/audit`);
    await page.setInputFiles('input[type=file]', { name: 'game.sbk', mimeType: 'application/octet-stream', buffer });
    await expectText(page.locator('.notice.good'), 'This game checks out');
    expect(await scoreOf(page, 'A')).toBe(7);
  });

  test('Share on a replay gives the moment, and Back moves the board', async () => {
    const { url, book } = await serveInProcess();
    const game = await bowl(book, 10, 3, 6, 10);
    const page = await visit(`${url}/games/${game}/replay?at=2`);
    const timeline = labelled(page, 'Timeline');
    await timeline.waitFor();
    await button(page, 'Share').click();
    await eventually(() => page.getByRole('dialog').getByRole('textbox').inputValue()).toMatch(/\/replay\?at=2$/);
    await button(page, 'Close').click();

    await link(page, 'Replay').click();
    await eventually(() => timeline.inputValue()).toBe('4');
    await page.goBack();
    await eventually(() => timeline.inputValue()).toBe('2');
    expect(await scoreOf(page, 'A')).toBe((await book.view(game, { at: 2 })).bowlers[0]!.score);
  });
});
