import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { battle, finish } from '../series/playing.js';
import { startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, labelled, link } from './browser.js';
import { contentOf, frames, phone, scoreOf, visit } from './browser.js';
import { enter } from './pad.js';
import { slowLine } from './slow-line.js';

const totals = (page: Page) =>
  labelled(page, 'Series score')
    .innerText()
    .then(text => text.replace(/\s+/g, ' '));

const refusal = { tolerate: /status of 401/ };
const lane4 = { type: 'StartBowling', bowlers: ['Ann'], place: 'Lane 4' } as const;

inChromium('a night of bowling in the page', () => {
  test('three games from two phones, one slow and for a while offline, past midnight, on one display', async () => {
    // Late on the first of October in Hawaii, where it is the second in UTC.
    let ahead = Date.parse('2026-10-01T23:40:00-10:00') - Date.now();
    const now = () => Date.now() + ahead;
    const { url, port, book } = await serveInProcess({}, { clock: { now, setTimeout, clearTimeout } });
    const line = await slowLine(port, 200);
    const device = { ...phone, timezoneId: 'Pacific/Honolulu' };
    const openPhone = (address: string, tolerate?: RegExp) => visit(address, { ...device, tolerate, clockAt: now() });

    const quick = await openPhone(url);
    await button(quick, /Start a bowling game/).tap();
    const bowlers = { 'Bowler 1': 'Ann', 'Bowler 2': 'Ben', 'Bowler 3': 'Cy' };
    await answer(quick, { ...bowlers, 'Handicap 3': '100' }, 'Start the game');
    for (const name of ['Share', 'Scorer']) await button(quick, name).tap();
    const handed = new URL(await labelled(quick, 'Scorer link').inputValue());
    await button(quick, 'Close').tap();
    const first = gameOf(quick);
    const slow = await openPhone(line.url + handed.pathname + handed.hash, /ERR_|WebSocket|status of 422/);
    const display = await visit(`${url}/games/${first}/display`, { viewport: { width: 1920, height: 1080 } });

    /** Ann strikes, Ben spares on 9, and Cy takes 7 and 1. That is 300, 190 and 80. */
    const frame = ['Strike', '9', 'Spare', '7', '1'];
    const tenth = ['Strike', 'Strike', 'Strike', '9', 'Spare', '9', '7', '1'];
    const bowl = async (page: Page, from: number, to: number) => {
      await eventually(() => scoreOf(page, 'Cy')).toBe((from - 1) * 8);
      for (let number = from; number <= to; number++) {
        await enter(page, ...(number === 10 ? tenth : frame));
      }
    };
    const bothReach = async (title: string) => {
      for (const [name, page] of Object.entries({ quick, slow })) {
        // It does not wait for a header, so a failure tells a page that is still loading from one that has stayed.
        const shown = async () => (await page.locator('main header').allInnerTexts())[0] ?? 'no header';
        await eventually(async () => `The ${name} phone at ${page.url()} shows ${await shown()}`).toContain(title);
      }
    };

    await bowl(quick, 1, 5);
    await bowl(slow, 6, 10);
    await button(slow, 'Next game').waitFor();
    ahead += 3_600_000;
    for (const page of [quick, slow]) await page.clock.setSystemTime(now());
    const resume = line.stall();
    for (const page of [slow, quick]) await button(page, 'Next game').tap();
    resume();
    await bothReach('Game 2');

    const second = gameOf(slow);
    await bowl(slow, 1, 2);
    await eventually(() => scoreOf(display, 'Cy')).toBe(16);
    await slow.context().setOffline(true);
    line.cut();
    await bowl(slow, 3, 4);
    expect((await book.view<'bowling'>(second)).up).toEqual({ bowler: 'Ann', frame: 3, ball: 1 });
    // The other scorer, who sees nothing happen, enters the third frame too.
    await bowl(quick, 3, 3);
    await eventually(() => scoreOf(display, 'Cy')).toBe(24);
    await slow.context().setOffline(false);
    await expectText(slow.locator('.scorer'), 'already entered');
    await bowl(quick, 5, 10);
    await button(quick, 'Next game').tap();
    await bothReach('Game 3');

    await bowl(slow, 1, 10);
    await eventually(() => totals(display)).toBe('Series with handicap Ann 900 Ben 570 Cy 540');
    const { games } = await book.series(first);
    const listed = await book.list();
    expect(listed.map(({ game }) => game)).toEqual(games.toReversed());
    for (const [index, game] of games.entries()) {
      expect(await book.view(game)).toMatchObject({ playedOn: '2026-10-01', gameNumber: index ? index + 1 : null });
      expect((await book.audit(game)).ok).toBe(true);
    }
    expect((await book.standings()).bowlers.map(({ highSeries }) => highSeries)).toEqual([900, 570, 240]);

    await book.send(first, { type: 'CorrectFrame', bowler: 'Cy', frame: 1, balls: [7, 2], by: 'Cy', reason: 'Two' });
    for (const page of [display, quick, slow]) await eventually(() => totals(page)).toContain('Cy 541');
    expect(display.url()).toBe(`${url}/games/${first}/display`);

    const [download] = await Promise.all([quick.waitForEvent('download'), link(quick, 'Score sheet').tap()]);
    expect(String(await contentOf(download))).toBe(await book.export(first, { format: 'csv', series: true }));
  }, 240_000);

  test('a late link leads to the game in play, a scorer’s with its right; an earlier game can be turned to', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create(lane4);
    await finish(book, game, { Ann: 100 });
    const next = await book.next(game);

    const scorer = await visit(`${url}/games/${game}#host=${token}`);
    await eventually(() => gameOf(scorer)).toBe(next.game);
    await button(scorer, '7').click();
    await eventually(() => totals(scorer)).toBe('Series Ann 107');

    await link(scorer, 'Game 1').click();
    await expectText(labelled(scorer, 'Result'), 'Ann bowled 100');
    await scorer.reload();
    await eventually(() => totals(scorer)).toBe('Series Ann 107');
    await book.send(next.game, { type: 'RollBall', pins: 1 });
    await eventually(() => totals(scorer)).toBe('Series Ann 108');
    expect(gameOf(scorer)).toBe(game);
  });

  test('a page that is reloaded after sleeping through a game catches up', async () => {
    const { port, book } = await serveInProcess();
    const line = await slowLine(port, 0);
    const { game } = await book.create({ ...lane4, title: 'Night' });
    await finish(book, game, { Ann: 100 });
    const { game: second } = await book.next(game);
    const page = await visit(`${line.url}/games/${second}`, { tolerate: /ERR_|WebSocket/ });
    await link(page, 'Game 2').waitFor();

    const resume = line.stall();
    line.cut();
    await finish(book, second, { Ann: 110 });
    const { game: third } = await book.next(second);
    await finish(book, third, { Ann: 120 });
    const asked = page.waitForRequest(request => request.isNavigationRequest());
    await Promise.all([page.reload(), asked.then(resume)]);
    await expectText(labelled(page, 'Result'), 'Ann bowled 120');
  });

  test('an abandoned game can be followed, and counts for nothing', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create(lane4);
    await book.send(game, { type: 'RollBall', pins: 5 });
    await book.send(game, { type: 'AbandonGame', reason: 'The lane broke down' });
    const scorer = await visit(`${url}/games/${game}#host=${token}`);
    await button(scorer, 'Next game').click();
    await button(scorer, '7').click();
    await eventually(() => totals(scorer)).toBe('Series Ann 7');
    expect((await book.series(game)).games).toEqual([game, gameOf(scorer)]);
  });

  test('a display of a place waits for a game, and shows each there; a spectator moves on too', async () => {
    const { url, book } = await serveInProcess();
    const display = await visit(`${url}/display?place=lane+4`);
    await expectText(display.locator('main'), 'Waiting for a game');
    const { game } = await book.create(lane4);
    await book.create({ ...lane4, bowlers: ['Ben'], place: 'Lane 40' });
    await finish(book, game, { Ann: 100 });
    await expectText(display.locator('main'), 'Ann bowled 100');
    const spectator = await visit(`${url}/games/${game}`);
    await expectText(labelled(spectator, 'Result'), 'Ann bowled 100');
    expect(await button(spectator, 'Next game').count()).toBe(0);
    const next = await book.next(game);
    await eventually(() => gameOf(spectator)).toBe(next.game);
    for (const page of [display, spectator]) await eventually(() => totals(page)).toBe('Series Ann 100');
    expect(await button(spectator, 'Strike').count()).toBe(0);
    await book.create({ ...lane4, bowlers: ['Cy'] });
    await eventually(() => scoreOf(display, 'Cy')).toBe(0);
    expect(await labelled(display, 'Series score').count()).toBe(0);
  });

  test('a scorer’s or a secretary’s link outlasts a reload and a refusal to answer just now', async () => {
    const server = await serveInProcess();
    const { url, client } = server;
    const { game, token } = await client.create(lane4);
    const links = [
      [`/games/${game}#host=${token}`, 'Strike'],
      [`/leagues/Duos/scores#secretary=${await startDuos(server)}`, 'Save the match'],
    ];
    for (const [path, control] of links) {
      const page = await visit(url, { tolerate: /status of 429/ });
      let refused = 0;
      let isBusy = true;
      await page.route('**/api/**', route => {
        if (!isBusy || !route.request().headers().authorization) return route.continue();
        refused++;
        return route.fulfill({ status: 429, json: { code: 'limit.requests', detail: 'Too many requests.' } });
      });
      await page.goto(url + path);
      await eventually(() => refused).toBeGreaterThan(1);
      expect(page.url()).not.toContain('#');
      await page.reload();
      isBusy = false;
      await button(page, control).waitFor();
    }
  });

  test('the lobby of a set fits a small display, either way up', async () => {
    const { url, book } = await serveInProcess();
    const invited = ['Ann', 'Christopher', 'Ben', 'Di'];
    const { game } = await book.create({ ...battle, players: 4, firstTo: 2, timeLimitMs: 300_000, invited });
    for (const player of invited.slice(0, 2)) await book.send(game, { type: 'JoinMatch', player });
    const display = await visit(`${url}/games/${game}/display`);
    await eventually(() => totals(display)).toContain('First to 2');
    await display.locator('.qr-code').waitFor();
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await display.setViewportSize({ width, height });
      await frames(display, 2);
      expect(await display.evaluate(() => document.documentElement.scrollHeight)).toBe(height);
    }
  });

  test('a token is checked when it is given, and a cut-off link does not hide the operator’s', async () => {
    const { url, client, operatorToken } = await serveInProcess();
    const page = await visit(url, refusal);
    await button(page, 'Your links').click();
    await answer(page, { 'Operator’s token': `${operatorToken}x` }, 'Keep it in this browser');
    await expectText(page.getByRole('alert'), "not the operator's token");
    await answer(page, { 'Operator’s token': operatorToken }, 'Keep it in this browser');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    const { game, token } = await client.create(lane4);
    const cutOff = `${url}/games/${game}#host=${token.slice(0, -4)}`;
    const stranger = await visit(cutOff, refusal);
    await expectText(stranger.getByRole('alert'), 'is cut off');
    expect(await button(stranger, 'Strike').count()).toBe(0);
    await page.goto(cutOff);
    await button(page, 'Strike').click();
    await eventually(() => scoreOf(stranger, 'Ann')).toBe(10);
  });
});
