import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { auditFile } from '../../src/index.js';
import { serve } from '../../src/server/index.js';
import { bowl, exportOf, openBook } from '../books.js';
import { startLeague } from '../league/secretary.js';
import { roll, serveInProcess } from '../server/serving.js';
import {
  button,
  contentOf,
  eventually,
  expectText,
  frames,
  inChromium,
  keptRevision,
  labelled,
  phone,
  scoreOf,
  visit,
} from './browser.js';

const secret = 'the secret that the backup brings back with it';
/** A server that is stopping answers 503. */
const tolerate = /WebSocket|ERR_CONNECTION|status of (404|503)/;

/** Stops a server, and starts another at its address on a store that holds this history. */
async function restore(server: Awaited<ReturnType<typeof serveInProcess>>, history: string) {
  await server.close();
  const book = await openBook({ store: ':memory:', secret });
  await book.import(Buffer.from(history));
  const again = await serve(book, { port: server.port, log: { write() {} } });
  onTestFinished(() => again.close());
  return book;
}

async function saved(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
  return contentOf(download);
}

inChromium('after an older backup is put back', () => {
  test('an open page names the lost balls, shows the server’s game, and its evidence restores them', async () => {
    const server = await serveInProcess({}, { secret });
    const { game, token } = await server.book.create({ type: 'StartBowling', bowlers: ['Vic'] });
    const page = await visit(`${server.url}/games/${game}#host=${token}`, { ...phone, tolerate });
    for (const pins of [10, 10]) await server.book.send(game, roll(pins));
    const older = await exportOf(server.book);
    for (const pins of [7, 2, 9, 1, 8, 0]) await server.book.send(game, roll(pins));
    const whole = await exportOf(server.book);
    await eventually(() => keptRevision(page, game)).toBe(8);

    const book = await restore(server, older);
    const alarm = page.getByRole('alert');
    await expectText(alarm, 'The last 6 balls are gone: Vic had 81 and now has 30.');
    await expectText(alarm, "Vic's second ball in frame 4 was 1 and is gone.");
    await expectText(labelled(page, 'Scores in both versions'), 'Vic\t81\t30');
    await eventually(() => scoreOf(page, 'Vic')).toBe(30);
    await expectText(alarm, 'Save the evidence before anyone plays on.');
    await button(page, 'Strike').waitFor();
    await frames(page, 10);
    expect((await page.locator('.hold-play').boundingBox())?.y).toBeGreaterThanOrEqual(0);

    await page.reload();
    await button(page, 'Compare both versions').click();
    await expectText(labelled(page, 'As you saw it'), '81');
    await expectText(labelled(page, 'On the server'), '30');
    await button(page, 'Close').click();

    await book.import(await saved(page, 'Save the evidence'));
    expect(await exportOf(book)).toBe(whole);
    await eventually(() => scoreOf(page, 'Vic')).toBe(81);
    await eventually(() => alarm.count()).toBe(0);
  });

  test('a league’s page says which week is lost, and its evidence restores that', async () => {
    const server = await serveInProcess({}, { secret });
    const league = await startLeague({}, server.book);
    await league.enter({ Owls: 'Ann 150', Larks: 'Ben 160' });
    await league.pair(1, ['Owls', 'Larks']);
    const older = await exportOf(server.book);
    await league.night(1, { Owls: 'Ann 137 160 170', Larks: 'Ben 140 150 160' });
    const [whole, { stream }] = [await exportOf(server.book), await league.table()];
    const page = await visit(`${server.url}/leagues/L`, { tolerate });
    await eventually(() => keptRevision(page, stream)).toBeGreaterThan(0);

    const book = await restore(server, older);
    await expectText(page.getByRole('alert'), 'This league’s past was changed');
    await expectText(page.getByRole('alert'), 'The game is gone: Ann had 137');
    await book.import(await saved(page, 'Save the evidence'));
    expect(await exportOf(book)).toBe(whole);
    await eventually(() => page.getByRole('alert').count()).toBe(0);
  });
});

inChromium('a browser that erases what a site keeps', () => {
  test('says so once a game is over, and offers a file that holds the history', async () => {
    const { url, book } = await serveInProcess();
    const game = await bowl(book, ...Array(11).fill(10));
    const page = await visit(url, phone);
    await page.addInitScript(() => Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' }));
    await page.goto(`${url}/games/${game}`);
    await eventually(() => keptRevision(page, game)).toBe(11);
    expect(await page.locator('.erasure').count()).toBe(0);
    await book.send(game, roll(10));
    await expectText(page.locator('.erasure'), 'if you stay away from this site for a week');
    await eventually(() => keptRevision(page, game)).toBe(12);
    const report = await auditFile(await saved(page, 'Save as a file'), { key: await book.publicKey() });
    expect(report).toMatchObject({ ok: true, games: [{ scores: { A: 300 }, checks: { receipt: 'passed' } }] });
    await eventually(() => page.locator('.erasure').count()).toBe(0);
  });
});
