import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, inChromium, labelled, phone, scoreOf, visit } from './browser.js';
import { enter, saved } from './pad.js';
import { slowLine } from './slow-line.js';

const tolerate = /ERR_|WebSocket|status of 422/;
const signed = { by: 'Kim', reason: 'so it was' };

/** A game of Ann and Ben, and a scorer's phone on a line of its own. */
async function lane(options = {}) {
  const { url, port, client, book } = await serveInProcess();
  const { game, token } = await client.create({ type: 'StartBowling', bowlers: ['Ann', 'Ben'] });
  const open = async (origin: string) => {
    const page = await visit(`${origin}/games/${game}#host=${token}`, { ...phone, tolerate, ...options });
    await button(page, 'Strike').waitFor();
    return page;
  };
  const line = await slowLine(port, 0);
  const marks = async () => (await book.view(game)).bowlers.map(({ frames }) => frames.map(f => f.marks).join(' '));
  const roll = async (...balls: number[]) => {
    for (const pins of balls) await book.send(game, { type: 'RollBall', pins });
  };
  return { book, game, line, marks, roll, page: await open(line.url), another: () => open(url) };
}

const padOf = (page: Page) => labelled(page, "Scorer's pad");

/** Two touches that are 120 ms apart by their own clock, however long the machine takes over them. */
async function doubleTap(target: Locator, between = async () => {}) {
  const { x, y, width, height } = (await target.boundingBox())!;
  const input = await target.page().context().newCDPSession(target.page());
  const start = Date.now() / 1000;
  const touch = async (timestamp: number) => {
    const touchPoints = [{ x: x + width / 2, y: y + height / 2 }];
    await input.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
    await input.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp: timestamp + 0.04 });
  };
  await touch(start);
  await between();
  await touch(start + 0.12);
}

