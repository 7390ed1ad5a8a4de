import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { serveInProcess } from '../server/serving.js';
import { answer, button, dropFile, expectText, inChromium, labelled, visit } from './browser.js';

/** Playwright's own `setInputFiles` would hand the shared browser a copy of the file. */
async function chooseInPlace(page: Page, selector: string, path: string) {
  await page.locator(selector).waitFor({ state: 'attached' });
  const session = await page.context().newCDPSession(page);
  const { root } = await session.send('DOM.getDocument');
  const { nodeId } = await session.send('DOM.querySelector', { nodeId: root.nodeId, selector });
  await session.send('DOM.setFileInputFiles', { nodeId, files: [path] });
}

inChromium('score sheets on the page', () => {
  test('columns are named once, the import is previewed, and its warnings are shown', async () => {
    const { url, book, operatorToken } = await serveInProcess();
    const page = await visit(url);
    const week = (date: string, series: number) => `Jugador,Date,G1,G2,Suma\nAna,${date},150,160,${series}\n`;
    await dropFile(page, 'week-1.csv', week('9/1/2026', 301));
    await labelled(page, 'Jugador').selectOption('name');
    await expectText(page.locator('main'), 'Ana has scores');
    await labelled(page, 'Suma').selectOption('series');
    await labelled(page, 'Date order').selectOption('dmy');
    await expectText(page.locator('main'), 'day first');
    await expectText(page.getByRole('article'), 'The digits of 310 were swapped.');

    const dialog = page.getByRole('dialog');
    await button(page, 'Store these games').click();
    await answer(page, { 'Operator’s token': operatorToken }, 'Preview');
    await expectText(dialog, '2 would be added');
    expect(await book.list()).toEqual([]);
    await button(dialog, 'Store').click();
    await expectText(dialog, 'Games: 2 added');
    await expectText(dialog, 'The series recorded for Ana is 301');

    await page.reload();
    await dropFile(page, 'week-2.csv', week('9/2/2026', 310));
    await expectText(page.locator('main'), 'Every score checks out');
    await button(page, 'Store these games').click();
    await expectText(dialog, '2 would be added');
    await button(dialog, 'Store').click();
    await expectText(dialog, 'Games: 2 added');
    expect((await book.standings({ from: '2026-02-09', to: '2026-02-09' })).bowlers).toMatchObject([
      { name: 'Ana', pins: 310 },
    ]);
  });

  test('a file that changed on disk is asked for again', async () => {
    const { url, operatorToken } = await serveInProcess();
    const path = join(scratchFolder(), 'night.csv');
    writeFileSync(path, 'name,total\nAnn,150\n');
    const page = await visit(`${url}/audit`);
    await chooseInPlace(page, 'main input[type=file]', path);
    await button(page, 'Store these games').click();
    writeFileSync(path, 'name,total\nAnn,151\n');
    utimesSync(path, 1000, 1000);
    await answer(page, { 'Operator’s token': operatorToken }, 'Store');
    await expectText(page.getByRole('dialog'), 'night.csv has changed since it was chosen');
  });
});
