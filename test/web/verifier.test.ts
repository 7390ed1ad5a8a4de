import { pathToFileURL } from 'node:url';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { candlepin } from '../../examples/candlepin/candlepin.js';
import { auditFile, type Scorebook } from '../../src/index.js';
import { lowered, season } from '../audit/season.js';
import { bowl, openBook } from '../books.js';
import { openTerminal } from '../cli/terminal.js';
import { forge, parseHistory } from '../forge.js';
import { roll, serveInProcess } from '../server/serving.js';
import { button, dropFile, eventually, expectText, inChromium, labelled, link } from './browser.js';
import { scoreOf, visit } from './browser.js';

async function openVerifier(...flags: string[]) {
  const { scorebook, file } = openTerminal();
  const { out } = await scorebook('verifier', ...flags);
  return visit(pathToFileURL(file('verify.html', out)).href, { offline: true });
}

/** Pat's second ball in frame 2 is at revision 4, and takes 3 pins. */
async function patsGame(book: Scorebook) {
  const { game } = await book.create({ type: 'StartBowling', title: '<b>Final</b>', bowlers: ['Pat'] });
  for (const pins of [7, 2, 5, 3, 10]) await book.send(game, roll(pins));
  return game;
}

const edited = (history: string) => history.replaceAll('"pins":3', '"pins":4');
const verdict = (page: Page, tone: string) => page.locator(`.verdict.${tone}`);

async function expectEditToBeNamed(page: Page, history: string) {
  await dropFile(page, 'game.jsonl', edited(history));
  await expectText(page.getByRole('alert'), "Pat's second ball in frame 2 was 3 and is now 4");
  await link(page, 'See the audit').click();
  await expectText(page.getByRole('article').first(), "Pat's second ball in frame 2 was 3 and is now 4");
  await page.getByRole('heading', { name: '<b>Final</b>', exact: true }).waitFor();
  await expectText(page.locator('main'), `Recorded ${await dayIn(page, parseHistory(history)[0].at)}`);
  await link(page, 'See it in the replay').first().click();
  expect(await labelled(page, 'Timeline').inputValue()).toBe('4');
  expect(await scoreOf(page, 'Pat')).toBe(18);
}

