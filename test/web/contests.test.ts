import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, frames, gameOf, inChromium, join, labelled } from './browser.js';
import { link, phone, visit } from './browser.js';

const still = { type: 'HostMatch', rules: 'guideline', tickMs: 60_000, lockDelayMs: 60_000 } as const;
/** On a field four wide, an I clears a line as it comes. */
const sprint = { ...still, players: 1, width: 4, lineGoal: 1, seed: 12 } as const;

const main = (page: Page) => page.locator('main');
const steering = (page: Page) => page.locator('[aria-busy=false] .arena-own .well-falling .block').waitFor();

async function hostForm(url: string, options = {}) {
  const page = await visit(url, options);
  await button(page, /Host a Tetris match/).click();
  return page;
}

inChromium('Contests in the page', () => {
  test('each preset hosts its mode, and keeps the name that was typed', async () => {
    const { url, book } = await serveInProcess();
    const page = await hostForm(url);
    const host = async (preset: string, answers = {}) => {
      await labelled(page, 'Your name').fill('Ada');
      await button(page, preset).click();
      await answer(page, answers, 'Host the match');
      await page.waitForURL(/games/);
      const view = await book.view(gameOf(page));
      await page.goBack();
      await button(page, /Host a Tetris match/).click();
      return view;
    };
    const alone = { seats: 1, garbage: false, status: 'playing', players: [{ name: 'Ada' }] };
    expect(await host('Sprint')).toMatchObject({ ...alone, lineGoal: 40, timeLimitMs: null, level: 1 });
    expect(await host('Score attack')).toMatchObject({ ...alone, lineGoal: null, timeLimitMs: 120_000 });
    expect(await host('Versus', { 'First to': '3', 'Starting level': '5' })).toMatchObject({
      seats: 2,
      garbage: true,
      firstTo: 3,
      level: 5,
      lineGoal: null,
    });
  });

  test("a refused name is shown beside its field, the host's own too", async () => {
    const { url } = await serveInProcess();
    const page = await hostForm(url, { tolerate: /status of 4/ });
    await answer(page, { 'Invite by name': `Ben, ${'y'.repeat(65)}` }, 'Host the match');
    await expectText(page.getByRole('alert'), 'Each name must');
    await answer(page, { 'Invite by name': 'Ben, Be\u200bn' }, 'Host the match');
    await expectText(page.getByRole('alert'), 'is invited twice');
    await answer(page, { 'Invite by name': '', 'Your name': 'A\u202eda' }, 'Host the match');
    await expectText(main(page), 'Your name must not hold control characters.');
    await join(page, 'Ada');
    await expectText(main(page), '1 of 2 joined');
  });

  test('an invited seat needs its own link, which also works from a second device', async () => {
    const { url } = await serveInProcess();
    const ada = await hostForm(url);
    await answer(ada, { 'Your name': 'Ada', 'Invite by name': 'Ben, Cy' }, 'Host the match');
    await expectText(main(ada), '1 of 3 joined');
    await button(ada, 'Link for Ben').click();
    const invitation = await ada.getByRole('textbox', { name: 'Link for Ben' }).inputValue();
    await button(ada, 'Close').click();

    const other = await visit(ada.url(), { tolerate: /status of 40[13]/ });
    await expectText(main(other), 'Every seat is kept');
    expect(await other.getByRole('button', { name: /Join|Link/ }).count()).toBe(0);
    await other.goto(invitation.slice(0, -4));
    await expectText(main(other), 'This invitation link does not work.');

    const ben = await visit(invitation);
    await button(ben, 'Join as Ben').waitFor();
    expect(ben.url()).toBe(ada.url());
    await ben.reload();
    await button(ben, 'Join as Ben').click();
    await expectText(main(ada), '2 of 3 joined');
    await button(ada, 'Remove Cy').click();
    await labelled(other, 'Your name').waitFor();
    await button(ada, 'Start now').click();
    await expectText(ben.locator('.arena-own'), 'Ben');
    await other.goto(invitation);
    await expectText(other.locator('.arena-own'), 'Ben');
  });

  test('play closes the Share dialog, P pauses, and whoever is removed is told', async () => {
    const { url, client } = await serveInProcess();
    const { game, token } = await client.create({ ...still, players: 3 });
    const ada = await visit(`${url}/games/${game}#host=${token}`);
    const ben = await visit(`${url}/games/${game}`);
    await join(ada, 'Ada');
    await join(ben, 'Ben');
    await button(ben, 'Leave the match').waitFor();
    await button(ada, 'Remove Ben').click();
    await expectText(main(ben), 'The host removed you from the lobby.');
    await join(ben, 'Ben');
    await button(ada, 'Share').click();
    await client.join(game, 'Cy');
    await steering(ada);
    await ada.getByRole('dialog').waitFor({ state: 'detached' });

    await ada.keyboard.press('p');
    await expectText(ben.locator('.arena-own'), 'Paused');
    expect(await main(ben).innerText()).not.toContain('removed');
    await button(ada, 'Resume').waitFor();
    await ada.keyboard.press('Escape');
    await button(ada, 'Pause').waitFor();

    await button(ada, 'Remove a player').click();
    expect(await ada.getByRole('option').allInnerTexts()).toEqual(['Choose a player', 'Ben', 'Cy']);
    expect(await button(ada, 'Remove').isDisabled()).toBe(true);
    await labelled(ada, 'Player').selectOption('Ben');
    await button(ada, 'Remove').click();
    await expectText(main(ben), 'The host removed you from this match.');
    await link(ben, 'Replay').click();
    await expectText(main(ben), 'Ben is removed by the host.');
  });

  test('a sprint ends on its time, a late Space leaves that in sight, and the best leads to its replay', async () => {
    const { url, client, book } = await serveInProcess();
    const { game } = await client.create(sprint);
    const page = await visit(`${url}/games/${game}`, { viewport: { width: 1000, height: 600 } });
    await join(page, 'Ada');
    await steering(page);
    await expectText(page.locator('.arena-own'), '0/1');
    await page.keyboard.press('Space');
    await expectText(labelled(page, 'Result'), 'Ada cleared 1 line in 0:');
    await page.keyboard.press('Space');
    await frames(page, 20);
    expect(await page.evaluate(() => [scrollY, document.body.scrollHeight > innerHeight])).toEqual([0, true]);
    await expectText(main(page), 'A personal best!');

    const { finishedMs } = (await book.view<'tetris'>(game)).players[0]!;
    await page.goto(`${url}/standings`);
    await page.setViewportSize({ width: 320, height: 568 });
    const table = labelled(page, 'Personal bests').getByRole('region');
    expect(await table.evaluate(each => each.scrollWidth - each.clientWidth)).toBe(0);
    await link(labelled(page, 'Personal bests'), `0:${(finishedMs! / 1000).toFixed(3).padStart(6, '0')}`).click();
    await labelled(page, 'Timeline').waitFor();
    expect(gameOf(page)).toBe(game);
  });

  test('a tie of sixteen is one line, and the list names a winner with the lower score', async () => {
    const { url, book } = await serveInProcess();
    const { game: battle } = await book.create({ ...still, players: 2, garbage: true, title: 'Battle' });
    for (const player of ['Ann', 'Ben']) await book.send(battle, { type: 'JoinMatch', player });
    for (const type of ['HardDrop', 'LeaveMatch'] as const) await book.send(battle, { type, player: 'Ben' });
    const { game } = await book.create({ ...still, players: 16, timeLimitMs: 1 });
    for (let seat = 1; seat <= 16; seat++) await book.send(game, { type: 'JoinMatch', player: `Player ${seat}` });

    const page = await visit(`${url}/games/${game}`);
    await eventually(() => labelled(page, 'Result').getByRole('heading').innerText()).toBe(
      '16 players share first place',
    );
    await page.goto(url);
    await expectText(link(page, /^Battle/), 'Ann won');
  });

  test('at 320 pixels a player sees Hold, Next and every control', async () => {
    const { url, client } = await serveInProcess();
    const { game } = await client.create({ ...still, players: 2 });
    await client.join(game, 'Ben');
    const page = await visit(`${url}/games/${game}`, { ...phone, viewport: { width: 320, height: 568 } });
    await join(page, 'Ada');
    await steering(page);
    for (const part of ['.arena-own .player-hold', '.arena-own .player-next', '.touch-pad']) {
      const box = (await page.locator(part).boundingBox())!;
      expect([part, box.x >= 0 && box.x + box.width <= 320, box.y + box.height <= 568]).toEqual([part, true, true]);
    }
  });
});
