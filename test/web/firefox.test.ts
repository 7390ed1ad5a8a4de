import { launch, type Page } from 'puppeteer-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { eventually, leaveOut } from './browser.js';
import { firefoxPath as executablePath } from './programs.js';

// Playwright drives only its own build of Firefox. Puppeteer drives the system's, over WebDriver BiDi.
const text = (page: Page) => page.evaluate(() => document.body.innerText);
const click = (page: Page, selector: string) => page.locator(selector).click();
/** Puppeteer clicks a point, and would miss a control that an answer from the server has just moved. */
const press = (page: Page, name: string) =>
  page
    .locator(`::-p-xpath((//a | //button[not(@disabled)])[contains(normalize-space(), "${name}")])`)
    .map(control => (control as HTMLElement).click())
    .wait();

async function openFirefox(url: string) {
  // With no name resolution, the browser can reach nothing but the server's address.
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: { 'network.dns.disabled': true },
    timeout: 120_000,
  });
  const complaints: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(complaints).toEqual([]);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(45_000);
  page.on('pageerror', error => complaints.push(String(error)));
  page.on('console', message => message.type() === 'error' && complaints.push(message.text()));
  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(url);
  return page;
}

describe('the page in Firefox', () => {
  if (!executablePath) return leaveOut('the page in Firefox', 'Firefox');
  test('Firefox scores a game and opens the next, plays against a bot, and replays the match', async () => {
    const { url, book } = await serveInProcess();
    const page = await openFirefox(url);
    await press(page, 'Start a bowling game');
    await page.locator('[aria-label="Bowler 1"]').fill('Ada');
    await press(page, 'Start the game');
    await click(page, '[aria-label="Next ball"] ::-p-text(Strike)');
    await page.keyboard.type(`7/${'x'.repeat(10)}`);
    await eventually(() => text(page)).toContain('Ada bowled 280');
    await press(page, 'Next game');
    await eventually(() => text(page)).toMatch(/Series\s+Ada\s+280/);

    await click(page, '.masthead a[href="/"]');
    await press(page, 'Host a Tetris match');
    await page.locator('dialog [name=player]').fill('Ada');
    await press(page, 'Host the match');
    await press(page, 'Add a bot');
    await press(page, 'Seat the bot');
    await page.waitForSelector('.arena-own');
    const match = async () => book.view<'tetris'>((await book.list({ kind: 'tetris' }))[0].game);
    await eventually(async () => (await match()).players[1]?.stones).toBeGreaterThan(0);
    while (!(await page.$('[aria-label=Result]'))) await page.keyboard.press(' ');
    await eventually(() => text(page)).toContain('Bot 1 wins');

    await press(page, 'Watch the replay');
    const revision = async () => Number(await page.$eval('[aria-label=Timeline]', input => input.value));
    await page.waitForSelector('[aria-label=Timeline]');
    await page.keyboard.press('ArrowRight');
    await eventually(revision).toBe(1);
    await page.focus('[aria-label=Timeline]');
    await page.keyboard.press('End');
    await eventually(revision).toBe((await match()).revision);
    const scores = await page.$$eval('[aria-label=Scores] strong', all => all.map(each => each.textContent));
    const ranked = (await match()).players.toSorted((a, b) => a.rank - b.rank);
    expect(scores).toEqual(ranked.map(({ score }) => score.toLocaleString('en')));
  }, 240_000);
});
