import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, labelled, phone, visit } from './browser.js';
import { slowLine } from './slow-line.js';

/** Stones that only keys move, so two players who press the same keys draw. */
const still = { type: 'HostMatch', rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000, height: 12 } as const;
const outage = { tolerate: /WebSocket|ERR_|status of 503/ };
const sideways = { ...phone, viewport: { width: 740, height: 340 } };

const inPlay = (page: Page) => page.locator('[aria-busy=false] .arena-own .well-falling').waitFor();

async function join(page: Page, name: string) {
  await labelled(page, 'Your name').fill(name);
  await button(page, 'Join the match').click();
}

async function topOut(page: Page) {
  await inPlay(page);
  while ((await page.locator('.arena-own .player-board:not(.out)').count()) > 0) await page.keyboard.press('Space');
}

inChromium('from round to round', () => {
  test("a playing host's Rematch from a reopened tab seats nobody else", async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create({ ...still, players: 2, garbage: true });
    await client.join(game, 'Ben');
    const ada = await visit(`${url}/games/${game}#host=${token}`);
    await join(ada, 'Ada');
    await topOut(ada);
    const reopened = await ada.context().newPage();
    await ada.close();
    await reopened.goto(`${url}/games/${game}`);
    await button(reopened, 'Rematch').click();
    await expectText(reopened.locator('main'), '1 of 2 joined');
    expect(await book.view(gameOf(reopened))).toMatchObject({ status: 'waiting', awaited: ['Ben'] });
  });

  test('a solo player sets the keys first, restarts with one, and sees no old error after an outage', async () => {
    const { port, book } = await serveInProcess();
    const line = await slowLine(port, 0);
    const page = await visit(line.url, outage);
    await button(page, /Host a Tetris match/).click();
    await button(page, 'Controls').click();
    await button(page, /^Hold/).click();
    await page.keyboard.press('Meta');
    await expectText(page.getByRole('alert'), 'That key belongs to the system');
    await page.keyboard.press('KeyH');
    await button(page, 'Done').click();
    await page.getByText('Sprint', { exact: true }).click();
    await answer(page, { 'Your name': 'Ada' }, 'Host the match');
    await expectText(labelled(page, 'Keys'), 'H Hold');
    const first = gameOf(page);
    await page.keyboard.press('KeyR');
    await eventually(() => gameOf(page)).not.toBe(first);
    await page.locator('[aria-busy=false]').waitFor();
    expect(await book.series(first)).toMatchObject({ attempts: { count: 2 }, winners: [] });

    await page.route('**/commands', route => route.abort('connectionrefused'));
    await button(page, 'Pause').click();
    await expectText(page.getByRole('alert'), 'No Scorebook server answers');
    line.cut();
    await page.getByRole('alert').waitFor({ state: 'detached' });
  });

  test('a phone on its side shows Pause, and a tap after the end presses nothing', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create({ ...still, height: 40, players: 1 });
    const page = await visit(`${url}/games/${game}#host=${token}`, sideways);
    await join(page, 'Ada');
    await inPlay(page);
    for (const name of ['Pause', 'Restart']) {
      const { y, height } = (await button(page, name).boundingBox())!;
      expect(y + height).toBeLessThan(sideways.viewport.height);
    }
    const drop = (await button(page, 'Hard drop').boundingBox())!;
    const tap = () => page.touchscreen.tap(drop.x + drop.width / 2, drop.y + drop.height / 2);
    await tap();
    // The clock is stopped, so that a slow machine's tap is still a late one.
    await page.evaluate(() => {
      const now = performance.now();
      performance.now = () => now;
    });
    await book.send(game, { type: 'LeaveMatch', player: 'Ada' });
    await labelled(page, 'Result').waitFor();
    await page.evaluate(() => document.addEventListener('click', () => (document.body.dataset.clicked = 'yes')));
    await tap();
    expect(await page.locator('body').getAttribute('data-clicked')).toBeNull();
    await labelled(page, 'Result').getByRole('heading').tap();
    await eventually(() => page.locator('body').getAttribute('data-clicked')).toBe('yes');
  });
});
