import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import {
  answer,
  button,
  eventually,
  expectText,
  gameOf,
  inChromium,
  join,
  labelled,
  link,
  phone,
  visit,
} from './browser.js';
import { slowLine } from './slow-line.js';

/** Stones that only keys move, so two players who press the same keys draw. */
const still = { type: 'HostMatch', rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000, height: 12 } as const;
const outage = { tolerate: /WebSocket|ERR_|status of (422|503)/ };
const sideways = { ...phone, viewport: { width: 740, height: 340 } };

const inPlay = (page: Page) => page.locator('[aria-busy=false] .arena-own .well-falling').waitFor();
const notice = (page: Page) => page.locator('.round-notice');

async function topOut(page: Page) {
  await inPlay(page);
  while ((await page.locator('.arena-own .player-board:not(.out)').count()) > 0) await page.keyboard.press('Space');
}

inChromium('from round to round', () => {
  test('a first-to-two with a draw, a dropped connection and a ruling has one winner for all', async () => {
    const { url, port, client, book } = await serveInProcess();
    const line = await slowLine(port, 0);
    const { game, token } = await client.create({ ...still, players: 2, firstTo: 2, pauseOnDisconnect: true });
    const ada = await visit(`${url}/games/${game}#host=${token}`);
    const ben = await visit(`${line.url}/games/${game}`, { ...phone, ...outage });
    const spectator = await visit(`${url}/games/${game}`);
    await Promise.all([join(ada, 'Ada'), join(ben, 'Ben')]);
    await Promise.all([ada, ben].map(topOut));
    await expectText(labelled(spectator, 'Result'), 'share first place');

    await link(ben, 'Watch the replay').click();
    await link(spectator, 'Standings').click();
    await button(ada, 'Rematch').click();
    await expectText(notice(ben), 'Round 2 is waiting for you. Ada is ready.');
    await button(ben, 'Join round 2').click();
    await expectText(notice(spectator), 'Round 2 has begun.');
    await button(spectator, 'Go to round 2').click();
    await Promise.all([ada, ben].map(inPlay));
    const second = gameOf(ada);

    const mend = line.stall();
    line.cut();
    for (const page of [ada, spectator]) await expectText(page.locator('.wait-notice'), 'Waiting for Ben to reconnect');
    mend();
    await eventually(async () => (await client.history(second)).map(({ type }) => type)).toContain('MatchResumed');
    await button(ada, 'Award').click();
    await labelled(ada, 'Winner').selectOption('Ada');
    await answer(ada, { Reason: 'Ben gave it up after his line dropped', 'Your name': 'Ref' }, 'Record the ruling');

    await link(spectator, 'Watch the replay').click();
    await expectText(labelled(spectator, 'Marks'), 'Connection');
    for (const page of [ada, ben]) await button(page, 'Rematch').click();
    await expectText(notice(spectator), 'Round 3 has begun.');
    await link(spectator, 'Match').click();
    await inPlay(ben);
    await ben.keyboard.press('Space');
    await button(ben, 'Leave the match').click();
    await answer(ben, {}, 'Leave');
    await topOut(ada);

    for (const page of [ada, ben, spectator]) {
      await expectText(labelled(page, 'Series score').first(), 'Ada wins the set');
      await labelled(page, 'Result').waitFor();
      expect([gameOf(page), await button(page, 'Rematch').count()]).toEqual([gameOf(ada), 0]);
    }
    const { winners, rounds } = await book.series(game);
    expect([winners, rounds.map(round => round.winners)]).toEqual([['Ada'], [[], ['Ada'], ['Ada']]]);
    const { ok, games } = await book.audit(second);
    expect([ok, games[0]!.warnings.join()]).toEqual([
      true,
      expect.stringMatching(/Ben's connection (dropped|stalled)/),
    ]);
  });

  test('the host keeps waiting, and a ruling that ends the set behind a lobby takes everyone to the result', async () => {
    const { url, client, book } = await serveInProcess();
    const settings = { players: 2, garbage: true, firstTo: 2, pauseOnDisconnect: true, place: 'Stage' };
    const { game, token } = await client.create({ ...still, ...settings });
    const ada = await visit(`${url}/games/${game}#host=${token}`, phone);
    const display = await visit(`${url}/display?place=Stage`);
    await join(ada, 'Ada');
    await expectText(ada.locator('main'), '1 of 2 joined');
    const ben = await client.join(game, 'Ben');
    (await client.play(game, ben.token)).close();
    await button(ada, 'Keep waiting').waitFor();
    await button(ada, 'Keep waiting').click();
    await eventually(() => book.view(game)).toMatchObject({ status: 'paused', wait: null });
    await button(ada, 'Resume').click();
    await topOut(ada);

    await client.send(game, { type: 'OpenDispute', by: 'Ada', against: 'Ben', reason: 'Ben had gone' }, { token });
    await button(ada, 'Rematch').click();
    await expectText(display.locator('.display'), 'Ben');
    await expectText(ada.locator('main'), '1 of 2 joined');
    await link(ada, 'Round 1').click();
    await button(ada, 'Award').click();
    await labelled(ada, 'Winner').selectOption('Ada');
    await labelled(ada, 'Award').selectOption('set');
    const lobby = `${url}/games/${(await book.series(game)).games[1]}`;
    const spectator = await visit(lobby);
    await expectText(spectator.locator('main'), '1 of 2 joined');
    await answer(ada, { Reason: 'Ben went home', 'Your name': 'Ref' }, 'Record the ruling');

    for (const result of [labelled(ada, 'Result'), labelled(spectator, 'Result'), display.locator('.display > header')])
      await expectText(result, 'Ada wins the set by a ruling');
    const latecomer = await visit(lobby);
    await expectText(labelled(latecomer, 'Result'), 'Ada wins the set by a ruling');
    expect([await notice(ada).count(), await button(ada, 'Rematch').count()]).toEqual([0, 0]);
    expect(await book.view(game)).toMatchObject({ disputes: [{ status: 'upheld' }] });
  });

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

    const json = { code: 'series.too-long', detail: 'A series has at most 200 games.' };
    await page.route('**/next', route => route.fulfill({ status: 422, json }));
    const second = gameOf(page);
    await button(page, 'Restart').click();
    await eventually(() => gameOf(page)).not.toBe(second);
    await page.locator('[aria-busy=false]').waitFor();
    expect(await book.series(gameOf(page))).toMatchObject({ attempts: { count: 1, by: 'time' } });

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