const dayIn = (page: Page, at: string) =>
  page.evaluate(time => new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' }), at);

test('the verifier refuses a key that is none, a screen, and a server', async () => {
  const { scorebook, start } = openTerminal();
  expect(await scorebook('verifier', '--key', '"><script>')).toMatchObject({ code: 2, out: '' });
  expect((await scorebook('verifier', '--server', 'http://127.0.0.1:1')).err).toContain('takes no --server');
  expect((await start(['verifier'], { screen: { columns: 80, rows: 24 } }).ended).err).toContain('> verify.html');
});

inChromium('the audit in the browser', () => {
  test('the page names an edited ball of a dropped file, with the network off', async () => {
    const { url, book } = await serveInProcess();
    const history = await book.export(await patsGame(book));
    const page = await visit(url, { tolerate: /ERR_INTERNET_DISCONNECTED/ });
    await dropFile(page, 'honest.jsonl', history);
    await expectText(page.locator('.notice.good'), 'This game checks out');
    await page.context().setOffline(true);
    await expectEditToBeNamed(page, history);
  });

  test("a stored game's report is the browser's own, whatever the host says or sends", async () => {
    const { url, book } = await serveInProcess();
    const [game, other] = [await patsGame(book), await bowl(book, 1, 2)];
    const page = await visit(url);
    const asked: string[] = [];
    page.context().on('request', request => asked.push(new URL(request.url()).pathname));
    await page.goto(`${url}/games/${game}/audit`);
    await expectText(verdict(page, 'good'), 'This game checks out');

    let body = edited(await book.evidence(game));
    await page.context().route(`**/${game}/evidence*`, route => route.fulfill({ body }));
    await button(page, 'Check').click();
    await expectText(page.getByRole('article').first(), "Pat's second ball in frame 2 was 3 and is now 4");
    await eventually(() => scoreOf(page, 'Pat')).toBe(28);
    body = await book.evidence(other);
    await page.reload();
    await verdict(page, 'bad').waitFor();
    expect(asked.filter(path => /^\/api\/.*audit/.test(path))).toEqual([]);
  });

  test('the verifier names an edited ball, replays a packed file, and can reach no network', async () => {
    const { url, book } = await serveInProcess();
    const game = await patsGame(book);
    const page = await openVerifier();
    await expectEditToBeNamed(page, await book.export(game));
    await page.goBack();
    await verdict(page, 'bad').waitFor();

    const buffer = Buffer.from(await book.export(game, { format: 'packed' }));
    await page.setInputFiles('input[type=file]', { name: 'game.sbk', mimeType: 'application/octet-stream', buffer });
    await expectText(page.locator('.notice.good'), 'This game checks out');
    expect(await scoreOf(page, 'Pat')).toBe(27);
    await labelled(page, 'Timeline').fill('2');
    await eventually(() => scoreOf(page, 'Pat')).toBe(9);

    await dropFile(page, 'night.csv', 'bowler,total\nAnn,200\n');
    await expectText(page.getByRole('alert'), 'night.csv is no history');

    const online = await visit(page.url(), { tolerate: /Content Security Policy/ });
    const attempt = online.evaluate(address => fetch(address, { mode: 'no-cors' }), `${url}/healthz`);
    await expect(attempt).rejects.toThrow('Failed to fetch');
  });

  test("the verifier takes a key, and shows a league's sheet", async () => {
    const { key, receipt, own, best, others } = await season();
    const signed = `${JSON.stringify(receipt)}\n`;
    const page = await openVerifier('--key', key);
    await dropFile(page, 'league.jsonl', own + others + best + signed);
    await expectText(verdict(page, 'good'), '4 games and 1 league checked');
    await expectText(labelled(page, 'Standings'), 'Aces\n\t4\t0\t321');
    await expectText(page.locator('.provenance'), key.slice(0, 8));

    const field = labelled(page, 'Key to trust');
    await field.fill('');
    await verdict(page, 'caution').waitFor();
    await field.fill('a'.repeat(64));
    await verdict(page, 'bad').waitFor();
    await field.fill(key.slice(1));
    await expectText(page.getByRole('alert'), 'A public key is 64 digits');
    expect(await page.locator('.verdict').count()).toBe(0);
    await field.fill(key.toUpperCase().replace(/.{8}/g, '$& '));
    await verdict(page, 'good').waitFor();

    const forged = own + others + lowered(best) + signed;
    await dropFile(page, 'forged.jsonl', forged);
    await verdict(page, 'bad').waitFor();
    const { games } = await auditFile(Buffer.from(forged), { key });
    const messages = games.flatMap(({ findings }) => findings.map(({ message }) => message));
    expect((await page.locator('.finding strong').allInnerTexts()).toSorted()).toEqual(messages.toSorted());
  });

  test("the verifier replays a user's own game, checks its hashes and receipt, and says what it could not", async () => {
    const book = await openBook({ store: ':memory:', games: [candlepin] });
    const { game } = await book.create({ type: 'StartCandlepin', bowlers: ['Ann'] });
    await book.send(game, roll(3));
    const [history, evidence] = [await book.export(game), await book.evidence(game)];
    const page = await openVerifier('--key', await book.publicKey());
    await dropFile(page, 'own.jsonl', evidence);
    await expectText(verdict(page, 'caution'), 'Not proved');
    await eventually(() => page.locator('.verdicts strong').allInnerTexts()).toEqual(
      ['Passed', 'Not checked', 'Not checked', 'Passed'].map(words => expect.stringContaining(words)),
    );
    await link(page, 'Replay').click();
    await button(page, /bowler Ann, frame 1, pins 3/).waitFor();

    const rehashed = forge(edited(history), () => {}).toString();
    for (const [name, forged, check] of [
      ['edited', edited(evidence), 'Integrity\nFailed'],
      ['rehashed', evidence.replace(history, rehashed), 'Integrity\nPassed'],
    ] as const) {
      await dropFile(page, name, forged);
      await page.getByRole('heading', { name, exact: true }).waitFor();
      await expectText(labelled(page, 'Checks'), check);
      await expectText(labelled(page, 'Checks'), 'Receipt\nFailed');
    }
  });
});
