import { EventEmitter, once } from 'node:events';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { scratchFolder } from '../scratch.js';
import { serveInProcess } from '../server/serving.js';
import { ballColumns, boxes, marks, tenFrames } from '../sheets/reading/samples.js';
import { answer, button, dropFile, eventually, expectText, inChromium, labelled, phone, visit } from './browser.js';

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
    // The answer to one choice comes after that to the next, which is the one to store by and to remember.
    const slow = new EventEmitter();
    await page.route(/Suma(?!.*dmy)/, route => once(slow, 'over').then(() => route.continue()));
    await Promise.all([page.waitForRequest(/Suma/), labelled(page, 'Suma').selectOption('series')]);
    await eventually(() => button(page, 'Store these games').count()).toBe(0);
    await labelled(page, 'Date order').selectOption('dmy');
    await expectText(page.locator('main'), 'day first');
    const late = page.waitForResponse(/Suma(?!.*dmy)/);
    slow.emit('over');
    await late;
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

  test('a sheet is sent to be read once for each choice', async () => {
    const { url } = await serveInProcess();
    const page = await visit(url);
    const main = page.locator('main');
    let sent = 0;
    page.on('request', request => (sent += Number(new URL(request.url()).pathname === '/api/sheet')));
    await dropFile(page, 'week.csv', 'Jugador,Date,G1,G2,Suma\nAna,9/1/2026,150,160,301\n');
    await labelled(page, 'Jugador').waitFor();
    expect(sent).toBe(1);
    await labelled(page, 'Jugador').selectOption('name');
    await expectText(main, 'Ana has scores');
    expect(sent).toBe(2);
    await labelled(page, 'Suma').selectOption('series');
    await expectText(main, 'The digits of 310 were swapped.');
    expect(sent).toBe(3);
  });

  test('frames and balls can be named, and stay so', async () => {
    const { url } = await serveInProcess();
    const page = await visit(url);
    const main = page.locator('main');
    const frames = tenFrames(frame => `Wurf ${frame}`).join();
    await dropFile(page, 'frames.csv', `Wer,Date,${frames},Holz\nAnn,9/1/2026,${marks.replaceAll(' ', ',')},167\n`);
    await labelled(page, 'Wer').selectOption('name');
    await labelled(page, 'Holz').selectOption('total');
    await expectText(main, 'Ann has a total of 167');
    await labelled(page, 'Wurf 1').selectOption('frame1');
    await expectText(main, 'There is no column yet for frame 2');
    expect(await labelled(page, 'Wurf 1').inputValue()).toBe('frame1');
    await button(page, 'Name the following columns in order').click();
    await expectText(main, 'Every score checks out');
    await expectText(main, 'Choose the date order');
    expect(await main.innerText()).not.toContain('--');

    await dropFile(page, 'balls.csv', `Bowler,${ballColumns((frame, ball) => `W${frame}.${ball}`)}\nAnn,${boxes}\n`);
    await labelled(page, 'W1.1').selectOption({ label: 'Frame 1, ball 1' });
    await button(page, 'Name the following columns in order').click();
    await expectText(page.getByRole('table'), '167');
  });

  test("a league's import asks for the names, the season and a second table, and stores the answer", async () => {
    const { url, book } = await serveInProcess();
    const { token } = await book.leagues.start({ name: 'Trios' });
    const page = await visit(`${url}/leagues/Trios/scores#secretary=${token}`, { ...phone, tolerate: /status of 400/ });
    const rows = [
      'Season,Week,Member,G1,G2',
      'Spring,1,Ann,101,102',
      'Spring,1,Bob,103,104',
      'Autumn,1,Ann,150,160',
      'Autumn,1,Bob,120,130',
      'With handicap',
      'Autumn,1,Ann,190,200',
    ];
    const sheet = { name: 'seasons.csv', mimeType: 'text/csv', buffer: Buffer.from(rows.join('\n')) };
    await button(page, 'Import').click();
    await page.setInputFiles('main [type=file]', sheet);
    await button(page, /^"Member"/).click();
    await button(page, 'Spring').click();
    await expectText(page.locator('main'), '4 would be added');
    await button(page, 'Change my answers').click();
    await button(page, 'Autumn').click();
    await button(page, 'Leave them out').click();
    await expectText(page.locator('main'), '4 would be added');
    expect(await book.list()).toEqual([]);
    await button(page, 'Import into the league').click();
    await expectText(page.locator('main'), 'Games: 4 added');
    expect((await book.standings()).bowlers).toMatchObject([
      { name: 'Ann', pins: 310 },
      { name: 'Bob', pins: 250 },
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
