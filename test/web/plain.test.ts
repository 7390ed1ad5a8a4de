import { expect, test } from 'vitest';
import { candlepin } from '../../examples/candlepin/candlepin.js';
import { bowl } from '../books.js';
import { folder, openFolder } from '../games/folder.js';
import { ask, roll, serveInProcess } from '../server/serving.js';
import { answer, button, dropFile, eventually, expectText, inChromium, labelled, link, visit } from './browser.js';

inChromium("a user's game in the page", () => {
  test('is listed, followed, replayed, disputed, shown on a display and abandoned', async () => {
    const { url } = await serveInProcess({}, { games: [candlepin] });
    const body = { type: 'StartCandlepin', bowlers: ['Ann', '<b>Ben</b>'] };
    const { game, token } = (await ask(`${url}/api/games`, { body })).json;
    const bowl = (pins: number) => ask(`${url}/api/games/${game}/commands`, { body: roll(pins), token });

    const page = await visit(url);
    const scores = () => labelled(page, 'Scores').locator('strong').allInnerTexts();
    await page.getByRole('link', { name: /Ann and <b>Ben<\/b>.*Candlepin/ }).click();
    await bowl(10);
    await bowl(4);
    await eventually(scores).toEqual(['10', '4']);

    await link(page, 'Replay').click();
    await button(page, /bowler Ann, frame 1, pins 10/).click();
    await eventually(scores).toEqual(['10', '0']);
    await bowl(3);
    await button(page, /pins 3/).click();
    await eventually(scores).toEqual(['10', '7']);

    await page.goto(`${url}/games/${game}/audit#host=${token}`);
    await expectText(page.locator('main'), 'This game checks out');
    await button(page, 'Open a dispute').click();
    expect(await labelled(page, 'Frame').count()).toBe(0);
    await answer(page, { 'What is wrong': 'Deadwood', 'Your name': 'Cy' }, 'Open the dispute');
    await expectText(page.locator('main'), 'Cy disputes the score of Ann');

    await link(page, 'Scores').click();
    await button(page, 'Abandon the game').click();
    await answer(page, { Reason: 'Closing time' }, 'Abandon the game');
    await expectText(page.locator('.game-title'), 'Abandoned');
    await button(page, 'Share').click();
    await page.getByRole('dialog').getByText('Big screen').click();
    await link(page, 'Open the display here').click();
    await expectText(page.locator('.display'), 'Abandoned');
    expect(await scores()).toEqual(['10', '7']);
  });

  test("is replayed from a dropped history, and the server's audit of it stands apart from the verdict", async () => {
    const { url, book } = await serveInProcess({}, { games: [candlepin] });
    const { game } = (await ask(`${url}/api/games`, { body: { type: 'StartCandlepin', bowlers: ['Ann'] } })).json;
    for (const pins of [4, 3]) await book.send(game, roll(pins));
    const page = await visit(url);
    const scores = () => labelled(page, 'Scores').locator('strong').allInnerTexts();
    await dropFile(page, 'game.jsonl', await book.export(game));
    await eventually(scores).toEqual(['7']);
    await button(page, /bowler Ann, frame 1, pins 4/).click();
    await eventually(scores).toEqual(['4']);

    await link(page, 'Audit').click();
    await expectText(page.locator('.verdict.caution'), 'Not proved: the rules of this game are not here');
    await expectText(labelled(page, 'The server’s word'), 'This game checks out');
    await labelled(page, 'Claimed score').fill('9');
    await button(page, 'Check').click();
    await expectText(labelled(page, 'The server’s word'), 'claimed for Ann is 9');
  });

  test('that is made of games is audited with them, and the browser keeps its receipt without an alarm', async () => {
    const { url, book } = await serveInProcess({}, { games: [folder] });
    const game = await openFolder(book, await bowl(book, 3), await bowl(book, 4));
    const page = await visit(`${url}/games/${game}/audit`);
    await expectText(page.locator('.verdict.caution'), '3 games checked: 2 passed, 1 unproved, 0 with findings');
    await expectText(labelled(page, 'The server’s word'), 'Every game checks out');
    await eventually(() => page.evaluate(() => JSON.stringify(localStorage))).toContain(
      (await book.receipt(game)).hash,
    );
    expect(await page.getByRole('alert').count()).toBe(0);
  });
});
