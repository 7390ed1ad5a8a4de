import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { battle, giveUp } from '../series/playing.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, labelled, phone, visit } from './browser.js';

const flat = async (page: Page, label: string) => (await labelled(page, label).innerText()).replace(/\s+/g, ' ');

inChromium('rulings, missed rounds and attempts in the page', () => {
  test('a host gives a walkover and then the set, and a solo player sees attempts', async () => {
    const { url, client, book } = await serveInProcess();
    const { game, token } = await client.create({ ...battle, firstTo: 3, invited: ['Ann', 'Ben'] });
    await book.send(game, { type: 'JoinMatch', player: 'Ann' });
    const host = await visit(`${url}/games/${game}#host=${token}`, phone);
    const display = await visit(`${url}/games/${game}/display`);
    const award = async (scope: string, reason: string) => {
      await button(host, 'Award').click();
      await labelled(host, 'Winner').selectOption('Ann');
      await labelled(host.getByRole('dialog'), 'Award').selectOption(scope);
      await answer(host, { Reason: reason, 'Your name': 'Kim' }, 'Record the ruling');
    };
    await award('This round', 'Ben is late');
    await expectText(host.locator('main'), 'Kim awards the round to Ann: Ben is late');
    await eventually(() => flat(display, 'Series score')).toBe('First to 3 Ann 1 Ben 0');
    await button(host, 'Rematch').click();
    await eventually(() => gameOf(host)).not.toBe(game);
    await book.send(gameOf(host), { type: 'JoinMatch', player: 'Ben' });
    await giveUp(book, gameOf(host), 'Ann');
    await expectText(labelled(host, 'Result'), 'Ben wins');
    await award('The whole set', 'Ben has to go');
    for (const where of [labelled(host, 'Result').locator('h2'), labelled(display, 'Series score')]) {
      await expectText(where, 'Ann wins the set by a ruling');
    }
    expect(await button(host, 'Rematch').count()).toBe(0);

    const { game: sprint } = await book.create({ ...battle, players: 1, lineGoal: 40 });
    await book.send(sprint, { type: 'JoinMatch', player: 'Cy' });
    await giveUp(book, sprint, 'Cy');
    await giveUp(book, (await book.next(sprint)).game, 'Cy');
    await host.goto(`${url}/games/${sprint}`);
    await eventually(() => flat(host, 'Series score')).toBe('Best of 2 attempts Cy –');
    await expectText(labelled(host, 'Attempts'), 'unfinished');
  });

  test('a player whom a round began without is offered their seat in the next', async () => {
    const { url, client, book } = await serveInProcess();
    const { game } = await client.create({ ...battle, firstTo: 2 });
    const { token } = await client.join(game, 'Ada');
    const ben = await visit(`${url}/games/${game}`, { ...phone, tolerate: /status of 403/ });
    await labelled(ben, 'Your name').fill('Ben');
    await button(ben, 'Join the match').click();
    await ben.locator('.arena-own').waitFor();
    await giveUp(book, game, 'Ben');
    const two = await client.next(game, { token });
    await button(ben, 'Rematch').waitFor();
    await book.send(two.game, { type: 'StartMatch' });
    await eventually(() => gameOf(ben)).toBe(two.game);
    await labelled(ben, 'Fields').waitFor();
    await giveUp(book, two.game, 'Ada');
    await expectText(labelled(ben, 'Result'), 'played alone');
    const three = await client.next(two.game, { token: two.token });
    await eventually(() => gameOf(ben)).toBe(three.game);
    await button(ben, /as Ben$/).click();
    await expectText(ben.locator('.arena-own'), 'Ben');
  });
});
