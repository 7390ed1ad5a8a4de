import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../src/server/index.js';
import { openBook } from '../books.js';
import { scratchFolder } from '../scratch.js';
import { battle, giveUp } from '../series/playing.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, join, labelled, link, visit } from './browser.js';

/** What a browser logs while its server is away. */
const outage = { tolerate: /WebSocket|ERR_CONNECTION|ERR_EMPTY_RESPONSE|status of 503/ };

async function start(data: string, port = 0) {
  const book = await openBook({ data });
  const server = await serve(book, { port, log: { write() {} } });
  onTestFinished(() => server.close());
  return { book, url: server.url, stop: () => server.close().then(() => book.close()) };
}

async function topOut(page: Page) {
  await page.locator('.arena-own').waitFor();
  while (!(await labelled(page, 'Result').isVisible())) await page.keyboard.press('Space');
}

const setScore = (page: Page) =>
  labelled(page, 'Series score')
    .innerText()
    .then(text => text.replace(/\s+/g, ' '));

inChromium('a set of Tetris in the page', () => {
  test('first to two, with a bot, a restart, Rematch pressed together, and a late spectator', async () => {
    const data = scratchFolder();
    const before = await start(data);
    const { url } = before;
    const ada = await visit(url, outage);
    await button(ada, /Host a Tetris match/).click();
    await answer(ada, { 'Your name': 'Ada', Players: '3', 'First to': '2', Title: 'Final' }, 'Host the match');
    await button(ada, 'Add a bot').click();
    await answer(ada, { Name: 'Robo' }, 'Seat the bot');
    await expectText(ada.locator('main'), '2 of 3 joined');
    const first = gameOf(ada);
    expect(await before.book.view(first)).toMatchObject({ pauseOnDisconnect: true });
    const overlay = await visit(`${url}/games/${first}/display?transparent`, outage);
    const ben = await visit(`${url}/games/${first}`, outage);
    await join(ben, 'Ben');
    await Promise.all([ada, ben].map(topOut));
    await eventually(() => setScore(overlay)).toBe('First to 2 Ada 0 Robo 1 Ben 0');

    await before.stop();
    await ben.getByText('Reconnecting').waitFor();
    const { book } = await start(data, Number(new URL(url).port));
    await Promise.all([ada, ben].map(page => button(page, 'Rematch').click()));
    await expectText(ada.locator('.arena-own'), 'Ada');
    await expectText(ben.locator('.arena-own'), 'Ben');
    const second = gameOf(ada);
    expect(gameOf(ben)).toBe(second);
    expect((await book.list()).map(({ game, title }) => [game, title])).toEqual([
      [second, 'Final'],
      [first, 'Final'],
    ]);

    const spectator = await visit(`${url}/games/${first}`);
    await eventually(() => gameOf(spectator)).toBe(second);
    await labelled(spectator, 'Fields').waitFor();
    expect([await button(ada, 'Pause').count(), await button(ben, 'Pause').count()]).toEqual([1, 0]);
    await eventually(async () => (await book.view<'tetris'>(second)).players[1]?.stones).toBeGreaterThan(0);
    await Promise.all([ada, ben].map(topOut));

    for (const page of [ada, ben, spectator, overlay]) {
      await eventually(() => setScore(page)).toBe('Robo wins the set Ada 0 Robo 2 Ben 0');
      expect(await button(page, 'Rematch').count()).toBe(0);
    }
    await link(spectator, 'Round 1').click();
    await labelled(spectator, 'Result').waitFor();
    expect(gameOf(spectator)).toBe(first);
    for (const game of [first, second]) expect((await book.audit(game)).ok).toBe(true);
  });

  test('a bot sits down in a rematch that its owner has not pressed', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token: host } = await client.create(battle);
    const { token } = await client.join(game, 'Ben');
    const owner = await visit(`${url}/games/${game}#host=${host}`);
    await button(owner, 'Add a bot').click();
    await answer(owner, { Name: 'Robo' }, 'Seat the bot');
    await labelled(owner, 'Fields').waitFor();
    await giveUp(book, game, 'Ben');
    const next = await client.next(game, { token });
    const robo = async () => (await book.view<'tetris'>(next.game)).players.find(({ name }) => name === 'Robo');
    await eventually(async () => (await robo())?.stones).toBeGreaterThan(0);
    await eventually(() => gameOf(owner)).toBe(next.game);
    expect(await book.list()).toHaveLength(2);
  });

  test('a player keeps the result until they are ready, and can say so from a new tab', async () => {
    const { url, client, book } = await serveInProcess();
    const { game } = await client.create(battle);
    const { token } = await client.join(game, 'Ada');
    const ben = await visit(`${url}/games/${game}`);
    await join(ben, 'Ben');
    await ben.locator('.arena-own').waitFor();
    await giveUp(book, game, 'Ada');
    const next = await client.next(game, { token });
    await link(ben, 'Round 2').waitFor();
    expect(gameOf(ben)).toBe(game);

    const reopened = await ben.context().newPage();
    await ben.close();
    await reopened.goto(`${url}/games/${game}`);
    await eventually(() => gameOf(reopened)).toBe(next.game);
    await button(reopened, /as Ben$/).click();
    await expectText(reopened.locator('.arena-own'), 'Ben');
  });
});
