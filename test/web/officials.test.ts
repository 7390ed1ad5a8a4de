import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startDuos } from '../server/duos.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, inChromium, visit } from './browser.js';

const lines = [
  { bowler: 'Ann', team: 'Pin Pals' },
  { bowler: 'Cy', team: 'Gutter Kings' },
];

inChromium("officials' repairs in the page", () => {
  test('a secretary reinstates a voided game, which its scorer cannot', async () => {
    const served = await serveInProcess();
    const { url, book } = served;
    const secretary = await startDuos(served);
    const { game, token } = await book.leagues.openLanes('Duos', { week: 1, team: 'Pin Pals', number: 1, lines });
    await book.send(game, { type: 'AbandonGame', reason: 'A slip' });

    const page = await visit(`${url}/games/${game}#host=${token}`);
    await expectText(page.locator('main'), 'This game counts in week 1');
    expect(await button(page, 'Reinstate the game').count()).toBe(0);
    await page.goto(`${url}/leagues/Duos/scores#secretary=${secretary}`);
    await button(page, 'Save the match').first().waitFor();
    await page.goto(`${url}/games/${game}`);
    await button(page, 'Reinstate the game').click();
    // On a slow line, the preview that is still due must not follow the command itself.
    const asked: string[] = [];
    await page.route(/\/commands/, async route => {
      asked.push(route.request().url().includes('dryRun=true') ? 'preview' : 'command');
      await setTimeout(500);
      await route.continue();
    });
    await page.getByRole('dialog').evaluate(dialog => {
      for (const input of dialog.querySelectorAll('input')) input.value = 'Kim';
      dialog.querySelector('form')!.requestSubmit();
    });
    await eventually(async () => (await book.view(game)).status).toBe('playing');
    expect(asked.at(-1)).toBe('command');
  });

  test('the operator hides a game, which leaves an open page and a display, and shows it again', async () => {
    const { url, book, client, operatorToken } = await serveInProcess();
    const { game } = await client.create({ type: 'StartBowling', bowlers: ['Rude'], place: 'Lane 4' });
    const refusals = { tolerate: /status of 404/ };
    const [spectator, display] = [
      await visit(`${url}/games/${game}`, refusals),
      await visit(`${url}/display?place=Lane 4`, refusals),
    ];
    for (const each of [spectator, display]) await expectText(each.locator('main'), 'Rude');
    expect(await button(spectator, 'Hide').count()).toBe(0);

    const page = await visit(url, refusals);
    await button(page, 'Your links').click();
    await answer(page, { 'Operator’s token': operatorToken }, 'Keep it in this browser');
    await page.getByRole('link', { name: /Rude/ }).click();
    await button(page, 'Hide').click();
    await answer(page, { Reason: 'An abusive name' }, 'Hide the game');
    await expectText(spectator.locator('main'), 'This game is hidden');
    await expectText(display.locator('main'), 'Waiting for a game');
    await expectText(page.locator('main'), 'Hidden: An abusive name');

    await page.goto(url);
    await page.getByText('Hidden games').click();
    await button(page, 'Show it again').click();
    await expectText(display.locator('main'), 'Rude');
    expect(await book.list({ hidden: true })).toEqual([]);
  });
});
