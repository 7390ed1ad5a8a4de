import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { startDuos } from '../server/duos.js';
import { bowling, mountInProcess, otherSite, roll } from '../server/serving.js';
import { answer, button, contentOf, eventually, expectText, inChromium, labelled, link, visit } from './browser.js';
import { enter, saved } from './pad.js';

// The server answers 404 outside the base path, and a visit fails its test at any such answer.

const strayLinks = (page: Page) =>
  page.locator('a[href^="/"]:not([href^="/scores/"])').evaluateAll(all => all.map(each => each.outerHTML));

inChromium('the page under a base path', () => {
  test("the program's own officials have their controls while they are signed in", async () => {
    let user: object | undefined;
    const server = await mountInProcess({ access: 'private', authenticate: () => user as never });
    await startDuos(server);
    user = { actor: 'Kim', role: 'secretary', league: 'duos' };
    const page = await visit(`${server.url}/leagues/Duos`, { tolerate: /status of 401/ });
    await link(page, 'Links').click();
    await button(page, 'Revoke “The first secretary link”').click();
    await button(page, 'Yes, revoke').click();
    await eventually(() => server.book.grants.list({ league: 'Duos' })).toEqual([]);

    user = { actor: 'Olga', role: 'operator' };
    await page.goto(`${server.url}/links`);
    await button(page, /^Revoke “The first operator/).waitFor();

    user = { actor: 'Mia', role: 'member' };
    await page.goto(`${server.url}/leagues/Duos`);
    await expectText(page.locator('main'), 'Pin Pals');
    expect(await link(page, 'Links').count()).toBe(0);

    user = { actor: 'Olga', role: 'operator' };
    await page.reload();
    await link(page, 'Links').waitFor();
    user = undefined;
    await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
    await expectText(page.locator('.link-news'), 'You are no longer signed in.');
    await expectText(page.locator('main'), 'This server is private');
  });

  test('a game is scored by its link, shared, replayed and downloaded, and its receipt is kept', async () => {
    const { url, client, book, operatorToken } = await mountInProcess();
    const { game, token } = await client.create(bowling, { token: operatorToken });
    const page = await visit(`${url}/games/${game}#host=${token}`);
    await enter(page, 'Strike', '7');
    await saved(page);
    expect(page.url()).toBe(`${url}/games/${game}`);
    const receipt = () => page.evaluate(key => localStorage.getItem(key), `scorebook/scores.receipt.${game}`);
    await eventually(receipt).toContain('"revision":2');

    await button(page, 'Share').click();
    expect(await labelled(page, 'Spectator link').inputValue()).toBe(`${url}/games/${game}`);
    await button(page, 'Close').click();
    await link(page, 'Replay').click();
    await page.reload();
    const [download] = await Promise.all([page.waitForEvent('download'), page.locator('a[download]').click()]);
    expect(String(await contentOf(download))).toBe(await book.export(game));
    expect(await strayLinks(page)).toEqual([]);

    await page.goto(url);
    await labelled(page, 'Games').getByRole('link').click();
    expect(page.url()).toBe(`${url}/games/${game}`);
    await page.goBack();
    await link(page, 'Standings').click();
    expect(await link(page, 'Standings').getAttribute('aria-current')).toBe('page');
    expect(await strayLinks(page)).toEqual([]);
  });

  test("a bot plays from its worker, and a lane's card opens the lanes", async () => {
    const scores = await mountInProcess();
    const { url, client, book, operatorToken } = scores;
    const { game, token } = await client.create({ type: 'HostMatch', players: 2 }, { token: operatorToken });
    await client.join(game, 'Ada');
    const page = await visit(`${url}/games/${game}#host=${token}`);
    await button(page, 'Add a bot').click();
    await labelled(page, 'Pace').selectOption('Merciless');
    await answer(page, {}, 'Seat the bot');
    await eventually(() => book.export(game)).toContain('"HardDrop"');
    await book.send(game, { type: 'AbandonGame', reason: 'Enough' });

    await page.goto(`${url}/leagues/Duos/scores?week=1&way=live#secretary=${await startDuos(scores)}`);
    const card = await page.getByRole('textbox', { name: /^Scorer’s link/ }).inputValue();
    expect(card).toMatch(`${url}/leagues/Duos/lanes?week=1`);
    await page.goto(card);
    await expectText(page.locator('main'), 'Gutter Kings');
    expect(await strayLinks(page)).toEqual([]);
  });

  test('a site of cors frames a live display and nothing else, and no other site frames anything', async () => {
    const [club, stranger] = [await otherSite(), await otherSite()];
    const { url, origin, book } = await mountInProcess({ cors: [club.origin] });
    const { game } = await book.create(bowling);
    const html = `<link rel="icon" href="data:,"><iframe src="${url}/games/${game}/display" width="900" height="500" allow="screen-wake-lock"></iframe>
      <iframe src="${url}/games/${game}"></iframe>`;
    for (const { server } of [club, stranger]) {
      server.on('request', (_, response) => response.setHeader('content-type', 'text/html').end(html));
    }
    const open = (site: string) => visit(site, { framed: origin, tolerate: /frame-ancestors/ });
    const shown = (page: Page) => page.frames().flatMap(frame => (frame.url().startsWith(url) ? [frame.url()] : []));

    const page = await open(club.origin);
    const display = page.locator('iframe').first().contentFrame();
    for (const pins of [7, 2]) await book.send(game, roll(pins));
    await expectText(display.locator('.line-total strong'), '9');
    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      display.getByRole('link', { name: 'Leave the display' }).press('Enter'),
    ]);
    await tab.waitForURL(`${url}/games/${game}`);
    expect(shown(page)).toEqual([`${url}/games/${game}/display`]);
    expect(shown(await open(stranger.origin))).toEqual([]);
  });

  test("a display and a scorer's pad ask for the screen to stay on, and the list of games does not", async () => {
    const { url, client, operatorToken } = await mountInProcess();
    const { game, token } = await client.create(bowling, { token: operatorToken });
    const page = await visit(url);
    await page.addInitScript(() => {
      const held = new Set();
      const request = async () => {
        const lock = { release: async () => held.delete(lock) };
        held.add(lock);
        return lock;
      };
      Object.defineProperty(navigator, 'wakeLock', { value: { request, held } });
    });
    const locks = () => page.evaluate<number>('navigator.wakeLock.held.size');
    await page.reload();
    await labelled(page, 'Games').waitFor();
    expect(await locks()).toBe(0);
    for (const path of [`/games/${game}/display`, `/games/${game}#host=${token}`]) {
      await page.goto(url + path);
      await eventually(locks).toBe(1);
    }
    await link(page, 'Games').click();
    await eventually(locks).toBe(0);
  });
});
