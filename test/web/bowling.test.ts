import { expect, test } from 'vitest';
import { bowl } from '../books.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, labelled, lanHost } from './browser.js';
import { link, phone, scoreOf, visit } from './browser.js';
import { enter, startGame } from './pad.js';
import { slowLine } from './slow-line.js';

inChromium('bowling in the page', () => {
  test('a game is scored on a phone while a second page follows it by a link that carries no token', async () => {
    const { url, book } = await serveInProcess();
    const scorer = await startGame(url, ['Ada'], phone);
    const tap = async (...keys: string[]) => {
      for (const key of keys) await button(scorer, key).tap();
    };
    await tap('Share');
    const shared = await labelled(scorer, 'Spectator link').inputValue();
    expect(shared).toBe(`${url}/games/${gameOf(scorer)}`);
    await tap('Close');
    const spectator = await visit(shared);

    const bowlEach = (...keys: string[]) => enter(scorer, ...keys);
    await bowlEach('Strike', 'Strike', 'Strike', '7');
    const offered = await labelled(scorer, 'Next ball').locator(':enabled').allTextContents();
    expect(offered).toEqual(['1', '2', '3', '–Miss', '/Spare', 'FFoul', 'Undo']);
    await bowlEach('3');
    await eventually(() => scoreOf(spectator, 'Ada')).toBe(87);
    await bowlEach('Undo', '2');
    await tap('Pins', 'Pin 7', 'Pin 10');
    await bowlEach('Record 8 split');
    expect(await labelled(scorer, 'Pins left standing').locator(':enabled').allTextContents()).toEqual(['7', '10']);
    await bowlEach('Record Spare');
    await tap('Count');
    await bowlEach('Foul', '9', 'Strike', '7', 'Spare', '9', 'Miss', 'Strike', 'Strike', '8');

    await expectText(labelled(spectator, 'Result'), 'Ada bowled 180');
    expect(await spectator.locator('.frame-total').allInnerTexts()).toEqual(
      [30, 57, 76, 85, 95, 104, 124, 143, 152, 180].map(String),
    );
    expect(await button(spectator, 'Frame 5: 8 /, 95 in total, split, Spare').count()).toBe(1);
    expect(await spectator.getByRole('button', { name: /Undo|Void/ }).count()).toBe(0);
    expect(await scorer.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
    expect((await book.audit(gameOf(scorer))).ok).toBe(true);
  });

  test('balls typed faster than the network all count, and a follower whose line drops catches up', async () => {
    const { port } = await serveInProcess();
    const [scorersLine, followersLine] = [await slowLine(port, 100), await slowLine(port, 0)];
    const scorer = await startGame(scorersLine.url, ['Ada', 'Ben']);
    const follower = await visit(`${followersLine.url}/games/${gameOf(scorer)}`);
    // A page's first view comes by HTTP. Only a ball after it shows that the follower has a socket to lose.
    await eventually(() => scoreOf(follower, 'Ada')).toBe(0);
    await scorer.keyboard.type('x');
    await eventually(() => scoreOf(follower, 'Ada')).toBe(10);

    const resume = followersLine.stall();
    followersLine.cut();
    await follower.getByText('Reconnecting').waitFor();
    await scorer.keyboard.type('7/36x');
    await scorer.keyboard.press('Backspace');
    await scorer.keyboard.type('81');
    await eventually(() => scoreOf(scorer, 'Ben')).toBe(27);
    resume();

    await eventually(() => scoreOf(follower, 'Ben')).toBe(27);
    expect(await scoreOf(follower, 'Ada')).toBe(28);
    expect(await follower.getByText('Reconnecting').count()).toBe(0);

    await follower.goto(`${followersLine.url}/games/${gameOf(scorer)}/display?transparent`);
    expect(await scoreOf(follower, 'Ada')).toBe(28);
    expect(await follower.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgba(0, 0, 0, 0)');
  });

  test('the operator settles a dispute: a claim is explained, the frame corrected, and the report fits a page', async () => {
    const { url, book, operatorToken } = await serveInProcess();
    const game = await bowl(book, 10, 3, 6, ...Array(16).fill(0));
    const page = await visit(`${url}/games/${game}`, { tolerate: /status of 401/ });
    await button(page, /^Frame 1:/).press('Enter');
    await expectText(page.getByRole('dialog'), 'Strike 10 + 3 + 6 = 19');
    expect(await button(page, 'Correct this frame').count()).toBe(0);
    await page.keyboard.press('Escape');
    await eventually(() => page.locator(':focus').getAttribute('aria-label')).toBe('Frame 1: X, 19 in total, Strike');

    await button(page, 'Your links').click();
    await answer(page, { 'Operator’s token': 'operator.guess' }, 'Keep it in this browser');
    await expectText(page.getByRole('alert'), "not the operator's token");
    await answer(page, { 'Operator’s token': operatorToken }, 'Keep it in this browser');

    await link(page, 'Audit').click();
    await button(page, 'Open a dispute').click();
    await answer(page, { 'What is wrong': 'It was a four', 'Your name': 'A' }, 'Open the dispute');
    await page.getByText('1 open dispute').waitFor();
    await labelled(page, 'Claimed score').fill('30');
    await button(page, 'Check').click();
    await expectText(page.getByRole('article').first(), 'One ball in frame 2');
    await expectText(labelled(page, 'Checks'), 'Score\nFailed');
    await link(page, 'See it in the replay').click();
    expect(await labelled(page, 'Timeline').inputValue()).toBe('19');

    await link(page, 'Scoreboard').click();
    await button(page, /^Frame 2:/).click();
    for (const name of ['Correct this frame', '4', '5', 'Undo', 'Spare']) await button(page, name).click();
    await answer(page, { Reason: 'Misread', 'Your name': 'Sam' }, 'Record the correction');
    await button(page, 'Frame 2: 4 /, 30 in total, Spare, corrected').waitFor();

    await link(page, 'Audit').click();
    await button(page, 'Resolve dispute 1').click();
    await answer(page, { Note: 'Corrected' }, 'Record the ruling');
    await page.getByText('Upheld', { exact: true }).waitFor();
    await expectText(page.locator('main'), 'from 36 to 4/. The score went from 28 to 30.');
    expect((await book.view(game)).disputes).toMatchObject([{ status: 'upheld', resolvedBy: 'Sam' }]);
    expect((await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);
  });

  test('keys go to what has the focus: the list of bowlers, the pad, a correction or a field', async () => {
    const { url, book } = await serveInProcess();
    const page = await startGame(url, ['Ada', 'Ben']);
    await labelled(page, 'Bowler').focus();
    await page.keyboard.type('f');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Tab');
    await page.keyboard.type('x');
    await button(page, /^Frame 1:/).click();
    await button(page, 'Correct this frame').click();
    for (const key of ['6', 'Backspace', '7', '2']) await page.keyboard.press(key);
    await labelled(page, 'Reason').pressSequentially('x off by 1');
    await answer(page, { 'Your name': 'Ada' }, 'Record the correction');

    await eventually(() => scoreOf(page, 'Ben')).toBe(9);
    expect((await book.view<'bowling'>(gameOf(page))).bowlers[0]?.frames).toEqual([]);
    expect((await book.audit(gameOf(page))).games[0]?.corrections).toMatchObject([{ now: '72', reason: 'x off by 1' }]);
  });

  test('a display waits for its server, and ends on the result; the next game takes the next number', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create({ type: 'StartBowling', bowlers: ['Ada'], gameNumber: 1 });
    const page = await visit(url, { tolerate: /ERR_FAILED/ });
    await page.route('**/api/**', route => route.abort());
    await page.goto(`${url}/games/${game}/display`);
    await expectText(page.getByRole('heading', { level: 1 }), 'Waiting for the server');
    await page.unrouteAll();
    expect(await scoreOf(page, 'Ada')).toBe(0);

    for (let ball = 0; ball < 12; ball++) await book.send(game, { type: 'RollBall', pins: 10 });
    await expectText(page.locator('main'), 'Ada bowled 300');

    await page.goto(`${url}/games/${game}#host=${token}`);
    await button(page, 'Next game').click();
    await expectText(page.locator('main'), 'Game 2');
  });

  test('a display in full screen puts its buttons away, and leaving it leaves full screen', async () => {
    const { url, book } = await serveInProcess();
    const page = await visit(`${url}/games/${await bowl(book, 10)}/display`);
    const isFullScreen = () => page.evaluate(() => document.fullscreenElement !== null);
    await button(page, 'Full screen').click();
    await eventually(isFullScreen).toBe(true);
    await page.locator('.scoreboard').hover();
    await eventually(() => page.locator('.display-tools').evaluate(tools => getComputedStyle(tools).opacity)).toBe('0');
    await link(page, 'Leave the display').click();
    await eventually(isFullScreen).toBe(false);
    expect(await scoreOf(page, 'A')).toBe(10);
  });

  test('on plain HTTP under a name, scoring is handed to a phone, whose address keeps no token', async () => {
    const { port } = await serveInProcess({ publicUrl: `http://${lanHost}`, access: 'open' });
    const origin = `http://${lanHost}:${port}`;
    const desk = await startGame(origin, ['Ada']);
    const withheld = await desk.evaluate(() => [
      isSecureContext,
      crypto.subtle,
      navigator.clipboard,
      'randomUUID' in crypto,
    ]);
    expect(withheld).toEqual([false, undefined, undefined, false]);

    for (const name of ['Share', 'Scorer', 'Copy']) await button(desk, name).click();
    await button(desk, 'Copied').waitFor();
    const handed = new URL(await labelled(desk, 'Scorer link').inputValue());
    expect(handed.host).toBe(lanHost);

    const scorer = await visit(origin + handed.pathname + handed.hash, { ...phone, tolerate: /status of 401/ });
    await button(scorer, 'Strike').tap();
    expect(scorer.url()).toBe(origin + handed.pathname);
    await scorer.goto(`${origin + handed.pathname}#host=cut-short`);
    await scorer.reload();
    await button(scorer, '4').tap();
    await eventually(() => scoreOf(desk, 'Ada')).toBe(18);
  });

  test('a name full of HTML stays text on every page', async () => {
    const { url, book } = await serveInProcess();
    const html = `<img src=x onerror=alert(1)><b>"&amp;'</b><script>`;
    const { game } = await book.create({
      type: 'StartBowling',
      bowlers: [html, '__proto__'],
      title: html,
      league: html,
    });
    for (let frame = 0; frame < 20; frame++) await book.send(game, { type: 'RecordFrame', balls: [1, 2] });
    await book.send(game, { type: 'CorrectFrame', bowler: html, frame: 1, balls: [10], reason: html, by: html });
    await book.send(game, { type: 'OpenDispute', by: html, against: html, reason: html });
    const match = (await book.create({ type: 'HostMatch', players: 2 })).game;
    await book.send(match, { type: 'JoinMatch', player: html });

    const page = await visit(url, phone);
    const tabs = ['', '/replay', '/audit', '/display'];
    for (const path of ['/', '/standings', ...[game, match].flatMap(id => tabs.map(tab => `/games/${id}${tab}`))]) {
      await page.goto(url + path);
      await page.locator('main .spinner').first().waitFor({ state: 'detached' });
      await expectText(page.locator('main'), html);
      expect(await page.locator('main :is(img, b, script)').count(), `${path}`).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), `${path}`).toBe(phone.viewport.width);
    }
  });
});