inChromium('the pad', () => {
  test('taps show at once, wait through an outage and a reload, and are stored once', async () => {
    const { page, book, game, marks } = await lane();
    // The first ball reaches the server, but its answer is lost, and nothing else gets through.
    await page.route('**/commands', async route => {
      if (route.request().postDataJSON().pins === 10) await route.fetch();
      await route.abort();
    });
    await enter(page, 'Strike', '6', 'Undo', '7', 'Spare');
    await button(page, 'Frame 1: 7 /, Spare, not saved yet').waitFor();
    await expectText(padOf(page), 'Offline: 3 waiting');
    await page.reload();
    await expectText(padOf(page), 'Offline: 3 waiting');
    await enter(page, '4');
    expect(await scoreOf(page, 'Ann')).toBe(18);
    expect(await marks()).toEqual(['X', '']);

    await page.unrouteAll({ behavior: 'ignoreErrors' });
    await expectText(padOf(page), 'Saved');
    expect(await marks()).toEqual(['X 4', '7/']);
    expect((await book.view(game)).revision).toBe(4);
    expect(await page.locator('.pending, .notice').count()).toBe(0);
    expect(await page.evaluate(() => Object.keys(localStorage).filter(key => key.includes('.tap.')))).toEqual([]);
  });

  test('taps outlive their tab, and two tabs that both send them store them once', async () => {
    const { page, book, game, marks } = await lane();
    const [context, address] = [page.context(), page.url()];
    await context.setOffline(true);
    await enter(page, 'Strike', '7', '2');
    await expectText(padOf(page), 'Offline: 3 waiting');
    await page.close();
    expect(await marks()).toEqual(['', '']);

    await context.setOffline(false);
    const [first, second] = [await context.newPage(), await context.newPage()];
    await Promise.all([first.goto(address), second.goto(new URL(address).origin)]);
    await expectText(padOf(first), 'Saved');
    expect(await marks()).toEqual(['X', '72']);
    expect((await book.view(game)).revision).toBe(3);
  });

  test('a scorer who was cut off is told what is entered, is shown both versions of a frame, and chooses', async () => {
    const { page, book, game, line, marks, roll } = await lane();
    const resume = line.stall();
    await enter(page, 'Strike', '7', 'Spare', '8', '1', 'Strike', '5');
    await roll(10, 6, 3, 9, 0);
    resume();

    await expectText(padOf(page), 'Ben, frame 1: another scorer has entered something else.');
    await expectText(padOf(page), 'already entered the strike by Ann in frame 1');
    const version = (title: string) => labelled(page, title).locator('.box').allInnerTexts();
    expect([await version('Entered'), await version('Yours')]).toEqual([
      ['6', '3'],
      ['7', '/'],
    ]);
    await button(page, 'Use mine').click();
    await answer(page, { 'Your name': 'Kim' }, 'Record the correction');
    await expectText(padOf(page), 'Ann, frame 2');
    await button(page, 'Keep theirs').click();
    await eventually(marks).toEqual(['X 9- 5', '7/ X']);
    expect((await book.audit(game)).games[0]?.corrections).toMatchObject([{ was: '63', now: '7/', by: 'Kim' }]);
  });

  test('a press just after another scorer’s is for the same ball, unless the scorer says otherwise', async () => {
    const { page, another, marks } = await lane({ clockAt: Date.now() });
    const other = await another();
    await page.clock.pauseAt(Date.now() + 60_000);
    await enter(other, 'Strike');
    await expectText(padOf(page), 'Another scorer: strike by Ann in frame 1');
    await page.keyboard.type('x');
    await expectText(padOf(page), 'already entered the strike by Ann in frame 1');
    expect(await marks()).toEqual(['X', '']);
    await page.clock.resume();
    await button(page, 'It was the next ball').click();
    await eventually(marks).toEqual(['X', 'X']);
  });

  test('when another scorer ends the game, the result comes once the pad has closed, and then stays', async () => {
    const { page, book, game, roll } = await lane({ clockAt: Date.now() });
    await roll(10, 7, 2, ...Array(21).fill(10));
    await eventually(() => scoreOf(page, 'Ben')).toBe(269);
    await page.locator('.scorer:not(.overtaken)').waitFor();
    await page.clock.pauseAt(Date.now() + 60_000);
    const shown = async () => ({
      pad: await padOf(page).isVisible(),
      next: await button(page, 'Next game').isVisible(),
    });

    await roll(10);
    await eventually(() => scoreOf(page, 'Ben')).toBe(279);
    expect(await shown()).toEqual({ pad: true, next: false });
    await eventually(() => page.clock.runFor(500).then(shown)).toEqual({ pad: false, next: true });

    await book.send(game, { type: 'CorrectFrame', bowler: 'Ben', frame: 1, balls: [10], ...signed });
    await eventually(() => scoreOf(page, 'Ben')).toBe(300);
    expect(await shown()).toEqual({ pad: false, next: true });
  });

  test('a ball that was taken back offline does not take another scorer’s with it', async () => {
    const { page, line, marks, roll } = await lane();
    const resume = line.stall();
    await enter(page, '6', 'Undo', '7', '2');
    await roll(7);
    resume();
    await saved(page);
    expect(await marks()).toEqual(['72', '']);
  });

  test('balls for a bowler who was withdrawn meanwhile are listed, and can be sent again', async () => {
    const { page, book, game, line, marks } = await lane();
    const resume = line.stall();
    await book.send(game, { type: 'WithdrawBowler', bowler: 'Ann', ...signed });
    await enter(page, '7', '2', 'Strike', 'Strike');
    resume();
    await expectText(padOf(page), 'Not entered for Ann: 72 in frame 1, X in frame 2. Ann is absent.');
    await eventually(marks).toEqual(['', 'X']);
    await book.send(game, { type: 'AdmitBowler', bowler: 'Ann', ...signed });
    await button(page, 'Try again').click();
    await eventually(marks).toEqual(['72 X', 'X']);
  });

  test('balls for a bowler who was renamed meanwhile go to the new name, and an Undo by both acts once', async () => {
    const { page, book, game, line, marks } = await lane();
    await enter(page, 'Strike', '7');
    await saved(page);
    const resume = line.stall();
    await book.send(game, { type: 'AmendGame', bowler: 'Ann', name: 'Anne', ...signed });
    await book.send(game, { type: 'CorrectFrame', bowler: 'Ben', frame: 1, balls: [], ...signed });
    await enter(page, 'Undo', 'Strike', '8', '1');
    resume();
    await button(page, 'Enter for Anne').click();
    await eventually(marks).toEqual(['X 81', 'X']);
    expect((await book.audit(game)).games[0]?.corrections).toHaveLength(2);
  });

  test('Undo names its ball, which after a correction is still the latest', async () => {
    const { page, book, game, marks } = await lane();
    await enter(page, '7', '2', '4');
    await saved(page);
    await book.send(game, { type: 'CorrectFrame', bowler: 'Ann', frame: 1, balls: [8, 2], ...signed });
    await eventually(() => scoreOf(page, 'Ann')).toBe(10);
    await expectText(padOf(page), 'Undo: 4 by Ben in frame 1');
    await enter(page, 'Undo');
    await expectText(padOf(page), 'Undo: spare by Ann in frame 1');
    await eventually(marks).toEqual(['8/', '']);
  });

  test('a double tap acts once, on the pad and on whatever takes its button’s place', async () => {
    const { page, marks } = await lane();
    await doubleTap(button(page, 'Strike'));
    await button(page, '4').dblclick();
    await saved(page);
    expect(await marks()).toEqual(['X', '4']);

    await button(page, 'Frame 1: 4').click();
    for (const name of ['Correct this frame', '2']) await button(page, name).last().click();
    await labelled(page, 'Reason').fill('Misread');
    await labelled(page, 'Your name').fill('Kim');
    const record = button(page, 'Record the correction');
    const { x, y, width, height } = (await record.boundingBox())!;
    await doubleTap(record, async () => {
      await page.getByRole('dialog').waitFor({ state: 'detached' });
      const beneath = ([left, top]: number[]) => document.elementFromPoint(left!, top!)?.closest('.pad-key:enabled');
      expect(await page.evaluate(beneath, [x + width / 2, y + height / 2])).toBeTruthy();
    });
    await saved(page);
    expect(await marks()).toEqual(['X', '2']);
  });

  test('turning the phone keeps whoever is up in sight', async () => {
    const { page } = await lane();
    await enter(page, 'Strike');
    await saved(page);
    await page.setViewportSize({ width: 568, height: 320 });
    const bottom = () => page.locator('.line.up').evaluate(line => Math.floor(line.getBoundingClientRect().bottom));
    await eventually(bottom).toBeLessThanOrEqual(320);
    expect(await page.locator('.line.up').innerText()).toContain('Ben');
  });

  test.for([
    [320, 568],
    [568, 320],
    [844, 390],
  ] as const)('at %i by %i every key is in sight, and stays where it is', async ([width, height]) => {
    const { page } = await lane({ viewport: { width, height } });
    const places = () =>
      page
        .locator('.scorer :is(.pad-key, select, .segments)')
        .evaluateAll(keys => keys.map(key => key.getBoundingClientRect().toJSON()));
    const before = await places();
    expect(before.filter(key => key.left < 0 || key.top < 0 || key.right > width || key.bottom > height)).toEqual([]);
    expect(Math.min(...before.map(key => key.width))).toBeGreaterThanOrEqual(44);
    await enter(page, 'Strike', '7', 'Spare');
    await saved(page);
    expect((await places()).slice(2)).toEqual(before.slice(2));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  });
});
