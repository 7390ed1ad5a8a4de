import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { finish } from '../series/playing.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, eventually, expectText, gameOf, inChromium, labelled, phone, visit } from './browser.js';
import { enter, saved } from './pad.js';

const flat = async (page: Page, label: string) => (await labelled(page, label).innerText()).replace(/\s+/g, ' ');
const closed = (page: Page) => page.getByRole('dialog').waitFor({ state: 'detached' });

async function change(page: Page, bowler: string, step: string, answers: Record<string, string>, submit: string) {
  await button(page, 'Line-up').click();
  await button(labelled(page.getByRole('dialog'), bowler), step).click();
  await answer(page, { ...answers, 'Your name': 'Kim' }, submit);
  await closed(page);
}

inChromium('a night on which things happen', () => {
  test('a late, a leaving and a mistyped bowler give the right series and standings', async () => {
    const { url, book } = await serveInProcess();
    const scorer = await visit(url, { ...phone, tolerate: /status of 422/ });
    await button(scorer, /Start a bowling game/).click();
    await answer(scorer, { 'Bowler 1': ' ' }, 'Start the game');
    await expectText(scorer.getByRole('alert'), 'at least one bowler');
    await answer(scorer, { 'Bowler 1': 'Ben', 'Bowler 2': 'ben' }, 'Start the game');
    await expectText(scorer.getByRole('alert'), 'are one name');
    await labelled(scorer, 'Bowler 2').fill('Anm');
    await scorer.getByRole('alert').waitFor({ state: 'detached' });
    await answer(scorer, { 'Handicap 1': '30', Place: 'Lane 4' }, 'Start the game');
    await button(scorer, 'Strike').waitFor();
    const first = gameOf(scorer);
    const display = await visit(`${url}/display?place=Lane+4`);

    // The first game is known by its totals, one of which is mistyped.
    await finish(book, first, { Ben: 145, Anm: 100 });
    await button(scorer, 'Correct a total').click();
    await button(labelled(scorer.getByRole('dialog'), 'Ben'), 'Correct the total').click();
    await answer(scorer, { Total: '154', 'Your name': 'Kim' }, 'Record the total');
    await expectText(labelled(scorer, 'Result'), 'Ben wins with 184');

    // Cy comes while the result shows, which stays on the display until the next ball.
    await button(scorer, 'Line-up').click();
    await button(scorer, 'Add a late bowler').click();
    await labelled(scorer, 'Joins').waitFor();
    await answer(scorer, { Name: 'Cy' }, 'Add the bowler');
    await eventually(() => flat(display, 'Series score')).toBe('Series with handicap Ben 184 Anm 100 Cy 0');
    await expectText(display.locator('main header'), 'Ben wins with 184');
    expect((await book.view(first)).status).toBe('over');

    await enter(scorer, 'Strike', '7', '1', 'Strike', 'Strike', '7', '1', 'Strike', '9', 'Miss');
    await saved(scorer);
    await expectText(display.locator('main header'), 'Game 2');
    const second = gameOf(scorer);
    await change(scorer, 'Ben', 'Leaves', { Reason: 'A sore thumb' }, 'Withdraw the bowler');
    await change(scorer, 'Anm', 'Edit', { Name: 'Ann' }, 'Record the change');
    for (const [bowler, balls] of [
      ['Ann', [7, 1]],
      ['Cy', [9, 0]],
    ] as const) {
      for (let frame = 3; frame <= 10; frame++) await book.send(second, { type: 'RecordFrame', bowler, balls });
    }
    await button(scorer, 'Next game').click();
    await eventually(() => gameOf(scorer)).not.toBe(second);
    const third = gameOf(scorer);
    await expectText(labelled(scorer.locator('.scoreboard'), 'Ben'), 'Absent');
    await finish(book, third, { Ann: 120, Cy: 110 });

    const late = await visit(`${url}/games/${first}`);
    await eventually(() => gameOf(late)).toBe(third);
    const table =
      'Series 1 2 3 Total With handicap Wins Ann 100 80 120 300 300 1 Ben 154 57 – 211 271 1 Cy – 120 110 230 230 1';
    for (const page of [scorer, late])
      await eventually(async () => (await flat(page, 'Series')).toLowerCase()).toBe(table.toLowerCase());
    await eventually(() => flat(display, 'Series score')).toBe('Series with handicap Ben 271 Ann 300 Cy 230');
    expect((await book.standings()).bowlers).toMatchObject([
      { name: 'Ben', games: 1, average: 154 },
      { name: 'Cy', games: 2, average: 115 },
      { name: 'Ann', games: 3, average: 100, highSeries: 300 },
    ]);
    await late.goto(`${url}/standings`);
    await expectText(late.locator('main'), 'Ann');
    expect(await late.locator('main').innerText()).not.toContain('Anm');
    await late.goto(url);
    await expectText(late.locator('.game-row').first(), 'Game 3 · Lane 4');
    await expectText(late.locator('.game-row').first(), 'absent · 120 · 110');
  });

  test('marked pins stay with their bowler, and a scorer’s own correction is nobody else’s', async () => {
    const { url, client } = await serveInProcess();
    const { game, token } = await client.create({ type: 'StartBowling', bowlers: ['Ann', 'Ben'] });
    const scorer = await visit(`${url}/games/${game}#host=${token}`);
    await button(scorer, 'Pins').click();
    const marked = scorer.locator('.pad [aria-pressed=true]');
    await scorer.locator('.pad [aria-pressed]').first().click();
    await eventually(() => marked.count()).toBe(1);
    await labelled(scorer, 'Bowler').selectOption('Ben');
    await eventually(() => marked.count()).toBe(0);

    await button(scorer, 'Count').click();
    await enter(scorer, '7', '1');
    await saved(scorer);
    await button(scorer, /^Frame 1/).click();
    await button(scorer, 'Correct this frame').click();
    await button(scorer.getByRole('dialog'), 'Strike').click();
    // The pad would say so for only a second.
    await scorer.locator('.scorer').evaluate(pad => {
      const note = () => pad.textContent.includes('Another scorer') && pad.setAttribute('data-blamed', '');
      new MutationObserver(note).observe(pad, { subtree: true, childList: true, characterData: true });
    });
    await answer(scorer, { Reason: 'They all fell', 'Your name': 'Kim' }, 'Record the correction');
    await expectText(scorer.locator('.pad-status'), 'strike by Ben');
    await enter(scorer, '3');
    expect(await scorer.locator('[data-blamed]').count()).toBe(0);
  });
});
